//! Makes bodies, colliders and joints from the tables that a script passes.

use coinop::math::{Vec2, vec2};
use coinop::physics::{Body, BodyKind, Collider, Joint};

use super::grid::TileGrid;
use super::physics::{MAX_PARTS, Tag};
use super::shapes::points;
use crate::object::Ref;
use crate::vm::{LuaResult, fail};

choices! {
    BodyKindName(BodyKind) {
        "dynamic" => BodyKind::Dynamic,
        "kinematic" => BodyKind::Kinematic,
        "fixed" => BodyKind::Fixed,
    }
}

options! {
    /// A body. Speeds are in units a second.
    struct BodyOptions {
        /// The default is "dynamic".
        kind: BodyKindName,
        /// A name of your own, which contacts repeat.
        tag: String,
        x: f32,
        y: f32,
        angle: f32,
        vx: f32,
        vy: f32,
        spin: f32,
        mass: f32,
        gravity_scale: f32,
        damping: f32,
        spin_damping: f32,
        can_rotate: bool,
        /// Whether it is too fast to be allowed to skip through others.
        bullet: bool,
    }

    /// One shape of a body. Give it one of radius, rect, capsule, polygon, polyline and grid.
    struct ColliderOptions {
        radius: f32,
        /// `{width, height}`.
        rect: Vec2,
        capsule: Vec2,
        /// A flat list of the corners of a convex shape.
        polygon: Vec<f32>,
        polyline: Vec<f32>,
        /// The solid tiles of a grid.
        grid: Ref<TileGrid>,
        /// `{x, y}` from the body's position.
        offset: Vec2,
        angle: f32,
        friction: f32,
        /// From 0 to 1.
        bounce: f32,
        /// Whether it only reports contacts, and lets others pass.
        sensor: bool,
        /// It is on the layers whose bits are set here, and meets those in `mask`.
        layers: u32,
        mask: u32,
    }

    /// A joint. Give it one of hinge, weld, slider, rope and spring, with points of the world.
    struct JointOptions {
        /// `{x, y}`.
        hinge: Vec2,
        weld: Vec2,
        /// `{x, y, direction_x, direction_y}`.
        slider: [f32; 4],
        /// `{x1, y1, x2, y2}`.
        rope: [f32; 4],
        spring: [f32; 4],
        /// The stiffness of a spring. The default is 3.
        hertz: f32,
        /// The damping of a spring, from 0 to 1. The default is 0.3.
        damping: f32,
        length: f32,
        /// `{low, high}`, for a hinge or a slider.
        limits: Vec2,
    }
}

pub(super) fn apply_options(body: &mut Body, tag: &mut Tag, options: BodyOptions) {
    body.position =
        vec2(options.x.unwrap_or(body.position.x), options.y.unwrap_or(body.position.y));
    body.velocity =
        vec2(options.vx.unwrap_or(body.velocity.x), options.vy.unwrap_or(body.velocity.y));
    body.kind = options.kind.map_or(body.kind, |kind| kind.0);
    body.is_bullet = options.bullet.unwrap_or(body.is_bullet);
    assign!(body, options, angle, spin, mass, gravity_scale, damping, spin_damping, can_rotate);
    if let Some(name) = options.tag {
        tag.name = name.chars().take(64).collect();
    }
}

/// Returns a collider, and how many parts it counts for.
pub(super) fn collider(options: ColliderOptions) -> LuaResult<(Collider, usize)> {
    let (mut collider, parts) = match &options {
        ColliderOptions { radius: Some(radius), .. } => (Collider::circle(*radius), 1),
        ColliderOptions { rect: Some(size), .. } => (Collider::rect(*size), 1),
        ColliderOptions { capsule: Some(size), .. } => (Collider::capsule(*size), 1),
        ColliderOptions { polygon: Some(numbers), .. } => {
            (Collider::polygon(points(numbers)?), numbers.len() / 2)
        }
        ColliderOptions { polyline: Some(numbers), .. } => {
            (Collider::polyline(points(numbers)?), numbers.len() / 2)
        }
        ColliderOptions { grid: Some(grid), .. } => {
            let grid = grid.get();
            if grid.tile_count() / 16 > MAX_PARTS {
                return Err(fail(format!(
                    "a grid in a physics world is limited to {} tiles",
                    16 * MAX_PARTS
                )));
            }
            let first_tile = grid.walls.rect_of(Default::default());
            let collider = Collider::grid(&grid.values, first_tile.size(), |value| value > 0);
            (collider.with_offset(first_tile.min), grid.tile_count() / 16)
        }
        _ => return Err(fail("a shape needs a radius, rect, capsule, polygon, polyline or grid")),
    };
    collider.is_sensor = options.sensor == Some(true);
    assign!(collider, options, offset, angle, friction, bounce, layers, mask);
    collider.check().map_err(fail)?;
    Ok((collider, parts.max(1)))
}

pub(super) fn joint(options: JointOptions) -> LuaResult<Joint> {
    let mut joint = match options {
        JointOptions { hinge: Some(point), .. } => Joint::hinge(point),
        JointOptions { weld: Some(point), .. } => Joint::weld(point),
        JointOptions { slider: Some([x, y, dx, dy]), .. } => {
            Joint::slider(vec2(x, y), vec2(dx, dy))
        }
        JointOptions { rope: Some([x1, y1, x2, y2]), .. } => {
            Joint::rope(vec2(x1, y1), vec2(x2, y2))
        }
        JointOptions { spring: Some([x1, y1, x2, y2]), hertz, damping, .. } => {
            Joint::spring(vec2(x1, y1), vec2(x2, y2), hertz.unwrap_or(3.0), damping.unwrap_or(0.3))
        }
        _ => return Err(fail("a joint needs a hinge, weld, slider, rope or spring")),
    };
    assign!(joint, options, length);
    joint.limits = options.limits.map(Vec2::into);
    Ok(joint)
}
