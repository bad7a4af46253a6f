// Appended to world.wgsl to draw materials that have maps or metalness, with glTF's
// metallic-roughness model. `sample_maps` describes the surface at a pixel, `reflect_light` and
// `reflect_environment` give its response to each kind of light, and `pbr_shade` adds them up.

struct Mapping {
    axes: vec4f,
    offset: vec2f,
    uses_second_set: f32,
    padding: f32,
}

struct Pbr {
    emissive: vec3f,
    emissive_strength: f32,
    metalness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    padding: f32,
    normal: Mapping,
    metallic_roughness: Mapping,
    occlusion: Mapping,
    emission: Mapping,
}

override has_normal_map = true;
override has_metallic_roughness_map = true;
override has_occlusion_map = true;
override has_emissive_map = true;

@group(2) @binding(3) var<uniform> pbr: Pbr;
@group(2) @binding(4) var normal_map: texture_2d<f32>;
@group(2) @binding(5) var normal_sampler: sampler;
@group(2) @binding(6) var metallic_roughness_map: texture_2d<f32>;
@group(2) @binding(7) var metallic_roughness_sampler: sampler;
@group(2) @binding(8) var occlusion_map: texture_2d<f32>;
@group(2) @binding(9) var occlusion_sampler: sampler;
@group(2) @binding(10) var emissive_map: texture_2d<f32>;
@group(2) @binding(11) var emissive_sampler: sampler;

// The fraction of light that a non-metal reflects head on.
const DIELECTRIC_REFLECTANCE = 0.04;
// Lights have no size, so a smoother surface would have a highlight too small to see.
const MIN_ROUGHNESS = 0.08;

// A `Surface` with a tangent and the second texture coordinates.
struct PbrSurface {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat, either) glow: vec3f,
    @location(5) in_shadow_map: vec3f,
    // This is zero if the mesh has no tangents.
    @location(6) tangent: vec4f,
    @location(7) second_uv: vec2f,
}

fn without_pbr(in: PbrSurface) -> Surface {
    return Surface(in.pixel, in.position, in.normal, in.uv, in.colour, in.glow, in.in_shadow_map, vec2f());
}

fn normalize_or_zero(vector: vec3f) -> vec3f {
    // Dividing by the largest component first keeps the square of a tiny vector from underflowing.
    let scaled = vector / max(max(abs(vector.x), abs(vector.y)), max(abs(vector.z), 1e-30));
    return scaled * inverseSqrt(max(dot(scaled, scaled), 1e-12));
}

// `axes` takes the mesh's tangents to world space. `packed` is a `PbrAttributes`.
fn with_pbr(surface: Surface, axes: mat3x3f, packed: vec4u) -> PbrSurface {
    let tangent = vec4f(unpack2x16snorm(packed.z), unpack2x16snorm(packed.w));
    let handedness = tangent.w * select(1.0, -1.0, dot(cross(axes[0], axes[1]), axes[2]) < 0.0);
    return PbrSurface(
        surface.pixel, surface.position, surface.normal, surface.uv, surface.colour, surface.glow, surface.in_shadow_map,
        vec4f(normalize_or_zero(axes * tangent.xyz), handedness),
        bitcast<vec2f>(packed.xy),
    );
}

@vertex
fn pbr_mesh_vertex(vertex: Vertex, instance: Instance, @location(15) packed: vec4u) -> PbrSurface {
    return with_pbr(mesh_surface(vertex, instance), instance_axes(instance), packed);
}

@vertex
fn pbr_skinned_vertex(vertex: Vertex, instance: Instance, skin: SkinAttributes, @location(15) packed: vec4u) -> PbrSurface {
    let surface = mesh_surface(apply_skin(vertex, skin, instance.skin_start), instance);
    let axes = instance_axes(instance) * axes_of(skin_rows(skin, instance.skin_start));
    return with_pbr(surface, axes, packed);
}

// What a material's factors and maps give at one pixel, apart from the base colour.
struct MapSample {
    normal: vec3f,
    metalness: f32,
    roughness: f32,
    occlusion: f32,
    emissive: vec3f,
}

fn map_uv(in: PbrSurface, mapping: Mapping) -> vec2f {
    let uv = select(in.uv, in.second_uv, mapping.uses_second_set > 0.5);
    return mapping.axes.xy * uv.x + mapping.axes.zw * uv.y + mapping.offset;
}

// The directions that are right and up in the normal map, and the normal. Without a tangent from
// the mesh, they come from how the position and `uv` change between neighbouring pixels.
fn tangent_frame(in: PbrSurface, normal: vec3f, uv: vec2f) -> mat3x3f {
    let position_dx = dpdx(in.position);
    let position_dy = dpdy(in.position);
    let uv_dx = dpdx(uv);
    let uv_dy = dpdy(uv);
    let orientation = sign(uv_dx.x * uv_dy.y - uv_dy.x * uv_dx.y);
    let along_u = normalize_or_zero(position_dx * uv_dy.y - position_dy * uv_dx.y) * orientation;
    let along_v = normalize_or_zero(position_dy * uv_dx.x - position_dx * uv_dy.x) * orientation;
    let derived = vec4f(along_u, -dot(cross(normal, along_u), along_v));

    let given = select(derived, in.tangent, dot(in.tangent.xyz, in.tangent.xyz) > 0.01);
    let tangent = normalize_or_zero(given.xyz - normal * dot(normal, given.xyz));
    return mat3x3f(tangent, cross(normal, tangent) * sign(given.w), normal);
}

fn sample_maps(in: PbrSurface, front: bool) -> MapSample {
    var out = MapSample(normalize(in.normal), pbr.metalness, material.roughness, 1.0, vec3f());
    if has_normal_map {
        let uv = map_uv(in, pbr.normal);
        let texel = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
        // A two-channel map, such as BC5, has no blue, so Z follows from the normal's unit length.
        let z = select(texel.z, sqrt(saturate(1.0 - dot(texel.xy, texel.xy))), texel.z < -0.99);
        // A normal never points into the surface, and this also keeps its length above zero.
        let local = vec3f(texel.xy * pbr.normal_scale, max(z, 0.001));
        out.normal = normalize(tangent_frame(in, out.normal, uv) * local);
    }
    out.normal *= select(-1.0, 1.0, front);
    if has_metallic_roughness_map {
        let texel = textureSample(metallic_roughness_map, metallic_roughness_sampler, map_uv(in, pbr.metallic_roughness));
        out.roughness *= texel.g;
        out.metalness *= texel.b;
    }
    if has_occlusion_map {
        let texel = textureSample(occlusion_map, occlusion_sampler, map_uv(in, pbr.occlusion));
        out.occlusion = mix(1.0, texel.r, pbr.occlusion_strength);
    }
    if has_emissive_map {
        let texel = textureSample(emissive_map, emissive_sampler, map_uv(in, pbr.emission));
        let light = select(to_linear(texel), texel, is_high_quality).rgb;
        out.emissive = light * material_colour(vec4f(pbr.emissive, 1.0)).rgb * pbr.emissive_strength;
    }
    return out;
}

// Everything that decides how a point reflects light towards the camera.
struct Brdf {
    normal: vec3f,
    to_eye: vec3f,
    n_dot_v: f32,
    diffuse: vec3f,
    // The specular reflectance head on, usually written F0.
    reflectance: vec3f,
    roughness: f32,
    // The fraction of even light that one bounce reflects is `reflectance` times x, plus y.
    split_sum: vec2f,
}

// Karis's fit of the split sum's table.
fn split_sum(n_dot_v: f32, roughness: f32) -> vec2f {
    let fit = roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let grazing = min(fit.x * fit.x, exp2(-9.28 * n_dot_v)) * fit.x + fit.y;
    return vec2f(-1.04, 1.04) * grazing + fit.zw;
}

// The fraction of a light that reaches the camera, by GGX, Smith's height-correlated visibility and
// Schlick's Fresnel term. A light of 1 makes a white surface white, so the BRDF's 1 / pi cancels.
fn reflect_light(brdf: Brdf, to_light: vec3f) -> vec3f {
    let halfway = normalize_or_zero(brdf.to_eye + to_light);
    let n_dot_l = saturate(dot(brdf.normal, to_light));
    let n_dot_h = saturate(dot(brdf.normal, halfway));
    let alpha = brdf.roughness * brdf.roughness;
    let alpha_squared = alpha * alpha;
    let spread = n_dot_h * n_dot_h * (alpha_squared - 1.0) + 1.0;
    let distribution = alpha_squared / (spread * spread);
    let masking = n_dot_l * sqrt(mix(brdf.n_dot_v * brdf.n_dot_v, 1.0, alpha_squared))
        + brdf.n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha_squared));
    let grazing = 1.0 - saturate(dot(brdf.to_eye, halfway));
    let fresnel_weight = grazing * grazing * grazing * grazing * grazing;
    let diffuse = brdf.diffuse * (1.0 - mix(DIELECTRIC_REFLECTANCE, 1.0, fresnel_weight));
    let specular = mix(brdf.reflectance, vec3f(1.0), fresnel_weight) * (distribution * 0.5 / masking);
    // This adds back the light that bounces more than once between a rough surface's facets.
    let more_bounces = 1.0 + brdf.reflectance * (1.0 / (brdf.split_sum.x + brdf.split_sum.y) - 1.0);
    return (diffuse + specular * more_bounces) * n_dot_l;
}

// The light from one direction, blurred by a roughness. The horizon between the ground and the sky
// is sharp in a mirror, and widens until this equals `ambient_light`.
fn environment_light(direction: vec3f, roughness: f32) -> vec3f {
    let horizon_width = mix(0.02, 1.0, roughness);
    return mix(globals.ground, globals.sky, saturate(direction.y / horizon_width * 0.5 + 0.5));
}

// Further bounces are added as Fdez-Agüera describes, so that rough metal is not too dark.
fn reflect_panorama(brdf: Brdf, direction: vec3f) -> vec3f {
    let once = brdf.reflectance * brdf.split_sum.x + brdf.split_sum.y;
    let lost = 1.0 - brdf.split_sum.x - brdf.split_sum.y;
    let mean_fresnel = mix(brdf.reflectance, vec3f(1.0), 1.0 / 21.0);
    let again = once * mean_fresnel * lost / (1.0 - mean_fresnel * lost);
    let diffuse = again + brdf.diffuse * (1.0 - once - again);
    return once * panorama_light(direction, brdf.roughness) + diffuse * panorama_light(brdf.normal, 1.0);
}

fn reflect_environment(brdf: Brdf) -> vec3f {
    // A rough surface reflects from nearer its normal, and brightens less at grazing angles.
    let mirrored = reflect(-brdf.to_eye, brdf.normal);
    let alpha = brdf.roughness * brdf.roughness;
    let direction = normalize_or_zero(mix(mirrored, brdf.normal, alpha * alpha));
    if has_panorama {
        return reflect_panorama(brdf, direction);
    }
    let at_grazing = max(vec3f(1.0 - brdf.roughness), brdf.reflectance);
    let fresnel = mix(brdf.reflectance, at_grazing, pow(1.0 - min(brdf.n_dot_v, 0.999), 5.0));
    return brdf.diffuse * (1.0 - fresnel) * ambient_light(brdf.normal) + fresnel * environment_light(direction, brdf.roughness);
}

fn reflect_point_light(brdf: Brdf, lamp: Lamp, position: vec3f) -> vec3f {
    let incoming = light_from(lamp, position);
    return incoming.light * reflect_light(brdf, incoming.direction);
}

fn pbr_shade(surface: Surface, maps: MapSample, texel: vec4f) -> vec4f {
    let base_colour = surface.colour * texel;
    let metalness = saturate(maps.metalness);
    let to_eye = direction_to_eye(surface.position);
    let n_dot_v = clamp(dot(maps.normal, to_eye), 0.001, 1.0);
    let roughness = clamp(maps.roughness, MIN_ROUGHNESS, 1.0);
    let brdf = Brdf(
        maps.normal,
        to_eye,
        n_dot_v,
        base_colour.rgb * (1.0 - metalness),
        mix(vec3f(DIELECTRIC_REFLECTANCE), base_colour.rgb, metalness),
        roughness,
        split_sum(n_dot_v, roughness),
    );

    // glTF's occlusion applies only to indirect light.
    var light = reflect_environment(brdf) * maps.occlusion;
    light += sunlight_at(surface) * reflect_light(brdf, globals.to_sun);
    if has_lamp {
        light += reflect_point_light(brdf, globals.lamps[0], surface.position);
    }
    if has_more_lamps {
        var lamps = more_lamps_at(surface.pixel.xy);
        while lamps != 0u {
            light += reflect_point_light(brdf, take_lamp(&lamps), surface.position);
        }
    }
    return vec4f(output_colour(surface, light + maps.emissive), base_colour.a);
}

@fragment
fn pbr_untextured_fragment(in: PbrSurface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(pbr_shade(without_pbr(in), sample_maps(in, front), vec4f(1.0)).rgb, 1.0);
}

@fragment
fn pbr_textured_fragment(in: PbrSurface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(pbr_shade(without_pbr(in), sample_maps(in, front), texel_at(in.uv)).rgb, 1.0);
}

@fragment
fn pbr_cut_out_fragment(in: PbrSurface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let colour = pbr_shade(without_pbr(in), sample_maps(in, front), straight_texel_at(in.uv));
    if colour.a < material.alpha_cutoff {
        discard;
    }
    return vec4f(colour.rgb, 1.0);
}

@fragment
fn pbr_blended_fragment(in: PbrSurface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let colour = pbr_shade(without_pbr(in), sample_maps(in, front), straight_texel_at(in.uv));
    return vec4f(colour.rgb * colour.a, colour.a);
}
