// Appended to pbr.wgsl to run a game's shader, which sees the `user_` names without that prefix.

@group(3) @binding(0) var<uniform> user_params: user_Params;

fn to_srgba(light: vec4f) -> vec4f {
    return vec4f(to_srgb(light.rgb), light.a);
}

// Samples the mesh's base colour texture, in sRGB.
fn user_picture(uv: vec2f) -> vec4f {
    return to_srgba(straight_texel_at(uv));
}

// The game's shader gives the surface its colour, and then it is lit like any other.
fn with_user_colour(surface: Surface, front: bool, opacity: f32) -> Surface {
    let tint = vec4f(surface.colour.rgb, opacity);
    var painted = surface;
    painted.colour = to_linear(saturate(user_shade(user_Pixel(
        to_srgba(tint * straight_texel_at(surface.uv)),
        to_srgba(tint),
        surface.uv,
        vec2f(textureDimensions(base_texture)),
        surface.pixel.xy * globals.screen_pixels_per_pixel,
        surface.position,
        normalize(surface.normal) * select(-1.0, 1.0, front),
        direction_to_eye(surface.position),
        globals.time,
    ))));
    return painted;
}

// An opaque mesh is cut out where the game's shader gives a low alpha.
fn opaque_with_user_colour(surface: Surface, front: bool) -> Surface {
    let painted = with_user_colour(surface, front, mix(1.0, surface.colour.a, material.uses_alpha));
    if painted.colour.a < mix(0.5, material.alpha_cutoff, material.uses_alpha) {
        discard;
    }
    return painted;
}

@fragment
fn shaded_opaque_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(shade(opaque_with_user_colour(surface, front), front, vec4f(1.0)).rgb, 1.0);
}

@fragment
fn shaded_blended_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let colour = shade(with_user_colour(surface, front, surface.colour.a), front, vec4f(1.0));
    return vec4f(colour.rgb * colour.a, colour.a);
}

@fragment
fn pbr_shaded_opaque_fragment(in: PbrSurface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let maps = sample_maps(in, front);
    return vec4f(pbr_shade(opaque_with_user_colour(without_pbr(in), front), maps, vec4f(1.0)).rgb, 1.0);
}

@fragment
fn pbr_shaded_blended_fragment(in: PbrSurface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let maps = sample_maps(in, front);
    let colour = pbr_shade(with_user_colour(without_pbr(in), front, in.colour.a), maps, vec4f(1.0));
    return vec4f(colour.rgb * colour.a, colour.a);
}
