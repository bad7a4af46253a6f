// Combines a group of 2D items with the picture behind it, for the blend modes that fixed-function
// blending cannot do. The formulas are those of the W3C's Compositing and Blending Level 1.

// The values of `BlendMode`.
const MULTIPLY = 2u;
const OVERLAY = 4u;
const DARKEN = 5u;
const LIGHTEN = 6u;
const COLOUR_DODGE = 7u;
const COLOUR_BURN = 8u;
const HARD_LIGHT = 9u;
const SOFT_LIGHT = 10u;
const DIFFERENCE = 11u;
const EXCLUSION = 12u;
// This stands in for a divisor of zero.
const TINY = 0.0001;

override MODE: u32 = 2u;

@group(0) @binding(0) var backdrop: texture_2d<f32>;
@group(1) @binding(0) var items: texture_2d<f32>;

// One triangle covers the screen.
@vertex
fn blend_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2(index == 1u, index == 2u)), 0.0, 1.0);
}

fn hard_light(back: vec3f, front: vec3f) -> vec3f {
    return mix(2.0 * back * front, 1.0 - 2.0 * (1.0 - back) * (1.0 - front), step(vec3f(0.5), front));
}

fn soft_light(back: vec3f, front: vec3f) -> vec3f {
    let lightest = mix(((16.0 * back - 12.0) * back + 4.0) * back, sqrt(back), step(vec3f(0.25), back));
    return back + (2.0 * front - 1.0) * mix(back * (1.0 - back), lightest - back, step(vec3f(0.5), front));
}

fn blend(back: vec3f, front: vec3f) -> vec3f {
    var result = front;
    switch MODE {
        case MULTIPLY: { result = back * front; }
        case OVERLAY: { result = hard_light(front, back); }
        case DARKEN: { result = min(back, front); }
        case LIGHTEN: { result = max(back, front); }
        case COLOUR_DODGE: { result = saturate(back / max(1.0 - front, vec3f(TINY))); }
        case COLOUR_BURN: { result = 1.0 - saturate((1.0 - back) / max(front, vec3f(TINY))); }
        case HARD_LIGHT: { result = hard_light(back, front); }
        case SOFT_LIGHT: { result = soft_light(back, front); }
        case DIFFERENCE: { result = abs(back - front); }
        case EXCLUSION: { result = back + front - 2.0 * back * front; }
        default: {}
    }
    return result;
}

fn unpremultiply(colour: vec4f) -> vec3f {
    return saturate(colour.rgb / max(colour.a, TINY));
}

// Additive blending can leave an alpha above 1 in a high-range target.
fn texel_of(picture: texture_2d<f32>, pixel: vec2f) -> vec4f {
    let texel = textureLoad(picture, vec2i(pixel), 0);
    return vec4f(texel.rgb, saturate(texel.a));
}

@fragment
fn blend_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let back = texel_of(backdrop, pixel.xy);
    let front = texel_of(items, pixel.xy);
    let both = vec4f(blend(unpremultiply(back), unpremultiply(front)), 1.0);
    return front * (1.0 - back.a) + back * (1.0 - front.a) + both * front.a * back.a;
}
