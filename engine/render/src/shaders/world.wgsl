// Draws lit meshes and their shadows. It is compiled with backdrop.wgsl and lights.wgsl.

struct Globals {
    view_projection: mat4x4f,
    to_shadow_map: mat4x4f,
    eye: vec3f,
    perspective: f32,
    forward: vec3f,
    vignette: f32,
    to_sun: vec3f,
    // The width of a shadow map texel in world units, or 0 when there are no shadows.
    shadow_texel: f32,
    sun: vec3f,
    // It is above 1 when the world is drawn smaller than the screen.
    screen_pixels_per_pixel: f32,
    sky: vec3f,
    fog_start: f32,
    ground: vec3f,
    fog_per_unit: f32,
    backdrop_top: vec4f,
    backdrop_bottom: vec4f,
    screen: vec2f,
    shadow_map_size: f32,
    time: f32,
    // The cosine and sine of the environment's rotation, and its strength.
    environment: vec4f,
    cascade_texels: vec4f,
    cascades: array<mat4x4f, 4>,
    // A bit for each lamp that reaches each of the screen's 32 columns, and then its 32 rows.
    lamp_masks: array<vec4u, 16>,
    lamps: array<Lamp, 32>,
}

struct Material {
    colour: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    roughness: f32,
    uses_alpha: f32,
}

// A software adapter runs both sides of every branch, so unused features are compiled out.
override is_high_quality = true;
override is_hdr = true;
override is_lit = true;
override has_fog = true;
// A render target is decoded in the shader, because WebGL2 cannot view it as an sRGB texture.
override texture_is_render_target = false;

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var skinning: texture_2d<f32>;
@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var base_texture: texture_2d<f32>;
@group(2) @binding(2) var base_sampler: sampler;

const MAX_LIGHT = 10000.0;

// At low quality, linear light is approximated as the square of sRGB.
fn to_linear(srgb: vec4f) -> vec4f {
    if !is_high_quality {
        return vec4f(srgb.rgb * srgb.rgb, srgb.a);
    }
    let curved = pow((srgb.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, srgb.rgb / 12.92, srgb.rgb <= vec3f(0.04045)), srgb.a);
}

fn to_srgb(light: vec3f) -> vec3f {
    let clamped = clamp(light, vec3f(), vec3f(select(1.0, MAX_LIGHT, is_hdr)));
    if !is_high_quality {
        return sqrt(clamped);
    }
    if is_hdr {
        return select(1.055 * pow(clamped, vec3f(1.0 / 2.4)) - 0.055, clamped * 12.92, clamped <= vec3f(0.0031308));
    }
    return accurate_srgb(light);
}

// Three square roots approximate the sRGB curve to a quarter of an 8-bit step, faster than `pow`.
fn accurate_srgb(light: vec3f) -> vec3f {
    let clamped = saturate(light);
    let second = sqrt(clamped);
    let fourth = sqrt(second);
    let curved = 0.662002687 * second + 0.684122060 * fourth - 0.323583601 * sqrt(fourth) - 0.0225411470 * clamped;
    return select(curved, clamped * 12.92, clamped <= vec3f(0.0031308));
}

// A material's colours arrive in exact linear light, so low quality converts them to its own curve.
fn material_colour(light: vec4f) -> vec4f {
    let excess = vec4f(max(light.rgb - 1.0, vec3f()), 0.0);
    return select(to_linear(vec4f(accurate_srgb(light.rgb), light.a)) + excess, light, is_high_quality);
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
    // Its first texel in `skinning`.
    @location(11) skin_start: u32,
}

// A vertex's skinning data. `joints` and `offset` count texels from the instance's `skin_start`.
struct SkinAttributes {
    @location(12) joints: vec4u,
    @location(13) weights: vec4f,
    // This is 0 if no morph target moves the vertex.
    @location(14) offset: u32,
}

fn skinning_texel(index: u32) -> vec4f {
    let width = textureDimensions(skinning).x;
    return textureLoad(skinning, vec2u(index % width, index / width), 0);
}

// A joint's matrix is stored as its three rows.
fn joint_rows(first: u32) -> mat3x4f {
    return mat3x4f(skinning_texel(first), skinning_texel(first + 1u), skinning_texel(first + 2u));
}

// The cofactor matrix transforms normals correctly under non-uniform scale, but a mirroring
// transform flips them, which the sign of the determinant undoes.
fn transform_normal(axes: mat3x3f, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return normalize(cofactors * normal) * select(1.0, -1.0, dot(cofactors[0], axes[0]) < 0.0);
}

// The weighted sum of a vertex's joint matrices.
fn skin_rows(skin: SkinAttributes, skin_start: u32) -> mat3x4f {
    let joints = skin.joints + skin_start;
    return joint_rows(joints.x) * skin.weights.x + joint_rows(joints.y) * skin.weights.y
        + joint_rows(joints.z) * skin.weights.z + joint_rows(joints.w) * skin.weights.w;
}

fn axes_of(rows: mat3x4f) -> mat3x3f {
    return transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz));
}

fn apply_skin(bind_pose: Vertex, skin: SkinAttributes, skin_start: u32) -> Vertex {
    var vertex = bind_pose;
    if skin.offset != 0u {
        vertex.position += skinning_texel(skin_start + skin.offset).xyz;
        vertex.normal += skinning_texel(skin_start + skin.offset + 1u).xyz;
    }
    let rows = skin_rows(skin, skin_start);
    vertex.position = vec4f(vertex.position, 1.0) * rows;
    vertex.normal = transform_normal(axes_of(rows), vertex.normal);
    return vertex;
}

fn instance_axes(instance: Instance) -> mat3x3f {
    return mat3x3f(instance.x_axis, instance.y_axis, instance.z_axis);
}

fn to_world(position: vec3f, instance: Instance) -> vec3f {
    return instance_axes(instance) * position + instance.origin;
}

@vertex
fn shadow_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return globals.to_shadow_map * vec4f(to_world(vertex.position, instance), 1.0);
}

@vertex
fn skinned_shadow_vertex(vertex: Vertex, instance: Instance, skin: SkinAttributes) -> @builtin(position) vec4f {
    return globals.to_shadow_map * vec4f(to_world(apply_skin(vertex, skin, instance.skin_start).position, instance), 1.0);
}

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat, either) glow: vec3f,
    @location(5) in_shadow_map: vec3f,
    // The specular exponent and strength.
    @location(6) @interpolate(flat, either) specular: vec2f,
}

@vertex
fn mesh_vertex(vertex: Vertex, instance: Instance) -> Surface {
    return mesh_surface(vertex, instance);
}

@vertex
fn skinned_vertex(vertex: Vertex, instance: Instance, skin: SkinAttributes) -> Surface {
    return mesh_surface(apply_skin(vertex, skin, instance.skin_start), instance);
}

// A vertex of the dynamic batch, which the CPU has already transformed to world space.
struct BatchedVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec4f,
    @location(3) glow: vec4f,
    @location(4) roughness: f32,
}

@vertex
fn batched_vertex(vertex: BatchedVertex) -> Surface {
    return batched_surface(vertex);
}

fn batched_surface(vertex: BatchedVertex) -> Surface {
    var out = base_surface(vertex.position, normalize(vertex.normal), vertex.roughness);
    out.colour = to_linear(vertex.colour);
    out.glow = to_linear(vertex.glow).rgb;
    return out;
}

fn mesh_surface(vertex: Vertex, instance: Instance) -> Surface {
    let normal = transform_normal(instance_axes(instance), vertex.normal);
    let glow = to_linear(instance.glow);
    var out = base_surface(to_world(vertex.position, instance), normal, material.roughness);
    out.uv = vertex.uv + instance.uv_offset;
    out.colour = material_colour(material.colour) * to_linear(vertex.colour) * to_linear(instance.tint);
    out.glow = material_colour(vec4f(material.emissive, 1.0)).rgb + glow.rgb * glow.a;
    return out;
}

fn base_surface(position: vec3f, normal: vec3f, roughness: f32) -> Surface {
    let smoothness = 1.0 - saturate(roughness);
    var out: Surface;
    out.position = position;
    out.pixel = globals.view_projection * vec4f(position, 1.0);
    out.normal = normal;
    out.specular = vec2f(exp2(2.0 + 5.5 * smoothness), smoothness * smoothness);
    out.in_shadow_map = shadow_coords(globals.to_shadow_map, globals.shadow_texel, position, normal);
    return out;
}

// Diffuse light and a Blinn-Phong highlight, with Schlick's cheaper approximation of `pow`.
fn direct_light(albedo: vec3f, specular: vec2f, normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f {
    if !is_high_quality {
        return albedo * saturate(dot(normal, to_light));
    }
    let n_dot_h = saturate(dot(normal, normalize(to_eye + to_light)));
    let highlight = n_dot_h / (specular.x * (1.0 - n_dot_h) + n_dot_h);
    return (albedo + specular.y * highlight * highlight) * saturate(dot(normal, to_light));
}

fn point_light(lamp: Lamp, surface: Surface, albedo: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    let incoming = light_from(lamp, surface.position);
    return incoming.light * direct_light(albedo, surface.specular, normal, to_eye, incoming.direction);
}

fn texel_at(uv: vec2f) -> vec4f {
    let texel = textureSample(base_texture, base_sampler, uv);
    if texture_is_render_target {
        let light = to_linear(vec4f(texel.rgb / max(texel.a, 0.001), texel.a));
        return vec4f(light.rgb * light.a, light.a);
    }
    // At low quality it is decoded once here, and not by the sampler for each texel.
    if !is_high_quality {
        return to_linear(texel);
    }
    return texel;
}

// Samples in linear light and returns straight alpha. Textures whose alpha is used are stored
// premultiplied, so that filtering leaves no fringe.
fn straight_texel_at(uv: vec2f) -> vec4f {
    let texel = texel_at(uv);
    let coverage = mix(1.0, texel.a, material.uses_alpha);
    return vec4f(texel.rgb / max(coverage, 0.001), coverage);
}

// The amount of fog, unclamped: below 0 before it starts, and above 1 past its end.
fn fog_at(position: vec3f) -> f32 {
    return (dot(position - globals.eye, globals.forward) - globals.fog_start) * globals.fog_per_unit;
}

fn direction_to_eye(position: vec3f) -> vec3f {
    return -normalize(mix(globals.forward, position - globals.eye, globals.perspective));
}

fn shade(surface: Surface, front: bool, texel: vec4f) -> vec4f {
    return vec4f(lit_colour(surface, front, surface.colour.rgb * texel.rgb), surface.colour.a * texel.a);
}

fn lit_colour(surface: Surface, front: bool, albedo: vec3f) -> vec3f {
    let normal = normalize(surface.normal) * select(-1.0, 1.0, front);
    let to_eye = direction_to_eye(surface.position);

    var light = albedo * ambient_light(normal);
    light += sunlight_at(surface) * direct_light(albedo, surface.specular, normal, to_eye, globals.to_sun);
    // The first lamp is outside the loop, as a software adapter is faster with a constant index.
    if has_lamp {
        light += point_light(globals.lamps[0], surface, albedo, normal, to_eye);
    }
    if has_more_lamps {
        var lamps = more_lamps_at(surface.pixel.xy);
        while lamps != 0u {
            light += point_light(take_lamp(&lamps), surface, albedo, normal, to_eye);
        }
    }

    return output_colour(surface, select(albedo, light, is_lit));
}

// Adds the glow to the reflected light, and converts it to the colour on the screen.
fn output_colour(surface: Surface, light: vec3f) -> vec3f {
    var colour = to_srgb(light + surface.glow);
    if has_fog && (!is_high_quality || globals.fog_per_unit > 0.0) {
        colour = mix(colour, backdrop_at(surface.pixel.xy), saturate(fog_at(surface.position)));
    }
    return colour;
}

@fragment
fn untextured_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(lit_colour(surface, front, surface.colour.rgb), 1.0);
}

@fragment
fn textured_fragment(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(shade(surface, front, texel_at(surface.uv)).rgb, 1.0);
}

// This has its own entry point because `discard` turns off the early depth test.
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
