// Adds each 2D light to the light map, as one instanced square. Lengths are fractions of the
// light's radius.

override has_normals = true;

// Each row is one light's nearest occluder in each direction: its distance and its penetration.
@group(0) @binding(0) var shadow_map: texture_2d<f32>;
@group(1) @binding(0) var normals: texture_2d<f32>;
@group(1) @binding(1) var normals_sampler: sampler;

const ANGLES = 1024;
const COLUMNS_PER_RADIAN = 162.974662;
const SEARCH_TAPS = 4;
const FILTER_TAPS = 12;
// A penumbra's half angle is at most this many radians.
const MAX_PENUMBRA = 0.5;

struct Light {
    @builtin(position) pixel: vec4f,
    // The offset from the light, and the position on the screen from 0 to 1.
    @location(0) offset_and_uv: vec4f,
    @location(1) @interpolate(flat, either) colour_and_row: vec4f,
    // The direction, and the cosines at the cone's edge and at its core.
    @location(2) @interpolate(flat, either) cone: vec4f,
    @location(3) @interpolate(flat, either) softness_and_height: vec2f,
}

@vertex
fn light_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) centre_and_radius: vec4f,
    @location(1) colour_and_row: vec4f,
    @location(2) cone: vec4f,
    @location(3) softness_and_height: vec2f,
) -> Light {
    let offset = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let clip = centre_and_radius.xy + offset * centre_and_radius.zw;
    return Light(vec4f(clip, 0.0, 1.0), vec4f(offset, clip * vec2f(0.5, -0.5) + 0.5), colour_and_row, cone, softness_and_height);
}

fn occluder_at(angle: f32, row: i32) -> vec2f {
    return textureLoad(shadow_map, vec2i(i32(round(angle * COLUMNS_PER_RADIAN)) & (ANGLES - 1), row), 0).xy;
}

// Percentage-closer soft shadows: the farther a point is behind its occluders, the wider its penumbra.
fn visibility(in: Light, distance: f32) -> f32 {
    let row = i32(in.colour_and_row.w);
    let angle = atan2(in.offset_and_uv.y, in.offset_and_uv.x);
    let softness = in.softness_and_height.x;
    let widest = clamp(softness * 4.0 / distance, 1.0 / COLUMNS_PER_RADIAN, MAX_PENUMBRA);
    var sum_and_count = vec2f();
    for (var tap = -SEARCH_TAPS; tap <= SEARCH_TAPS; tap++) {
        let occluder = occluder_at(angle + widest * f32(tap) / f32(SEARCH_TAPS), row).x;
        sum_and_count += select(vec2f(), vec2f(occluder, 1.0), occluder < distance);
    }
    if sum_and_count.y == 0.0 {
        return 1.0;
    }
    let occluder = max(sum_and_count.x / sum_and_count.y, 0.0001);
    let penumbra = clamp(softness * (distance - occluder) / (occluder * distance), 1.0 / COLUMNS_PER_RADIAN, widest);
    // Noise turns the steps between the taps into a fine grain.
    let noise = fract(52.9829 * fract(dot(in.pixel.xy, vec2f(0.06711, 0.00584))));
    var lit = 0.0;
    for (var tap = 0; tap < FILTER_TAPS; tap++) {
        let hit = occluder_at(angle + penumbra * ((f32(tap) + noise) * 2.0 / f32(FILTER_TAPS) - 1.0), row);
        lit += saturate(1.0 - (distance - hit.x) / hit.y);
    }
    return smoothstep(0.0, 1.0, lit / f32(FILTER_TAPS));
}

@fragment
fn light_fragment(in: Light) -> @location(0) vec4f {
    let offset = in.offset_and_uv.xy;
    let distance = max(length(offset), 0.0001);
    let falloff = saturate(1.0 - distance * distance);
    var amount = falloff * falloff * smoothstep(in.cone.z, in.cone.w, dot(offset, in.cone.xy) / distance);
    if has_normals {
        // This is relative to a flat surface, so that a sprite with no normal map is lit as usual.
        let normal = textureSampleLevel(normals, normals_sampler, in.offset_and_uv.zw, 0.0).xyz * 2.0 - 1.0;
        amount *= clamp(dot(normal, vec3f(-offset / in.softness_and_height.y, 1.0)), 0.0, 2.0);
    }
    if in.colour_and_row.w >= 0.0 && amount > 0.0 {
        amount *= visibility(in, distance);
    }
    return vec4f(in.colour_and_row.rgb * amount, 0.0);
}
