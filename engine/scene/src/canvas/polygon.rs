//! Polygons, polylines and the curves made of them.

use std::f32::consts::TAU;
use std::ops::Range;

use coinop_assets::Colour;
use glam::Vec2;

use super::{Canvas, Other};

/// Keeps a curve within half a pixel of true up to a radius of 900 pixels.
const SIDES_IN_A_TURN: f32 = 96.0;

/// Points joined by straight, smooth edges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Polygon {
    span: [u32; 2],
    /// Whether the last point is joined to the first.
    #[doc(hidden)]
    pub closed: bool,
    /// The width of a line centred on its edges. With none it is filled.
    #[doc(hidden)]
    pub stroke: Option<f32>,
    /// Its colour, or the colour at its top.
    #[doc(hidden)]
    pub colour: Colour,
    /// The colour at its bottom, if that differs.
    #[doc(hidden)]
    pub gradient: Option<Colour>,
    /// From 0, invisible, to 1.
    #[doc(hidden)]
    pub opacity: f32,
    /// Whether it adds light to what is behind it instead of covering it.
    #[doc(hidden)]
    pub additive: bool,
}

impl Polygon {
    setters! {
        /// Draws only a line along its edges.
        stroke: f32;
        /// Fades it to another colour at the bottom.
        gradient: Colour;
        /// Makes it add light instead of covering.
        additive: bool;
    }
}

impl Canvas {
    /// Draws a filled polygon, wound either way. It may be concave, but should not cross itself.
    pub fn polygon(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        colour: Colour,
    ) -> &mut Polygon {
        let start = self.points.len() as u32;
        self.points.extend(points);
        let polygon = Polygon {
            span: [start, self.points.len() as u32],
            closed: true,
            stroke: None,
            colour,
            gradient: None,
            opacity: self.opacity,
            additive: false,
        };
        push!(self, Polygon(polygon))
    }

    /// Draws one line through several points, with round ends.
    pub fn polyline(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        colour: Colour,
    ) -> &mut Polygon {
        let polygon = self.polygon(points, colour).stroke(width);
        polygon.closed = false;
        polygon
    }

    /// Draws a filled ellipse.
    pub fn ellipse(&mut self, centre: Vec2, radii: Vec2, colour: Colour) -> &mut Polygon {
        self.polygon(curve(centre, radii, 0.0..TAU).skip(1), colour)
    }

    /// Draws a part of a circle as a line. Angles are radians clockwise from the right.
    pub fn arc(
        &mut self,
        centre: Vec2,
        radius: f32,
        angles: Range<f32>,
        width: f32,
        colour: Colour,
    ) -> &mut Polygon {
        let is_whole = (angles.end - angles.start).abs() >= TAU;
        let polygon = self.polyline(curve(centre, Vec2::splat(radius), angles), width, colour);
        polygon.closed = is_whole;
        polygon
    }

    /// Draws a filled slice of a circle. Angles are radians clockwise from the right.
    pub fn sector(
        &mut self,
        centre: Vec2,
        radius: f32,
        angles: Range<f32>,
        colour: Colour,
    ) -> &mut Polygon {
        let tip = ((angles.end - angles.start).abs() < TAU).then_some(centre);
        self.polygon(tip.into_iter().chain(curve(centre, Vec2::splat(radius), angles)), colour)
    }

    /// The points of one of this canvas's polygons.
    #[doc(hidden)]
    pub fn points_of(&self, polygon: &Polygon) -> &[Vec2] {
        &self.points[polygon.span[0] as usize..polygon.span[1] as usize]
    }
}

fn curve(centre: Vec2, radii: Vec2, angles: Range<f32>) -> impl Iterator<Item = Vec2> {
    let sweep = (angles.end - angles.start).clamp(-TAU, TAU);
    let sides = (sweep.abs() / TAU * SIDES_IN_A_TURN).ceil().max(1.0);
    (0..=sides as u32).map(move |corner| {
        centre + Vec2::from_angle(angles.start + sweep * corner as f32 / sides) * radii
    })
}
