// The engine's full-screen passes. A picture holds sRGB values, which may exceed 1. Bloom works on
// their squares, which are near enough to linear light and leave the rest of the picture exact.

struct Settings {
    // It is 0 if there is no tone mapping.
    exposure: f32,
    bloom_strength: f32,
    bloom_threshold: f32,
    padding: f32,
}

override is_high_quality = true;

@group(0) @binding(0) var<uniform> settings: Settings;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var source_sampler: sampler;
@group(2) @binding(0) var bloom: texture_2d<f32>;
@group(2) @binding(1) var bloom_sampler: sampler;

// One very bright pixel would otherwise flicker as a large blob.
const MAX_BLOOM_LIGHT = 64.0;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

// The screen is a rectangle, and not one large triangle, because Mesa's software rasteriser has a
// much faster path for copying a rectangle.
@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> Screen {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    return Screen(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

fn source_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, source_sampler, uv, 0.0);
}

@fragment
fn copy_fragment(in: Screen) -> @location(0) vec4f {
    return textureSample(source, source_sampler, in.uv);
}

// Averages the light above the threshold over this pixel, which covers up to 8 x 8 of the source's.
@fragment
fn threshold_fragment(in: Screen) -> @location(0) vec4f {
    let spacing = fwidth(in.uv) / 4.0;
    var sum = vec3f();
    for (var tap = 0; tap < 16; tap++) {
        let colour = source_at(in.uv + (vec2f(f32(tap & 3), f32(tap >> 2u)) - 1.5) * spacing).rgb;
        let light = colour * colour;
        let peak = max(max(light.r, light.g), max(light.b, 0.0001));
        sum += light * (clamp(peak - settings.bloom_threshold, 0.0, MAX_BLOOM_LIGHT) / peak);
    }
    return vec4f(sum / 16.0, 1.0);
}

fn sum_of_corners(uv: vec2f, offset: vec2f) -> vec4f {
    let across = vec2f(offset.x, -offset.y);
    return source_at(uv + offset) + source_at(uv - offset) + source_at(uv + across) + source_at(uv - across);
}

// These two are Bjørge's dual filter.
@fragment
fn downsample_fragment(in: Screen) -> @location(0) vec4f {
    return source_at(in.uv) / 2.0 + sum_of_corners(in.uv, 1.0 / vec2f(textureDimensions(source))) / 8.0;
}

@fragment
fn upsample_fragment(in: Screen) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    let x = vec2f(texel.x, 0.0);
    let y = vec2f(0.0, texel.y);
    let sides = source_at(in.uv + x) + source_at(in.uv - x) + source_at(in.uv + y) + source_at(in.uv - y);
    return sides / 12.0 + sum_of_corners(in.uv, texel / 2.0) / 6.0;
}

// Khronos PBR Neutral. It takes away the 4% that a non-metal reflects, so that a base colour comes
// out as it is, and bends anything brighter than the knee towards white.
fn neutral(light: vec3f) -> vec3f {
    const KNEE = 0.76;
    const DESATURATION = 0.15;
    let darkest = min(min(light.r, light.g), min(light.b, 0.08));
    let colour = light - (darkest - darkest * darkest / 0.16);
    let peak = max(max(colour.r, colour.g), max(colour.b, KNEE));
    let new_peak = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(new_peak), colour * (new_peak / peak), 1.0 / (DESATURATION * (peak - new_peak) + 1.0));
}

fn tone_mapped(colour: vec3f) -> vec3f {
    // Low quality encodes light as its square root.
    if !is_high_quality {
        return sqrt(neutral(colour * colour * settings.exposure));
    }
    let light = select(pow((colour + 0.055) / 1.055, vec3f(2.4)), colour / 12.92, colour <= vec3f(0.04045));
    let mapped = neutral(light * settings.exposure);
    return select(1.055 * pow(mapped, vec3f(1.0 / 2.4)) - 0.055, mapped * 12.92, mapped <= vec3f(0.0031308));
}

@fragment
fn tone_map_fragment(in: Screen) -> @location(0) vec4f {
    let picture = textureLoad(source, vec2i(in.pixel.xy), 0);
    var colour = max(picture.rgb, vec3f());
    if is_high_quality && settings.bloom_strength > 0.0 {
        colour = sqrt(colour * colour + textureSampleLevel(bloom, bloom_sampler, in.uv, 0.0).rgb * settings.bloom_strength);
    }
    if settings.exposure > 0.0 {
        colour = tone_mapped(colour);
    }
    return vec4f(colour, picture.a);
}
