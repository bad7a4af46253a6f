//! Reads the lights of `KHR_lights_punctual`.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Affine3A, Vec3};
use serde::Deserialize;

use super::document::look_up;
use super::schema::{Integer, Root};
use crate::{Colour, LightKind, Material, ModelLight, Result};

#[derive(Default, Deserialize)]
pub(super) struct RootExtensions {
    #[serde(default, rename = "KHR_lights_punctual")]
    punctual: LightList,
}

#[derive(Default, Deserialize)]
struct LightList {
    #[serde(default)]
    lights: Vec<Light>,
}

#[derive(Deserialize)]
struct Light {
    #[serde(rename = "type")]
    kind: Kind,
    color: Option<[f32; 3]>,
    intensity: Option<f32>,
    range: Option<f32>,
    #[serde(default)]
    spot: Spot,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Directional,
    Point,
    Spot,
    /// Drafts of the extension had other kinds, such as `ambient`.
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spot {
    inner_cone_angle: f32,
    outer_cone_angle: Option<f32>,
}

#[derive(Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub(super) punctual: Option<LightReference>,
}

#[derive(Deserialize)]
pub(super) struct LightReference {
    pub(super) light: Integer,
}

/// Reads a light that a node with this transform holds.
pub(super) fn read(root: &Root, index: Integer, transform: Affine3A) -> Result<ModelLight> {
    let lights = root.extensions.as_ref().map_or(&[][..], |all| &all.punctual.lights);
    let light = look_up(lights, index, "light")?;
    let outer = light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).clamp(0.0, FRAC_PI_2);
    Ok(ModelLight {
        kind: match light.kind {
            Kind::Directional => LightKind::Directional,
            Kind::Point => LightKind::Point,
            Kind::Spot => LightKind::Spot(light.spot.inner_cone_angle.clamp(0.0, outer), outer),
            Kind::Other => return Err(super::document::undefined_value("type")),
        },
        position: transform.translation.into(),
        direction: transform.transform_vector3(Vec3::NEG_Z).normalize_or(Vec3::NEG_Z),
        colour: Colour::from_linear(light.color.map_or(Vec3::ONE, Vec3::from).extend(1.0)),
        intensity: light.intensity.unwrap_or(1.0).clamp(0.0, Material::MAX_FACTOR),
        range: light.range.filter(|&range| range > 0.0).unwrap_or(f32::INFINITY),
    })
}
