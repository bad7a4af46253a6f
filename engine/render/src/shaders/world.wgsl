// The backdrop, lit meshes, and their shadows.

struct Lamp {
    position_and_range: vec4f,
    light: vec4f,
}

struct Globals {
    view_projection: mat4x4f,
    to_shadow_map: mat4x4f,
    eye: vec3f,
    perspective: f32,
    forward: vec3f,
    vignette: f32,
    to_sun: vec3f,
    // In world units; 0 when there are no shadows.
    shadow_texel: f32,
    sun: vec3f,
    lamp_count: u32,
    sky: vec3f,
    fog_start: f32,
    ground: vec3f,
    fog_per_unit: f32,
    backdrop_top: vec4f,
    backdrop_bottom: vec4f,
    screen: vec2f,
    shadow_map_side: f32,
    time: f32,
    lamps: array<Lamp, 4>,
}

struct Material {
    colour: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    roughness: f32,
    uses_alpha: f32,
}

// A software adapter runs both sides of every branch, so what is not needed is left out whole.
override is_high_quality = true;
override is_lit = true;
override has_shadows = true;
override has_lamp = true;
override has_more_lamps = true;
override has_fog = true;
// Whether the picture was drawn to. WebGL2 cannot view such a texture as an sRGB one.
override picture_is_drawn = false;

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var postures: texture_2d<f32>;
@group(1) @binding(1) var shadow_map: texture_depth_2d;
@group(1) @binding(2) var shadow_sampler: sampler_comparison;
@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var picture: texture_2d<f32>;
@group(2) @binding(2) var picture_sampler: sampler;

// At low quality, light is simply the square of sRGB.
fn to_linear(srgb: vec4f) -> vec4f {
    if !is_high_quality {
        return vec4f(srgb.rgb * srgb.rgb, srgb.a);
    }
    let curved = pow((srgb.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, srgb.rgb / 12.92, srgb.rgb <= vec3f(0.04045)), srgb.a);
}

fn to_srgb(light: vec3f) -> vec3f {
    if !is_high_quality {
        return sqrt(saturate(light));
    }
    return true_srgb(light);
}

// Three square roots come within a quarter of a level of sRGB's power, at far less cost.
fn true_srgb(light: vec3f) -> vec3f {
    let clamped = saturate(light);
    let second = sqrt(clamped);
    let fourth = sqrt(second);
    let curved = 0.662002687 * second + 0.684122060 * fourth - 0.323583601 * sqrt(fourth) - 0.0225411470 * clamped;
    return select(curved, clamped * 12.92, clamped <= vec3f(0.0031308));
}

// A material's colours come as true amounts of light.
fn from_material(light: vec4f) -> vec4f {
    return select(to_linear(vec4f(true_srgb(light.rgb), light.a)), light, is_high_quality);
}

// How much brightness is left at a place, which runs from 0 to 1 across the screen and down it.
fn vignetted(place: vec2f, vignette: f32) -> f32 {
    return 1.0 - vignette * 2.0 * dot(place - 0.5, place - 0.5);
}

fn backdrop_at(pixel: vec2f) -> vec3f {
    let place = pixel / globals.screen;
    return mix(globals.backdrop_top.rgb, globals.backdrop_bottom.rgb, place.y) * vignetted(place, globals.vignette);
}

struct Backdrop {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec4f,
    @location(1) place: vec2f,
    @location(2) vignette: f32,
}

// One triangle that covers the screen, as far away as can be.
@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let place = corner * vec2f(0.5, -0.5) + 0.5;
    let colour = mix(globals.backdrop_top, globals.backdrop_bottom, place.y);
    return Backdrop(vec4f(corner, 1.0, 1.0), colour, place, globals.vignette);
}

@fragment
fn backdrop_fragment(backdrop: Backdrop) -> @location(0) vec4f {
    // Noise of under half a level hides the bands in a gradient and leaves a flat colour exact.
    let noise = fract(52.9829 * fract(dot(backdrop.pixel.xy, vec2f(0.06711, 0.00584)))) - 0.5;
    let colour = backdrop.colour.rgb * vignetted(backdrop.place, backdrop.vignette) + noise * 0.8 / 255.0;
    return vec4f(colour, 1.0) * backdrop.colour.a;
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
}

struct Instance {
    @location(4) x_axis: vec3f,
    @location(5) y_axis: vec3f,
    @location(6) z_axis: vec3f,
    @location(7) origin: vec3f,
    @location(8) tint: vec4f,
    @location(9) glow: vec4f,
    @location(10) uv_offset: vec2f,
    // Its first texel in `postures`.
    @location(11) posture: u32,
}

// What moves a vertex of a posed part. The numbers are texels, counted from the copy's posture.
struct Binding {
    @location(12) joints: vec4u,
    @location(13) weights: vec4f,
    // 0 if no morph target moves it.
    @location(14) offset: u32,
}

fn posture_texel(at: u32) -> vec4f {
    let width = textureDimensions(postures).x;
    return textureLoad(postures, vec2u(at % width, at / width), 0);
}

// A joint's matrix is stored as its three rows.
fn joint_rows(at: u32) -> mat3x4f {
    return mat3x4f(posture_texel(at), posture_texel(at + 1u), posture_texel(at + 2u));
}

// The cofactor matrix turns normals rightly under uneven scales, but flips them in a mirror.
fn turn_normal(axes: mat3x3f, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return normalize(cofactors * normal) * select(1.0, -1.0, dot(cofactors[0], axes[0]) < 0.0);
}

fn pose(bound: Vertex, binding: Binding, posture: u32) -> Vertex {
    var vertex = bound;
    if binding.offset != 0u {
        vertex.position += posture_texel(posture + binding.offset).xyz;
        vertex.normal += posture_texel(posture + binding.offset + 1u).xyz;
    }
    let joints = binding.joints + posture;
    let rows = joint_rows(joints.x) * binding.weights.x + joint_rows(joints.y) * binding.weights.y
        + joint_rows(joints.z) * binding.weights.z + joint_rows(joints.w) * binding.weights.w;
    vertex.position = vec4f(vertex.position, 1.0) * rows;
    vertex.normal = turn_normal(transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz)), vertex.normal);
    return vertex;
}

fn place(position: vec3f, instance: Instance) -> vec3f {
    return mat3x3f(instance.x_axis, instance.y_axis, instance.z_axis) * position + instance.origin;
}

@vertex
fn shadow_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return globals.to_shadow_map * vec4f(place(vertex.position, instance), 1.0);
}

@vertex
fn posed_shadow_vertex(vertex: Vertex, instance: Instance, binding: Binding) -> @builtin(position) vec4f {
    return globals.to_shadow_map * vec4f(place(pose(vertex, binding, instance.posture).position, instance), 1.0);
}

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat, either) glow: vec3f,
    @location(5) in_shadow_map: vec3f,
    // How tight the highlight is, and how bright.
    @location(6) @interpolate(flat, either) sheen: vec2f,
}

@vertex
fn mesh_vertex(vertex: Vertex, instance: Instance) -> Surface {
    return surface_at(vertex, instance);
}

@vertex
fn posed_vertex(vertex: Vertex, instance: Instance, binding: Binding) -> Surface {
    return surface_at(pose(vertex, binding, instance.posture), instance);
}

// Of a small model, which was put in its place before it came here.
struct Placed {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec4f,
    @location(3) glow: vec4f,
    @location(4) roughness: f32,
}

@vertex
fn placed_vertex(vertex: Placed) -> Surface {
    return placed_surface(vertex);
}

fn placed_surface(vertex: Placed) -> Surface {
    var out = bare_surface(vertex.position, normalize(vertex.normal), vertex.roughness);
    out.colour = to_linear(vertex.colour);
    out.glow = to_linear(vertex.glow).rgb;
    return out;
}

fn surface_at(vertex: Vertex, instance: Instance) -> Surface {
    let normal = turn_normal(mat3x3f(instance.x_axis, instance.y_axis, instance.z_axis), vertex.normal);
    let glow = to_linear(instance.glow);
    var out = bare_surface(place(vertex.position, instance), normal, material.roughness);
    out.uv = vertex.uv + instance.uv_offset;
    out.colour = from_material(material.colour) * to_linear(vertex.colour) * to_linear(instance.tint);
    out.glow = from_material(vec4f(material.emissive, 1.0)).rgb + glow.rgb * glow.a;
    return out;
}

fn bare_surface(position: vec3f, normal: vec3f, roughness: f32) -> Surface {
    let smoothness = 1.0 - saturate(roughness);
    var out: Surface;
    out.position = position;
    out.pixel = globals.view_projection * vec4f(position, 1.0);
    out.normal = normal;
    out.sheen = vec2f(exp2(2.0 + 5.5 * smoothness), smoothness * smoothness);
    // Lifting the point towards the light keeps a surface from shadowing itself.
    let lift = out.normal * sign(dot(out.normal, globals.to_sun)) * globals.shadow_texel * 1.6;
    let from_sun = (globals.to_shadow_map * vec4f(out.position + lift, 1.0)).xyz;
    out.in_shadow_map = vec3f(from_sun.xy * vec2f(0.5, -0.5) + 0.5, from_sun.z);
    return out;
}

// A 3 x 3 tent filter over the shadow map, read in four filtered taps.
fn soft_sunlight(at: vec3f) -> f32 {
    let texel = at.xy * globals.shadow_map_side + 0.5;
    let within = fract(texel);
    let near_weight = 3.0 - 2.0 * within;
    let far_weight = 1.0 + 2.0 * within;
    let near = (floor(texel) - 1.5 + (2.0 - within) / near_weight) / globals.shadow_map_side;
    let far = (floor(texel) + 0.5 + within / far_weight) / globals.shadow_map_side;
    let lit = near_weight.x * near_weight.y * textureSampleCompareLevel(shadow_map, shadow_sampler, near, at.z)
        + far_weight.x * near_weight.y * textureSampleCompareLevel(shadow_map, shadow_sampler, vec2f(far.x, near.y), at.z)
        + near_weight.x * far_weight.y * textureSampleCompareLevel(shadow_map, shadow_sampler, vec2f(near.x, far.y), at.z)
        + far_weight.x * far_weight.y * textureSampleCompareLevel(shadow_map, shadow_sampler, far, at.z);
    return lit / 16.0;
}

// The share of the sun that reaches a point.
fn sunlight(at: vec3f) -> f32 {
    var lit: f32;
    if is_high_quality {
        lit = soft_sunlight(at);
    } else {
        lit = textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy, at.z);
    }
    // Shadows fade out at the edge of the map instead of ending in a line.
    let edge = abs(at - 0.5);
    return mix(lit, 1.0, saturate((max(edge.x, max(edge.y, edge.z)) - 0.47) / 0.03));
}

// Diffuse light and a Blinn-Phong highlight, with Schlick's cheaper stand-in for the power.
fn reflected(albedo: vec3f, sheen: vec2f, normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f {
    if !is_high_quality {
        return albedo * saturate(dot(normal, to_light));
    }
    let aligned = saturate(dot(normal, normalize(to_eye + to_light)));
    let highlight = aligned / (sheen.x * (1.0 - aligned) + aligned);
    return (albedo + sheen.y * highlight * highlight) * saturate(dot(normal, to_light));
}

fn lamplight(lamp: Lamp, surface: Surface, albedo: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    let to_lamp = lamp.position_and_range.xyz - surface.position;
    let distance = max(length(to_lamp), 0.001);
    let reach = saturate(1.0 - distance / lamp.position_and_range.w);
    return lamp.light.rgb * reach * reach * reflected(albedo, surface.sheen, normal, to_eye, to_lamp / distance);
}

fn texel_at(uv: vec2f) -> vec4f {
    let texel = textureSample(picture, picture_sampler, uv);
    if picture_is_drawn {
        let light = to_linear(vec4f(texel.rgb / max(texel.a, 0.001), texel.a));
        return vec4f(light.rgb * light.a, light.a);
    }
    // At low quality it is decoded once here, and not by the sampler for each texel.
    if !is_high_quality {
        return to_linear(texel);
    }
    return texel;
}

// In linear light, with straight alpha. Textures whose alpha counts are premultiplied, so that filtering leaves no fringe.
fn straight_texel_at(uv: vec2f) -> vec4f {
    let texel = texel_at(uv);
    let coverage = mix(1.0, texel.a, material.uses_alpha);
    return vec4f(texel.rgb / max(coverage, 0.001), coverage);
}

fn ambient_light(normal: vec3f) -> vec3f {
    return mix(globals.ground, globals.sky, normal.y * 0.5 + 0.5);
}

// Under 0 short of the fog, and over 1 where it hides everything.
fn fog_at(position: vec3f) -> f32 {
    return (dot(position - globals.eye, globals.forward) - globals.fog_start) * globals.fog_per_unit;
}

fn direction_to_eye(position: vec3f) -> vec3f {
    return -normalize(mix(globals.forward, position - globals.eye, globals.perspective));
}

fn shade(surface: Surface, front: bool, texel: vec4f) -> vec4f {
    return vec4f(light_up(surface, front, surface.colour.rgb * texel.rgb), surface.colour.a * texel.a);
}

fn light_up(surface: Surface, front: bool, albedo: vec3f) -> vec3f {
    let normal = normalize(surface.normal) * select(-1.0, 1.0, front);
    let to_eye = direction_to_eye(surface.position);

    var light = albedo * ambient_light(normal);
    var sun = globals.sun;
    if has_shadows {
        sun *= sunlight(surface.in_shadow_map);
    }
    light += sun * reflected(albedo, surface.sheen, normal, to_eye, globals.to_sun);
    // A software adapter fetches a lamp once for each pixel, unless its index is a constant.
    if has_lamp {
        light += lamplight(globals.lamps[0], surface, albedo, normal, to_eye);
    }
    if has_more_lamps {
        for (var index = 1u; index < globals.lamp_count; index++) {
            light += lamplight(globals.lamps[index], surface, albedo, normal, to_eye);
        }
    }

    var colour = to_srgb(select(albedo, light, is_lit) + surface.glow);
    if has_fog {
        colour = mix(colour, backdrop_at(surface.pixel.xy), saturate(fog_at(surface.position)));
    }
    return colour;
}

// The cheapest surface: opaque, with no texture.
@fragment
fn plain_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(light_up(surface, front, surface.colour.rgb), 1.0);
}

@fragment
fn textured_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(shade(surface, front, texel_at(surface.uv)).rgb, 1.0);
}

// Apart from the others because `discard` turns off the early depth test.
@fragment
fn cut_out_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let colour = shade(surface, front, straight_texel_at(surface.uv));
    if colour.a < material.alpha_cutoff {
        discard;
    }
    return vec4f(colour.rgb, 1.0);
}

@fragment
fn blended_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let colour = shade(surface, front, straight_texel_at(surface.uv));
    return vec4f(colour.rgb * colour.a, colour.a);
}
