//! Where a world is seen from.

use coinop_core::math::Ray;
use glam::camera::rh::proj::directx;
use glam::camera::rh::view::look_at_mat4;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::Screen;

/// The nearest and farthest things drawn, as multiples of the distance to the target.
const NEAR: f32 = 0.04;
const FAR: f32 = 40.0;

/// How a camera flattens the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// Far things are smaller. Holds the angle from the screen's top to its bottom, in radians.
    Perspective(f32),
    /// Size does not change with distance. Holds the screen's height in world units.
    Orthographic(f32),
}

/// A camera in 3D.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera3d {
    /// Where it is.
    pub eye: Vec3,
    /// What is in the middle of the screen.
    pub target: Vec3,
    /// How it flattens the world.
    pub lens: Lens,
}

impl Camera3d {
    /// A camera at `eye` that looks at `target`.
    pub const fn new(eye: Vec3, target: Vec3, lens: Lens) -> Self {
        Self { eye, target, lens }
    }

    /// The camera moved without turning, as for a shake.
    pub fn moved(self, offset: Vec3) -> Self {
        Self { eye: self.eye + offset, target: self.target + offset, ..self }
    }

    /// The way it looks, of length 1.
    pub fn forward(self) -> Vec3 {
        (self.target - self.eye).normalize_or(Vec3::NEG_Z)
    }

    /// From the world's space to the camera's. Looking straight down, -Z is up the screen.
    pub fn view(self) -> Mat4 {
        let forward = self.forward();
        let up = if forward.xz().length() < 1e-4 { Vec3::NEG_Z } else { Vec3::Y };
        look_at_mat4(self.eye, self.eye + forward * self.distance(), up)
    }

    /// From the world's space to clip space, with depth from 0 to 1.
    #[doc(hidden)]
    pub fn view_projection(self, aspect: f32) -> Mat4 {
        let (near, far) = (self.distance() * NEAR, self.distance() * FAR);
        let projection = match self.lens {
            Lens::Perspective(angle) => directx::perspective(angle, aspect, near, far),
            Lens::Orthographic(height) => {
                let half = vec2(height * aspect, height) / 2.0;
                directx::orthographic(-half.x, half.x, -half.y, half.y, 0.0, far)
            }
        };
        projection * self.view()
    }

    /// The height in world units that the screen covers at the target.
    pub fn height_at_target(self) -> f32 {
        match self.lens {
            Lens::Perspective(angle) => 2.0 * self.distance() * (angle / 2.0).tan(),
            Lens::Orthographic(height) => height,
        }
    }

    /// The ray into the world through a place given in HUD units, such as the pointer.
    pub fn ray(self, screen: Screen, place: Vec2) -> Ray {
        let across = (place - screen.size() / 2.0) / screen.size().y * self.height_at_target();
        let across = self.view().inverse().transform_vector3(vec3(across.x, -across.y, 0.0));
        let origin = match self.lens {
            Lens::Perspective(_) => self.eye,
            Lens::Orthographic(_) => self.eye + across,
        };
        Ray { origin, direction: (self.target + across - origin).normalize_or(self.forward()) }
    }

    /// Where a point is in HUD units, unless it is behind the camera.
    pub fn to_hud(self, screen: Screen, point: Vec3) -> Option<Vec2> {
        let clip = self.view_projection(screen.aspect()) * point.extend(1.0);
        (clip.w > 0.0).then(|| (vec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * screen.size())
    }

    fn distance(self) -> f32 {
        self.eye.distance(self.target).max(1e-3)
    }
}

impl Default for Camera3d {
    fn default() -> Self {
        Self::new(vec3(0.0, 6.0, 10.0), Vec3::ZERO, Lens::Perspective(0.7))
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn the_ray_through_a_points_picture_meets_that_point() {
        let (screen, point) = (Screen::new(uvec2(1707, 960)), vec3(2.0, 0.5, -1.0));
        for lens in [Lens::Perspective(0.8), Lens::Orthographic(9.0)] {
            for eye in [vec3(3.0, 8.0, 7.0), vec3(0.0, 12.0, 0.0)] {
                let camera = Camera3d::new(eye, Vec3::ZERO, lens);
                let ray = camera.ray(screen, camera.to_hud(screen, point).unwrap());
                assert!(ray.hit_ground(0.5).unwrap().distance(point) < 1e-3, "{camera:?}");
            }
        }
    }
}
