// Draws what is behind the meshes of world.wgsl: the backdrop's gradient, or the environment's sky.

// The brightness that the vignette leaves. `screen_uv` runs from 0 to 1 across and down the screen.
fn vignette_factor(screen_uv: vec2f, vignette: f32) -> f32 {
    return 1.0 - vignette * 2.0 * dot(screen_uv - 0.5, screen_uv - 0.5);
}

fn backdrop_at(pixel: vec2f) -> vec3f {
    let screen_uv = pixel / globals.screen;
    return mix(globals.backdrop_top.rgb, globals.backdrop_bottom.rgb, screen_uv.y) * vignette_factor(screen_uv, globals.vignette);
}

struct Backdrop {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec4f,
    @location(1) screen_uv: vec2f,
    @location(2) vignette: f32,
}

// A full-screen triangle on the far plane.
@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let screen_uv = corner * vec2f(0.5, -0.5) + 0.5;
    let colour = mix(globals.backdrop_top, globals.backdrop_bottom, screen_uv.y);
    return Backdrop(vec4f(corner, 1.0, 1.0), colour, screen_uv, globals.vignette);
}

@fragment
fn backdrop_fragment(backdrop: Backdrop) -> @location(0) vec4f {
    // Dithering by under half an 8-bit step hides banding but leaves a flat colour exact.
    let noise = fract(52.9829 * fract(dot(backdrop.pixel.xy, vec2f(0.06711, 0.00584)))) - 0.5;
    let colour = backdrop.colour.rgb * vignette_factor(backdrop.screen_uv, backdrop.vignette) + noise * 0.8 / 255.0;
    return vec4f(colour, 1.0) * backdrop.colour.a;
}

@fragment
fn sky_fragment(backdrop: Backdrop) -> @location(0) vec4f {
    // These rows of the matrix are the camera's axes, divided by the tangents of its half angles.
    let rows = transpose(globals.view_projection);
    let clip = (backdrop.screen_uv - 0.5) * vec2f(2.0, -2.0) * globals.perspective;
    let across = rows[0].xyz * clip.x / dot(rows[0].xyz, rows[0].xyz);
    let up = rows[1].xyz * clip.y / dot(rows[1].xyz, rows[1].xyz);
    return vec4f(to_srgb(panorama_light(normalize(globals.forward + across + up), 0.0)), 1.0);
}
