// Runs a game's shader on the quads of quad.wgsl. Names that start with `user_` are the game's.

@group(2) @binding(0) var<uniform> user_params: user_Params;

struct ShadedPoint {
    @builtin(position) pixel: vec4f,
    @location(0) at: vec2f,
    @location(1) colour: vec4f,
    @location(2) @interpolate(flat, either) bounds: vec4f,
    @location(3) @interpolate(flat, either) style: vec4f,
    @location(4) uv: vec2f,
    @location(5) position: vec3f,
    // The size, and whether it is additive.
    @location(6) @interpolate(flat, either) more: vec3f,
}

var<private> shaded: Point;

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> ShadedPoint {
    var covering = quad;
    covering.style.z = 0u;
    let corner = place_corner(index, covering);
    let point = corner.point;
    let source = vec4f(quad.source);

    var size = abs(source.zw - source.xy);
    var within = point.at - min(source.xy, source.zw);
    if quad.style.x == SHAPE {
        size = point.bounds.xy * 2.0;
        within = point.at + point.bounds.xy;
    } else if quad.style.x == PATCH {
        within = patch_corner(index, quad) + PATCH_BIAS - source.xy;
    }
    let uv = within / max(size, vec2f(0.001));
    let more = vec3f(size, f32(quad.style.z));
    return ShadedPoint(point.pixel, point.at, point.colour, point.bounds, point.style, uv, corner.position, more);
}

fn straightened(colour: vec4f) -> vec4f {
    return vec4f(colour.rgb / max(colour.a, 0.00001), colour.a);
}

fn user_picture(uv: vec2f) -> vec4f {
    if shaded.style.w > 0.0 {
        return vec4f(1.0);
    }
    var point = shaded;
    point.at = mix(point.bounds.xy - 0.5, point.bounds.zw + 0.5, uv);
    return straightened(picture_colour(point));
}

@fragment
fn shaded_fragment(point: ShadedPoint) -> @location(0) vec4f {
    shaded = Point(point.pixel, point.at, point.colour, point.bounds, point.style);
    let tint = straightened(point.colour);
    let out = vec3f(0.0, 0.0, 1.0);
    let colour = saturate(user_shade(user_Pixel(
        user_picture(point.uv) * tint, tint, point.uv, point.more.xy, point.pixel.xy, point.position, out, out, plane.time,
    )));
    // A shape keeps its smooth edge whatever the shader does.
    let alpha = colour.a * select(1.0, shape_coverage(shaded), point.style.w > 0.0);
    return vec4f(colour.rgb * alpha, alpha * (1.0 - point.more.z));
}
