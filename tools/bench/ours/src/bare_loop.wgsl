// Draws 16 x 16 sprites from a column of 16 images, on a screen of 1280 x 720.

@group(0) @binding(0) var images: texture_2d<f32>;
@group(0) @binding(1) var images_sampler: sampler;

struct Varyings {
    @builtin(position) clip_position: vec4f,
    @location(0) uv: vec2f,
    @location(1) tint: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) centre_and_angle: vec3f, @location(1) image: u32, @location(2) tint: vec4f) -> Varyings {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let angle = centre_and_angle.z;
    let pixel = centre_and_angle.xy + mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * (corner - 0.5) * 16.0;
    let uv = vec2f(corner.x, (corner.y + f32(image)) / 16.0);
    return Varyings(vec4f(pixel / vec2f(640.0, -360.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv, tint);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return textureSample(images, images_sampler, in.uv) * in.tint;
}
