// Appended to quad.wgsl to draw each quad's normal on the screen, for the 2D lights.

// It has the layout of `page`, and is transparent where an image has no normal map.
@group(2) @binding(0) var normal_page: texture_2d<f32>;
@group(2) @binding(1) var normal_sampler: sampler;

@fragment
fn normal_fragment(in: Varyings) -> @location(0) vec4f {
    // These are the image's axes on the screen, so the normal turns and flips with the sprite.
    let right = vec2f(dpdx(in.coords.x), dpdy(in.coords.x));
    let down = vec2f(dpdx(in.coords.y), dpdy(in.coords.y));
    if in.style.w > 0.0 {
        return vec4f(0.5, 0.5, 1.0, 1.0) * in.colour.a * shape_coverage(in);
    }
    let texel = textureSampleLevel(normal_page, normal_sampler, page_uv(in), 0.0);
    let local = texel.xyz * 2.0 - texel.a + vec3f(0.0, 0.0, 1.0 - texel.a);
    let across = right / max(length(right), 1e-9) * local.x - down / max(length(down), 1e-9) * local.y;
    return vec4f(vec3f(across, local.z) * 0.5 + 0.5, 1.0) * in.colour.a * texture_colour(in).a;
}
