// Sprites, glyphs, shapes, billboards and patches of polygons: each is one instance of a four-cornered strip.
//
// Colours come out premultiplied. Additive light is then just a colour with no alpha, so it needs
// no pipeline or draw call of its own.

const NEAREST = 1u;
const CRISP = 2u;
const SHAPE = 3u;
const PATCH = 4u;
const PATCH_BIAS = 32768.0;

struct Plane {
    to_clip: mat4x4f,
    right: vec3f,
    pixels_per_unit: f32,
    down: vec3f,
    time: f32,
    // The screen pixel that a canvas's origin is on.
    origin: vec2f,
}

@group(0) @binding(0) var<uniform> plane: Plane;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(1) var page_sampler: sampler;

// A patch has its four corners, in screen pixels, in the first two members, its whole polygon's box
// in `source`, and whether it is a fringe in place of the flash.
struct Quad {
    @location(0) position_and_rotation: vec4f,
    // The top left and bottom right corners, from the position.
    @location(1) corners: vec4f,
    // A picture's corners in texels; or a shape's rounding, stroke and blur in eighths of a pixel.
    @location(2) source: vec4u,
    @location(3) top_colour: vec4f,
    @location(4) bottom_colour: vec4f,
    // The kind, the flash out of 255, whether it is additive, and how far it has faded out of 255.
    @location(5) style: vec4u,
}

// Nothing here is `flat`: that keeps Mesa's software rasteriser from drawing an upright quad as one
// rectangle, which is far faster than two triangles.
struct Point {
    @builtin(position) pixel: vec4f,
    // In texels; or for a shape, in pixels from its centre.
    @location(0) at: vec2f,
    @location(1) colour: vec4f,
    // The least and greatest texel to read; or a shape's half size, rounding and stroke.
    @location(2) bounds: vec4f,
    // How sharp the edges are each way, the flash, and whether it is a shape.
    @location(3) style: vec4f,
}

struct Corner {
    point: Point,
    position: vec3f,
}

fn patch_corner(index: u32, quad: Quad) -> vec2f {
    let pair = select(quad.position_and_rotation, quad.corners, (index & 2u) != 0u);
    return select(pair.xy, pair.zw, (index & 1u) != 0u);
}

fn place_corner(index: u32, quad: Quad) -> Corner {
    let far_side = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let source = vec4f(quad.source);
    let pixels = abs(quad.corners.zw - quad.corners.xy) * plane.pixels_per_unit;
    let kind = quad.style.x;
    var corner = select(quad.corners.xy, quad.corners.zw, far_side);

    var out: Point;
    if kind == SHAPE {
        let blur = max(source.z / 8.0, 1.0);
        corner += select(vec2f(-0.5), vec2f(0.5), far_side) * (blur + 1.0) / plane.pixels_per_unit;
        out.at = corner * plane.pixels_per_unit;
        out.bounds = vec4f(pixels / 2.0, min(source.x / 8.0, min(pixels.x, pixels.y) / 2.0), source.y / 8.0);
        out.style = vec4f(vec2f(1.0 / blur), 0.0, 1.0);
    } else {
        var sharpness = vec2f(1.0);
        if kind == NEAREST {
            sharpness = vec2f(4096.0);
        } else if kind == CRISP {
            sharpness = max(pixels / abs(source.zw - source.xy), sharpness);
        }
        out.at = select(source.xy, source.zw, far_side);
        // Never reading past the middle of an edge texel is the same as extruding the edge.
        out.bounds = vec4f(min(source.xy, source.zw) + 0.5, max(source.xy, source.zw) - 0.5);
        out.style = vec4f(sharpness, f32(quad.style.y) / 255.0, 0.0);
    }

    // An unturned corner stays exact, so that neighbouring tiles meet with no seam.
    let angle = quad.position_and_rotation.w;
    let turned = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner;
    corner = select(turned, corner, angle == 0.0);
    var position = quad.position_and_rotation.xyz + plane.right * corner.x + plane.down * corner.y;
    var depth = f32(far_side.y);
    if kind == PATCH {
        let pixel = patch_corner(index, quad);
        position = vec3f((pixel - plane.origin) / plane.pixels_per_unit, 0.0);
        depth = saturate((pixel.y + PATCH_BIAS - source.y) / max(source.w - source.y, 1.0));
        // As a shape two pixels wide, it is solid half a pixel from its centre and gone at one and a half.
        out.at = vec2f(0.0, select(0.5, 1.5, far_side.y && quad.style.y != 0u));
        out.bounds = vec4f(1.0, 1.0, 0.0, 0.0);
        out.style = vec4f(1.0, 1.0, 0.0, 1.0);
    }
    out.pixel = plane.to_clip * vec4f(position, 1.0);
    var colour = mix(quad.top_colour, quad.bottom_colour, depth);
    colour.a *= 1.0 - f32(quad.style.w) / 255.0;
    out.colour = vec4f(colour.rgb * colour.a, select(colour.a, 0.0, quad.style.z != 0u));
    return Corner(out, position);
}

@vertex
fn quad_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Point {
    return place_corner(index, quad).point;
}

// One of a long run of sprites.
struct Member {
    @location(0) position_and_size: vec4f,
    @location(1) anchor_and_rotation: vec3f,
    @location(2) tint: vec4f,
    @location(3) source: vec4u,
    // The opacity and the flash out of 255, the kind, and whether it is additive.
    @location(4) style: vec4u,
}

@vertex
fn crowd_vertex(@builtin(vertex_index) index: u32, member: Member) -> Point {
    return place_member(index, member);
}

// One of a long run of sprites that differ only in position.
@vertex
fn twin_vertex(@builtin(vertex_index) index: u32, model: Member, @location(5) position: vec2f) -> Point {
    return place_member(index, moved(model, position));
}

fn moved(model: Member, position: vec2f) -> Member {
    var member = model;
    member.position_and_size = vec4f(position, model.position_and_size.zw);
    return member;
}

fn place_member(index: u32, member: Member) -> Point {
    let size = member.position_and_size.zw;
    let top_left = -size * member.anchor_and_rotation.xy;
    // Saying that it is one of the filters lets the compiler drop the other kinds.
    let style = vec4u(min(member.style.z, CRISP), member.style.y, member.style.w, 255u - member.style.x);
    let place = vec4f(member.position_and_size.xy, 0.0, member.anchor_and_rotation.z);
    return place_corner(index, Quad(place, vec4f(top_left, top_left + size), member.source, member.tint, member.tint, style)).point;
}

fn shape_coverage(point: Point) -> f32 {
    let past_corner = abs(point.at) - point.bounds.xy + point.bounds.z;
    let inside = point.bounds.z - length(max(past_corner, vec2f(0.0))) - min(max(past_corner.x, past_corner.y), 0.0);
    let edges = smoothstep(vec2f(-0.5), vec2f(0.5), vec2f(inside, inside - point.bounds.w) * point.style.x);
    return edges.x - select(0.0, edges.y, point.bounds.w > 0.0);
}

fn picture_colour(point: Point) -> vec4f {
    // The blend between two texels is squeezed towards the line where they meet.
    let between = point.at - 0.499;
    let at = floor(between) + 0.5 + saturate((fract(between) - 0.5) * point.style.xy + 0.5);
    let uv = clamp(at, point.bounds.xy, point.bounds.zw) / vec2f(textureDimensions(page));
    let texel = textureSampleLevel(page, page_sampler, uv, 0.0);
    return mix(texel, vec4f(texel.a), point.style.z);
}

@fragment
fn quad_fragment(point: Point) -> @location(0) vec4f {
    if point.style.w > 0.0 {
        return point.colour * shape_coverage(point);
    }
    return point.colour * picture_colour(point);
}

// For a draw call with nothing but smooth pictures in it. Places are in shares of the page.
struct PlainPoint {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
    @location(2) bounds: vec4f,
}

fn made_plain(point: Point) -> PlainPoint {
    let texel = 1.0 / vec2f(textureDimensions(page));
    return PlainPoint(point.pixel, point.at * texel, point.colour, point.bounds * texel.xyxy);
}

@vertex
fn plain_quad_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> PlainPoint {
    return made_plain(place_corner(index, quad).point);
}

@vertex
fn plain_crowd_vertex(@builtin(vertex_index) index: u32, member: Member) -> PlainPoint {
    return made_plain(place_member(index, member));
}

@vertex
fn plain_twin_vertex(@builtin(vertex_index) index: u32, model: Member, @location(5) position: vec2f) -> PlainPoint {
    return made_plain(place_member(index, moved(model, position)));
}

@fragment
fn plain_fragment(point: PlainPoint) -> @location(0) vec4f {
    let uv = clamp(point.uv, point.bounds.xy, point.bounds.zw);
    return point.colour * textureSampleLevel(page, page_sampler, uv, 0.0);
}
