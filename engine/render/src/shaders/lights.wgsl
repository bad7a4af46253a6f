// The light that reaches a point in world.wgsl: from the sun, the lamps and the environment. A lamp
// is a point or spot light.

struct Lamp {
    position_and_range: vec4f,
    // `w` is 1 for an inverse-square falloff.
    light: vec4f,
    // Its dot product with the light's direction and 1 rises from 0 to 1 across the cone's edge.
    cone: vec4f,
}

override has_panorama = true;
override has_shadows = true;
override has_cascades = true;
// Whether the first lamp is lit by itself, and whether any others are.
override has_lamp = true;
override has_more_lamps = true;
override has_special_lamps = true;

@group(1) @binding(1) var shadow_map: texture_depth_2d;
@group(1) @binding(2) var shadow_sampler: sampler_comparison;
@group(1) @binding(3) var panorama: texture_2d<f32>;
@group(1) @binding(4) var panorama_sampler: sampler;

const LAST_PANORAMA_LEVEL = 5.0;
// A shadow view is used up to this far from its middle.
const SHADOW_VIEW_REACH = 0.47;

// A 3 x 3 tent filter over the shadow map, read in four filtered taps.
fn soft_shadow(coords: vec3f) -> f32 {
    let texel = coords.xy * globals.shadow_map_size + 0.5;
    let within = fract(texel);
    let near_weight = 3.0 - 2.0 * within;
    let far_weight = 1.0 + 2.0 * within;
    let near = (floor(texel) - 1.5 + (2.0 - within) / near_weight) / globals.shadow_map_size;
    let far = (floor(texel) + 0.5 + within / far_weight) / globals.shadow_map_size;
    let lit = near_weight.x * near_weight.y * textureSampleCompareLevel(shadow_map, shadow_sampler, near, coords.z)
        + far_weight.x * near_weight.y * textureSampleCompareLevel(shadow_map, shadow_sampler, vec2f(far.x, near.y), coords.z)
        + near_weight.x * far_weight.y * textureSampleCompareLevel(shadow_map, shadow_sampler, vec2f(near.x, far.y), coords.z)
        + far_weight.x * far_weight.y * textureSampleCompareLevel(shadow_map, shadow_sampler, far, coords.z);
    return lit / 16.0;
}

fn filtered_shadow(coords: vec3f) -> f32 {
    if is_high_quality {
        return soft_shadow(coords);
    }
    return textureSampleCompareLevel(shadow_map, shadow_sampler, coords.xy, coords.z);
}

// Shadows fade out at the edge of a view instead of ending in a line.
fn faded_shadow(lit: f32, coords: vec3f) -> f32 {
    let edge = abs(coords - 0.5);
    return mix(lit, 1.0, saturate((max(edge.x, max(edge.y, edge.z)) - SHADOW_VIEW_REACH) / (0.5 - SHADOW_VIEW_REACH)));
}

// The fraction of the sun's light that reaches a point.
fn shadow_factor(coords: vec3f) -> f32 {
    return faded_shadow(filtered_shadow(coords), coords);
}

// Offsetting the point along its normal, towards the light, prevents shadow acne.
fn shadow_coords(to_view: mat4x4f, texel: f32, position: vec3f, normal: vec3f) -> vec3f {
    let normal_bias = normal * sign(dot(normal, globals.to_sun)) * texel * 1.6;
    let from_sun = (to_view * vec4f(position + normal_bias, 1.0)).xyz;
    return vec3f(from_sun.xy * vec2f(0.5, -0.5) + 0.5, from_sun.z);
}

// The first cascade that holds the point is the sharpest. Each is a quarter of the map.
fn cascaded_shadow_factor(position: vec3f, normal: vec3f) -> f32 {
    var index = 0u;
    var coords: vec3f;
    loop {
        coords = shadow_coords(globals.cascades[index], globals.cascade_texels[index], position, normal);
        if index == 3u || all(abs(coords - 0.5) < vec3f(SHADOW_VIEW_REACH)) {
            break;
        }
        index++;
    }
    let quarter = vec2f(f32(index & 1u), f32(index >> 1u));
    return faded_shadow(filtered_shadow(vec3f((coords.xy + quarter) / 2.0, coords.z)), coords);
}

fn sunlight_at(surface: Surface) -> vec3f {
    if has_cascades {
        return globals.sun * cascaded_shadow_factor(surface.position, normalize(surface.normal));
    }
    if has_shadows && (!is_high_quality || globals.shadow_texel > 0.0) {
        return globals.sun * shadow_factor(surface.in_shadow_map);
    }
    return globals.sun;
}

// A bit for each lamp that may reach a pixel, but for the one that `has_lamp` covers.
fn more_lamps_at(pixel: vec2f) -> u32 {
    let band = min(vec2u(pixel / globals.screen * 32.0), vec2u(31u)) + vec2u(0u, 32u);
    let lamps = globals.lamp_masks[band.x >> 2u][band.x & 3u] & globals.lamp_masks[band.y >> 2u][band.y & 3u];
    return lamps & ~u32(has_lamp);
}

// Removes the lowest bit, and returns its lamp.
fn take_lamp(lamps: ptr<function, u32>) -> Lamp {
    let others = *lamps & (*lamps - 1u);
    // WebGL2 cannot count bits, but a float's exponent gives the same number.
    let index = (bitcast<u32>(f32(*lamps - others)) >> 23u) - 127u;
    *lamps = others;
    return globals.lamps[index];
}

// The light that reaches a point, and the direction towards its source.
struct IncomingLight {
    light: vec3f,
    direction: vec3f,
}

fn light_from(lamp: Lamp, position: vec3f) -> IncomingLight {
    let to_lamp = lamp.position_and_range.xyz - position;
    let distance = max(length(to_lamp), 0.001);
    let direction = to_lamp / distance;
    let fraction = saturate(distance / lamp.position_and_range.w);
    var falloff = (1.0 - fraction) * (1.0 - fraction);
    if has_special_lamps {
        let inverse_square = (1.0 - fraction * fraction * fraction * fraction) / (distance * distance);
        let in_cone = saturate(dot(lamp.cone, vec4f(-direction, 1.0)));
        falloff = select(falloff, inverse_square, lamp.light.w > 0.0) * in_cone * in_cone;
    }
    return IncomingLight(lamp.light.rgb * falloff, direction);
}

fn ambient_light(normal: vec3f) -> vec3f {
    return mix(globals.ground, globals.sky, normal.y * 0.5 + 0.5);
}

// The panorama's light from one direction, blurred by a roughness. At 1 that is its diffuse light.
fn panorama_light(direction: vec3f, roughness: f32) -> vec3f {
    let turn = globals.environment.xy;
    let turned = mat2x2f(turn.x, turn.y, -turn.y, turn.x) * direction.xz;
    // `atan2` is undefined when both of its arguments are 0.
    let uv = vec2f(atan2(turned.y, turned.x + 1e-9) * 0.159155 + 0.5, acos(clamp(direction.y, -1.0, 1.0)) * 0.318310);
    let level = LAST_PANORAMA_LEVEL * pow(max(roughness, 1e-9), 2.0 / 3.0);
    return textureSampleLevel(panorama, panorama_sampler, uv, level).rgb * globals.environment.z;
}
