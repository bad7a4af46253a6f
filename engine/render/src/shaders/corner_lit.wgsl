// Low quality's way to light the meshes of world.wgsl. All that changes evenly across a triangle is
// worked out at its corners, because a software adapter pays dearly for each uniform that a pixel reads.

struct Lit {
    @builtin(position) pixel: vec4f,
    // The light that it gives back from the sky and the ground, and its opacity.
    @location(0) ambient: vec4f,
    // And from the sun. Negative where it faces away.
    @location(1) sun: vec3f,
    @location(2) uv: vec2f,
    @location(3) in_shadow_map: vec3f,
    @location(4) @interpolate(flat, either) glow: vec3f,
    // What it would give back facing the lamp from close by.
    @location(5) lamp: vec3f,
    // The way to the lamp as a share of its range, and how much of that is along the normal.
    @location(6) to_lamp: vec4f,
    @location(7) fog: f32,
    @location(8) @interpolate(flat, either) backdrop_top: vec3f,
    @location(9) @interpolate(flat, either) backdrop_bottom: vec3f,
    // The share of the screen that a pixel takes each way, and the vignette.
    @location(10) @interpolate(flat, either) screen: vec3f,
}

fn light_corner(surface: Surface) -> Lit {
    let albedo = surface.colour.rgb;
    var out: Lit;
    out.pixel = surface.pixel;
    out.ambient = surface.colour;
    out.uv = surface.uv;
    out.glow = surface.glow;
    if is_lit {
        out.ambient = vec4f(albedo * ambient_light(surface.normal), surface.colour.a);
        out.sun = albedo * globals.sun * dot(surface.normal, globals.to_sun);
        out.in_shadow_map = surface.in_shadow_map;
    }
    if is_lit && has_lamp {
        let lamp = globals.lamps[0];
        let to_lamp = (lamp.position_and_range.xyz - surface.position) / max(lamp.position_and_range.w, 0.001);
        out.lamp = albedo * lamp.light.rgb;
        out.to_lamp = vec4f(to_lamp, dot(surface.normal, to_lamp));
    }
    if has_fog {
        out.fog = fog_at(surface.position);
        out.backdrop_top = globals.backdrop_top.rgb;
        out.backdrop_bottom = globals.backdrop_bottom.rgb;
        out.screen = vec3f(1.0 / globals.screen, globals.vignette);
    }
    return out;
}

@vertex
fn corner_lit_mesh_vertex(vertex: Vertex, instance: Instance) -> Lit {
    return light_corner(surface_at(vertex, instance));
}

@vertex
fn corner_lit_posed_vertex(vertex: Vertex, instance: Instance, binding: Binding) -> Lit {
    return light_corner(surface_at(pose(vertex, binding, instance.posture), instance));
}

@vertex
fn corner_lit_placed_vertex(vertex: Placed) -> Lit {
    return light_corner(placed_surface(vertex));
}

fn finish(lit: Lit, texel: vec3f) -> vec3f {
    var light = lit.ambient.rgb;
    if is_lit {
        var sun = max(lit.sun, vec3f(0.0));
        if has_shadows {
            sun *= sunlight(lit.in_shadow_map);
        }
        light += sun;
    }
    if is_lit && has_lamp {
        let distance = max(length(lit.to_lamp.xyz), 0.0001);
        let reach = saturate(1.0 - distance);
        light += lit.lamp * (reach * reach * saturate(lit.to_lamp.w / distance));
    }
    let colour = to_srgb(light * texel + lit.glow);
    if has_fog {
        let place = lit.pixel.xy * lit.screen.xy;
        let backdrop = mix(lit.backdrop_top, lit.backdrop_bottom, place.y) * vignetted(place, lit.screen.z);
        return mix(colour, backdrop, saturate(lit.fog));
    }
    return colour;
}

fn finish_with_alpha(lit: Lit) -> vec4f {
    let texel = straight_texel_at(lit.uv);
    return vec4f(finish(lit, texel.rgb), lit.ambient.a * texel.a);
}

@fragment
fn corner_lit_plain_fragment(lit: Lit) -> @location(0) vec4f {
    return vec4f(finish(lit, vec3f(1.0)), 1.0);
}

@fragment
fn corner_lit_textured_fragment(lit: Lit) -> @location(0) vec4f {
    return vec4f(finish(lit, texel_at(lit.uv).rgb), 1.0);
}

@fragment
fn corner_lit_cut_out_fragment(lit: Lit) -> @location(0) vec4f {
    let colour = finish_with_alpha(lit);
    if colour.a < material.alpha_cutoff {
        discard;
    }
    return vec4f(colour.rgb, 1.0);
}

@fragment
fn corner_lit_blended_fragment(lit: Lit) -> @location(0) vec4f {
    let colour = finish_with_alpha(lit);
    return vec4f(colour.rgb * colour.a, colour.a);
}
