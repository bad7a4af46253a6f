//! The editor's camera, which looks at a 2D or a 3D level from the front and can pan and zoom.

use coinop_core::math::Rect;
use coinop_runtime::editing::{Palette, Projection};
use coinop_scene::{Camera2d, Camera3d, Orbit, Scene, Screen};
use glam::{Vec2, Vec3Swizzles, vec3};

/// The angle above the horizon, in radians. It is steep, so that a wall hides little of the tile behind it.
const PITCH: f32 = 1.2;
const FIELD_OF_VIEW: f32 = 0.35;
/// The limits of a tile's width on the screen, in HUD units.
const MIN_ZOOM: f32 = 4.0;
const MAX_ZOOM: f32 = 160.0;
/// A level opens with its tiles no larger than this. A long one is not shrunk below the other
/// figure to fit its length.
const MAX_FITTED_ZOOM: f32 = 72.0;
const LONG_LEVEL_ZOOM: f32 = 32.0;
const FITTED_FILL: f32 = 0.94;

#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub(super) screen: Screen,
    projection: Projection,
    tile_size: f32,
    /// The point of the level that is in the middle of the screen.
    pub(super) centre: Vec2,
    /// A tile's width on the screen, in HUD units.
    pub(super) zoom: f32,
}

impl Camera {
    pub(super) fn new(palette: &Palette, screen: Screen) -> Self {
        let Palette { projection, tile_size, .. } = *palette;
        Self { screen, projection, tile_size, centre: Vec2::ZERO, zoom: MAX_FITTED_ZOOM }
    }

    pub(super) fn apply(self, scene: &mut Scene) {
        match self.projection {
            Projection::Ground => scene.world.camera = self.to_3d(),
            _ => scene.canvas.camera = self.to_2d(),
        }
    }

    pub(super) fn to_hud(self, point: Vec2) -> Vec2 {
        match self.projection {
            Projection::Ground => {
                // Only a point far below the screen can be behind the camera.
                let position = self.to_3d().to_hud(self.screen, vec3(point.x, 0.0, point.y));
                position.unwrap_or(self.screen.size() * 2.0)
            }
            _ => self.to_2d().to_hud(self.screen, point),
        }
    }

    pub(super) fn to_level(self, position: Vec2) -> Vec2 {
        match self.projection {
            Projection::Ground => {
                let ray = self.to_3d().ray(self.screen, position);
                ray.hit_ground(0.0).map_or(self.centre, Vec3Swizzles::xz)
            }
            _ => self.to_2d().from_hud(self.screen, position),
        }
    }

    /// The part of the level that is on the screen, with a little more in 3D.
    pub(super) fn visible(self) -> Rect {
        let size = self.screen.size();
        let corners =
            [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| self.to_level(corner * size));
        let min = corners.into_iter().fold(Vec2::MAX, Vec2::min);
        Rect { min, max: corners.into_iter().fold(Vec2::MIN, Vec2::max) }
    }

    /// Converts a length on the screen to the level's units.
    pub(super) fn to_level_length(self, hud_units: f32) -> f32 {
        hud_units / self.zoom * self.tile_size
    }

    /// Moves the level so that what is at one place on the screen comes to another.
    pub(super) fn pan(&mut self, from: Vec2, to: Vec2) {
        self.centre += self.to_level(from) - self.to_level(to);
    }

    /// Zooms, and keeps what is at `position` on the screen there.
    pub(super) fn zoom_at(&mut self, position: Vec2, factor: f32) {
        let point = self.to_level(position);
        self.zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        self.centre += point - self.to_level(position);
    }

    /// Shows as much of `level` in `view` as is useful, and in any case `focus`.
    pub(super) fn fit(&mut self, level: Rect, view: Rect, focus: Vec2) {
        let zooms = view.size() / level.size() * self.tile_size * FITTED_FILL;
        let zoom = zooms.min_element().max(zooms.max_element().min(LONG_LEVEL_ZOOM).min(zooms.y));
        self.zoom = zoom.clamp(MIN_ZOOM, MAX_FITTED_ZOOM);
        let half_view = (view.size() * self.to_level_length(FITTED_FILL)).min(level.size()) / 2.0;
        let middle = focus.max(level.min + half_view).min(level.max - half_view);
        self.centre += middle - self.to_level(view.centre());
    }

    /// Pans as little as is needed to bring a point into `view`.
    pub(super) fn reveal(&mut self, point: Vec2, view: Rect) {
        let position = self.to_hud(point).max(view.min).min(view.max);
        if position != self.to_hud(point) {
            self.centre += point - self.to_level(position);
        }
    }

    /// A tile is a whole number of pixels wide, and starts on a pixel, so that tiles show no seams.
    fn to_2d(self) -> Camera2d {
        let scale = (self.zoom * self.screen.scale()).round().max(1.0) / self.tile_size;
        let half = self.screen.pixels().as_vec2() / 2.0;
        let centre = ((self.centre * scale - half).round() + half) / scale;
        Camera2d::new(centre, half * 2.0 / scale)
    }

    fn to_3d(self) -> Camera3d {
        let mut orbit = Orbit::new(0.0, PITCH);
        orbit.field_of_view = FIELD_OF_VIEW;
        let height = self.to_level_length(self.screen.size().y);
        let target = vec3(self.centre.x, 0.0, self.centre.y);
        orbit.camera(target, height / 2.0 / (FIELD_OF_VIEW / 2.0).tan())
    }
}
