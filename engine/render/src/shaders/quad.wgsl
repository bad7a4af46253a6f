// Draws sprites, glyphs, shapes, billboards and patches, each as one instance of a four-vertex
// triangle strip. A patch is two triangles of a tessellated polygon.
//
// The output is premultiplied, so additive blending is just a colour with zero alpha and needs no
// pipeline or draw call of its own.

// The kinds of quad. Kind 0 is an image with linear filtering, and CRISP is sharp bilinear.
const NEAREST = 1u;
const CRISP = 2u;
const SHAPE = 3u;
const PATCH = 4u;
const PATCH_BIAS = 32768.0;

struct Camera {
    to_clip: mat4x4f,
    right: vec3f,
    pixels_per_unit: f32,
    down: vec3f,
    time: f32,
    // The screen pixel that a canvas's origin is on.
    origin: vec2f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(1) var page_sampler: sampler;

// A polygon patch uses the fields differently. The first two hold its four corners in screen
// pixels, `source` holds the polygon's bounding box, and `style.y` marks an anti-aliased edge.
struct Quad {
    @location(0) position_and_rotation: vec4f,
    // The top left and bottom right corners, relative to the position.
    @location(1) corners: vec4f,
    // An image's corners in texels, or a shape's rounding, stroke and blur in 1/8 pixels.
    @location(2) source: vec4u,
    @location(3) top_colour: vec4f,
    @location(4) bottom_colour: vec4f,
    // The kind, the blend towards white (flash), additive or not, and the transparency (0 to 255).
    @location(5) style: vec4u,
}

// No field is `flat`, because that would stop Mesa's software rasteriser from drawing an upright
// quad as one rectangle, which is far faster than two triangles.
struct Varyings {
    @builtin(position) pixel: vec4f,
    // An image's texel coordinates, or a shape's offset in pixels from its centre.
    @location(0) coords: vec2f,
    @location(1) colour: vec4f,
    // The minimum and maximum texel to sample, or a shape's half size, rounding and stroke.
    @location(2) bounds: vec4f,
    // The sharpness of edges on each axis, the flash, and whether it is a shape.
    @location(3) style: vec4f,
}

struct Corner {
    varyings: Varyings,
    position: vec3f,
}

fn patch_corner(index: u32, quad: Quad) -> vec2f {
    let pair = select(quad.position_and_rotation, quad.corners, (index & 2u) != 0u);
    return select(pair.xy, pair.zw, (index & 1u) != 0u);
}

// An unrotated corner stays exact, so that neighbouring tiles meet with no seam.
fn rotated(corner: vec2f, angle: f32) -> vec2f {
    return select(mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner, corner, angle == 0.0);
}

// Clamping to the centres of the edge texels has the effect of extruding the edge.
fn texel_bounds(source: vec4f) -> vec4f {
    return vec4f(min(source.xy, source.zw) + 0.5, max(source.xy, source.zw) - 0.5);
}

fn quad_corner(index: u32, quad: Quad) -> Corner {
    let far_side = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let source = vec4f(quad.source);
    let pixels = abs(quad.corners.zw - quad.corners.xy) * camera.pixels_per_unit;
    let kind = quad.style.x;
    var corner = select(quad.corners.xy, quad.corners.zw, far_side);

    var out: Varyings;
    if kind == SHAPE {
        let blur = max(source.z / 8.0, 1.0);
        corner += select(vec2f(-0.5), vec2f(0.5), far_side) * (blur + 1.0) / camera.pixels_per_unit;
        out.coords = corner * camera.pixels_per_unit;
        out.bounds = vec4f(pixels / 2.0, min(source.x / 8.0, min(pixels.x, pixels.y) / 2.0), source.y / 8.0);
        out.style = vec4f(vec2f(1.0 / blur), 0.0, 1.0);
    } else {
        var sharpness = vec2f(1.0);
        if kind == NEAREST {
            sharpness = vec2f(4096.0);
        } else if kind == CRISP {
            sharpness = max(pixels / abs(source.zw - source.xy), sharpness);
        }
        out.coords = select(source.xy, source.zw, far_side);
        out.bounds = texel_bounds(source);
        out.style = vec4f(sharpness, f32(quad.style.y) / 255.0, 0.0);
    }

    corner = rotated(corner, quad.position_and_rotation.w);
    var position = quad.position_and_rotation.xyz + camera.right * corner.x + camera.down * corner.y;
    var gradient = f32(far_side.y);
    if kind == PATCH {
        let pixel = patch_corner(index, quad);
        position = vec3f((pixel - camera.origin) / camera.pixels_per_unit, 0.0);
        gradient = saturate((pixel.y + PATCH_BIAS - source.y) / max(source.w - source.y, 1.0));
        // A patch is shaded as a shape two pixels wide, which is opaque 0.5 pixels from its centre
        // and transparent at 1.5. An anti-aliased edge spans that range.
        out.coords = vec2f(0.0, select(0.5, 1.5, far_side.y && quad.style.y != 0u));
        out.bounds = vec4f(1.0, 1.0, 0.0, 0.0);
        out.style = vec4f(1.0, 1.0, 0.0, 1.0);
    }
    out.pixel = camera.to_clip * vec4f(position, 1.0);
    var colour = mix(quad.top_colour, quad.bottom_colour, gradient);
    colour.a *= 1.0 - f32(quad.style.w) / 255.0;
    out.colour = vec4f(colour.rgb * colour.a, select(colour.a, 0.0, quad.style.z != 0u));
    return Corner(out, position);
}

@vertex
fn quad_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Varyings {
    return quad_corner(index, quad).varyings;
}

// The compact instance of `quads/sprite_batch.rs`.
struct SpriteInstance {
    @location(0) position_and_size: vec4f,
    @location(1) anchor_and_rotation: vec3f,
    @location(2) tint: vec4f,
    @location(3) source: vec4u,
    // The opacity and the flash (0 to 255), the kind, and twice the image's transparent margin plus
    // whether it is additive.
    @location(4) style: vec4u,
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, sprite: SpriteInstance) -> Varyings {
    return sprite_corner(index, sprite);
}

// The entry point for a batch of sprites that differ only in position.
@vertex
fn position_vertex(@builtin(vertex_index) index: u32, shared_fields: SpriteInstance, @location(5) position: vec2f) -> Varyings {
    return sprite_corner(index, with_position(shared_fields, position));
}

fn with_position(shared_fields: SpriteInstance, position: vec2f) -> SpriteInstance {
    var sprite = shared_fields;
    sprite.position_and_size = vec4f(position, shared_fields.position_and_size.zw);
    return sprite;
}

fn sprite_corner(index: u32, sprite: SpriteInstance) -> Varyings {
    let size = sprite.position_and_size.zw;
    let top_left = -size * sprite.anchor_and_rotation.xy;
    // The `min` tells the compiler that the kind is a filter, so it drops the code for the others.
    let style = vec4u(min(sprite.style.z, CRISP), sprite.style.y, sprite.style.w & 1u, 255u - sprite.style.x);
    let position_and_rotation = vec4f(sprite.position_and_size.xy, 0.0, sprite.anchor_and_rotation.z);
    return quad_corner(index, Quad(position_and_rotation, vec4f(top_left, top_left + size), sprite.source, sprite.tint, sprite.tint, style)).varyings;
}

fn shape_coverage(in: Varyings) -> f32 {
    let past_corner = abs(in.coords) - in.bounds.xy + in.bounds.z;
    let inside = in.bounds.z - length(max(past_corner, vec2f(0.0))) - min(max(past_corner.x, past_corner.y), 0.0);
    let edges = smoothstep(vec2f(-0.5), vec2f(0.5), vec2f(inside, inside - in.bounds.w) * in.style.x);
    return edges.x - select(0.0, edges.y, in.bounds.w > 0.0);
}

fn page_uv(in: Varyings) -> vec2f {
    // Sharpness narrows the blend between two texels towards the line where they meet.
    let between = in.coords - 0.499;
    let coords = floor(between) + 0.5 + saturate((fract(between) - 0.5) * in.style.xy + 0.5);
    return clamp(coords, in.bounds.xy, in.bounds.zw) / vec2f(textureDimensions(page));
}

fn texture_colour(in: Varyings) -> vec4f {
    let texel = textureSampleLevel(page, page_sampler, page_uv(in), 0.0);
    return mix(texel, vec4f(texel.a), in.style.z);
}

@fragment
fn quad_fragment(in: Varyings) -> @location(0) vec4f {
    if in.style.w > 0.0 {
        return in.colour * shape_coverage(in);
    }
    return in.colour * texture_colour(in);
}

// The cheaper shader, for draw calls that have only images with linear filtering and no flash. Its
// texture coordinates are normalised.
struct SimpleVaryings {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
    @location(2) bounds: vec4f,
}

fn simplify(in: Varyings) -> SimpleVaryings {
    let texel = 1.0 / vec2f(textureDimensions(page));
    return SimpleVaryings(in.pixel, in.coords * texel, in.colour, in.bounds * texel.xyxy);
}

@vertex
fn simple_quad_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> SimpleVaryings {
    return simplify(quad_corner(index, quad).varyings);
}

@vertex
fn simple_sprite_vertex(@builtin(vertex_index) index: u32, sprite: SpriteInstance) -> SimpleVaryings {
    return simplify(sprite_corner(index, sprite));
}

@vertex
fn simple_position_vertex(@builtin(vertex_index) index: u32, shared_fields: SpriteInstance, @location(5) position: vec2f) -> SimpleVaryings {
    return simplify(sprite_corner(index, with_position(shared_fields, position)));
}

@fragment
fn simple_fragment(in: SimpleVaryings) -> @location(0) vec4f {
    let uv = clamp(in.uv, in.bounds.xy, in.bounds.zw);
    return in.colour * textureSampleLevel(page, page_sampler, uv, 0.0);
}

// The same for a batch of rotated sprites. They cannot be drawn as upright rectangles anyway, so
// `flat` costs nothing, and it saves interpolating eight values.
struct RotatedVaryings {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(perspective) uv: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
    @location(2) @interpolate(flat, either) bounds: vec4f,
}

@vertex
fn rotated_sprite_vertex(@builtin(vertex_index) index: u32, sprite: SpriteInstance) -> RotatedVaryings {
    let source = vec4f(sprite.source);
    // The quad leaves out the transparent margin, but for the half texel that filtering blends into.
    let inset = max(f32(sprite.style.w >> 1u) - 0.5, 0.0) / max(abs(source.zw - source.xy), vec2f(1.0));
    let along = select(inset, 1.0 - inset, vec2((index & 1u) != 0u, (index & 2u) != 0u));
    let corner = (along - sprite.anchor_and_rotation.xy) * sprite.position_and_size.zw;
    let position = sprite.position_and_size.xy + rotated(corner, sprite.anchor_and_rotation.z);
    let alpha = sprite.tint.a * f32(sprite.style.x) / 255.0;
    let texel = 1.0 / vec2f(textureDimensions(page));
    return RotatedVaryings(
        camera.to_clip * vec4f(position, 0.0, 1.0),
        mix(source.xy, source.zw, along) * texel,
        vec4f(sprite.tint.rgb * alpha, select(alpha, 0.0, (sprite.style.w & 1u) != 0u)),
        texel_bounds(source) * texel.xyxy,
    );
}

@fragment
fn rotated_fragment(in: RotatedVaryings) -> @location(0) vec4f {
    return in.colour * textureSampleLevel(page, page_sampler, clamp(in.uv, in.bounds.xy, in.bounds.zw), 0.0);
}
