//! Lights, shadows and normal maps for the 2D canvas.

use std::f32::consts::{PI, TAU};

use coinop_assets::{Colour, Handle, Image};
use coinop_core::CollisionGrid;
use coinop_core::math::Rect;
use glam::{IVec2, Vec2, ivec2, vec2};

const CIRCLE_SIDES: u8 = 16;
/// Light fades out over this fraction of a solid tile, so that a wall's face is lit.
const TILE_PENETRATION: f32 = 0.9;
/// At most this many columns and rows are searched for walls.
const MAX_TILES_ACROSS: i32 = 1024;

/// The light on a scene's canvas, and on the backdrop and the world behind it. With a white
/// ambient colour and no lights, it costs nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lighting2d {
    /// Multiplies the picture where no light reaches. Lights add to it.
    pub ambient: Colour,
    /// The highest layer that is lit. Draw flames and sparks above it.
    pub top_layer: i8,
    /// Whether low quality leaves the lighting out. Set it if the game plays as well without.
    pub is_decorative: bool,
    pub(crate) lights: Vec<Light2d>,
    pub(crate) edges: Vec<ShadowEdge>,
    pub(crate) normal_maps: Vec<[Handle<Image>; 2]>,
}

/// A light on the canvas. Its sizes are in the canvas's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light2d {
    /// Where it is.
    pub position: Vec2,
    /// The distance at which it has faded to nothing.
    pub radius: f32,
    /// Its colour.
    pub colour: Colour,
    /// Multiplies its colour.
    pub strength: f32,
    /// The radius of its source. A larger one casts softer shadows.
    pub softness: f32,
    /// How far it is in front of the canvas. A lower one shows more of a normal map's relief.
    pub height: f32,
    /// Whether occluders block it.
    pub shadows: bool,
    /// The direction of its cone, in radians clockwise from the right.
    pub direction: f32,
    /// The angle from that direction to the cone's edge. At π it shines all round.
    pub spread: f32,
}

/// One side of an occluder. It blocks a light that sees it run clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowEdge {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// The distance behind it over which light fades out.
    pub penetration: f32,
}

impl Lighting2d {
    /// Only the first this many lights that are on the screen are drawn.
    pub const MAX_LIGHTS: usize = 256;

    /// Adds a light that fades out at `radius`.
    #[doc(alias("point light", "torch"))]
    pub fn light(&mut self, position: Vec2, radius: f32, colour: Colour) -> &mut Light2d {
        self.lights.push_mut(Light2d {
            position,
            radius,
            colour,
            strength: 1.0,
            softness: radius / 32.0,
            height: radius / 4.0,
            shadows: true,
            direction: 0.0,
            spread: PI,
        })
    }

    /// Makes a polygon of either winding cast shadows. It is itself lit, and is not drawn.
    #[doc(alias = "shadow caster")]
    pub fn occluder(&mut self, points: impl IntoIterator<Item = Vec2>) {
        let mut points = points.into_iter();
        let Some(first) = points.next() else { return };
        let start = self.edges.len();
        let mut from = first;
        for to in points.chain([first]) {
            self.edges.push(ShadowEdge { from, to, penetration: 0.0 });
            from = to;
        }
        // A light sees the far sides of a clockwise polygon run clockwise.
        let edges = &mut self.edges[start..];
        if edges.iter().map(|edge| (edge.from - first).perp_dot(edge.to - first)).sum::<f32>() < 0.0
        {
            for edge in edges {
                std::mem::swap(&mut edge.from, &mut edge.to);
            }
        }
    }

    /// Makes a rectangle cast shadows.
    pub fn rect_occluder(&mut self, Rect { min, max }: Rect) {
        self.occluder([min, vec2(max.x, min.y), max, vec2(min.x, max.y)]);
    }

    /// Makes a circle cast shadows.
    pub fn circle_occluder(&mut self, centre: Vec2, radius: f32) {
        let angles = (0..CIRCLE_SIDES).map(|side| f32::from(side) * TAU / f32::from(CIRCLE_SIDES));
        self.occluder(angles.map(|angle| centre + Vec2::from_angle(angle) * radius));
    }

    /// Makes the walls in `area` cast shadows. Give the visible area, grown by the lights' radius.
    pub fn wall_occluders(&mut self, walls: &CollisionGrid, area: Rect) {
        let bounds = walls.bounds();
        let inside = Rect { min: area.min.max(bounds.min), max: area.max.min(bounds.max) };
        // What lies outside the grid blocks bodies, but it is not a wall that can be seen.
        let is_wall = |tile| !walls.is_open(tile) && bounds.contains(walls.centre_of(tile));
        self.tile_occluders(walls.rect_of(IVec2::ZERO), inside, is_wall);
    }

    /// Like [`wall_occluders`](Self::wall_occluders), for any grid. `first_tile` is where tile (0, 0) is.
    pub fn tile_occluders(
        &mut self,
        first_tile: Rect,
        area: Rect,
        is_solid: impl Fn(IVec2) -> bool,
    ) {
        let size = first_tile.size();
        let tile_at = |point: Vec2| {
            ((point - first_tile.min) / size).floor().clamp_length_max(1e6).as_ivec2()
        };
        let min = tile_at(area.min);
        let max = tile_at(area.max).min(min + MAX_TILES_ACROSS);
        let penetration = size.min_element() * TILE_PENETRATION;
        for tile in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| ivec2(x, y))) {
            if !is_solid(tile) {
                continue;
            }
            let centre = first_tile.centre() + tile.as_vec2() * size;
            for outward in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                if !is_solid(tile + outward) {
                    let [from, to] = [outward + outward.perp(), outward - outward.perp()]
                        .map(|corner| centre + corner.as_vec2() * size / 2.0);
                    self.edges.push(ShadowEdge { from, to, penetration });
                }
            }
        }
    }

    /// Gives every sprite of `image` the relief of `normals`, which is an image of the same size.
    /// Its red points right, and its green up. The relief turns and flips with a sprite.
    pub fn normal_map(&mut self, image: Handle<Image>, normals: Handle<Image>) {
        self.normal_maps.push([image, normals]);
    }

    /// Every light.
    pub fn lights(&self) -> &[Light2d] {
        &self.lights
    }

    pub(crate) fn reset(&mut self) {
        self.ambient = Colour::WHITE;
        self.top_layer = i8::MAX;
        self.is_decorative = false;
        self.lights.clear();
        self.edges.clear();
        self.normal_maps.clear();
    }
}

impl Default for Lighting2d {
    fn default() -> Self {
        Self {
            ambient: Colour::WHITE,
            top_layer: i8::MAX,
            is_decorative: false,
            lights: Vec::new(),
            edges: Vec::new(),
            normal_maps: Vec::new(),
        }
    }
}

impl Light2d {
    /// Narrows it to a cone, which reaches `spread` radians to each side of `direction`.
    #[doc(alias("spotlight", "flashlight"))]
    pub fn cone(&mut self, direction: f32, spread: f32) -> &mut Self {
        self.direction = direction;
        self.spread = spread;
        self
    }

    setters! {
        /// Multiplies its colour.
        strength: f32;
        /// Sets the radius of its source.
        softness: f32;
        /// Sets how far it is in front of the canvas.
        height: f32;
        /// Sets whether occluders block it.
        shadows: bool;
    }
}
