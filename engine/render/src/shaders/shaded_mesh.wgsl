// Runs a game's shader on the meshes of world.wgsl. Names that start with `user_` are the game's.

@group(3) @binding(0) var<uniform> user_params: user_Params;

fn encoded(light: vec4f) -> vec4f {
    return vec4f(to_srgb(light.rgb), light.a);
}

fn user_picture(uv: vec2f) -> vec4f {
    return encoded(straight_texel_at(uv));
}

// The game's shader gives the surface its colour, and then it is lit like any other.
fn paint_and_shade(surface: Surface, front: bool, opacity: f32) -> vec4f {
    let tint = vec4f(surface.colour.rgb, opacity);
    var painted = surface;
    painted.colour = to_linear(saturate(user_shade(user_Pixel(
        encoded(tint * straight_texel_at(surface.uv)),
        encoded(tint),
        surface.uv,
        vec2f(textureDimensions(picture)),
        surface.pixel.xy,
        surface.position,
        normalize(surface.normal) * select(-1.0, 1.0, front),
        direction_to_eye(surface.position),
        globals.time,
    ))));
    return shade(painted, front, vec4f(1.0));
}

@fragment
fn shaded_solid_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let colour = paint_and_shade(surface, front, mix(1.0, surface.colour.a, material.uses_alpha));
    if colour.a < mix(0.5, material.alpha_cutoff, material.uses_alpha) {
        discard;
    }
    return vec4f(colour.rgb, 1.0);
}

@fragment
fn shaded_blended_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let colour = paint_and_shade(surface, front, surface.colour.a);
    return vec4f(colour.rgb * colour.a, colour.a);
}
