//! The 2D and 3D cameras. Each keeps its place from frame to frame, until the script moves it.

use coinop::math::{Rect, Vec2, Vec3, vec2, vec3};
use coinop::{Camera2d, Camera3d, FollowCamera, Lens, Orbit, Scene, Shake, Sounds, Surroundings};

use crate::binding::Module;
use crate::host::Phase;
use crate::vm::{Lua, LuaResult};

/// A full shake moves the picture by this fraction of its height.
const SHAKE_SIZE: f32 = 0.02;
const DEFAULT_FIELD_OF_VIEW: f32 = 0.7;

#[derive(Default)]
pub(crate) struct Cameras {
    pub(crate) flat: Camera2d,
    /// It is `None` until the script sets a 3D camera.
    spatial: Option<Camera3d>,
    /// The follower, and where its target was in the last frame.
    follower: Option<(FollowCamera, Vec2)>,
    orbit: Option<Orbit>,
    shake: Shake,
}

impl Cameras {
    pub(crate) fn update(&mut self, frame: &Surroundings, sounds: &mut Sounds) {
        self.shake.update(frame);
        match self.spatial {
            Some(camera) => sounds.listen_from(camera),
            None => sounds.listen_from(self.flat),
        };
    }

    /// Makes a following camera jump to its target, as it should after a rewind.
    pub(crate) fn snap(&mut self) {
        self.follower = None;
    }

    pub(crate) fn apply(&self, scene: &mut Scene) {
        let offset = self.shake.offset() * SHAKE_SIZE;
        scene.canvas.camera = self.flat;
        scene.canvas.camera.centre += offset * self.flat.size.y;
        let camera = self.spatial.unwrap_or_default();
        scene.world.camera = camera.moved(offset.extend(0.0) * camera.height_at_target());
    }
}

options! {
    struct CameraOptions {
        /// The area that is always visible. The default is 960 by 720.
        width: f32,
        height: f32,
        /// Whether everything outside that area is cut off.
        clip: bool,
        /// Whether a unit is a whole number of pixels, for pixel art.
        pixel_exact: bool,
        /// For `follow`: how far the target may move before the camera does, as `{x, y}`.
        dead_zone: Vec2,
        /// For `follow`: the seconds of the target's motion to look ahead by, as `{x, y}`.
        look_ahead: Vec2,
        /// For `follow`: the area that the camera stays inside, as `{x, y, width, height}`.
        bounds: [f32; 4],
    }

    struct LensOptions {
        /// The vertical angle of view, in radians. The default is 0.7.
        field_of_view: f32,
        /// Makes the camera orthographic, with this height.
        height: f32,
    }

    struct OrbitOptions {
        /// The angles that it starts at, in radians.
        yaw: f32,
        pitch: f32,
    }
}

pub(super) fn module() -> Module {
    Module::new("camera", "Places the cameras of the canvas and the world.")
        .only_in(&[Phase::Update])
        .with("follow(x, y, options)", "Keeps a moving point in view on the canvas.", follow)
        .with(
            "orbit(x, y, z, distance, options)",
            "Looks at a point in 3D, and lets the player drag and zoom round it.",
            orbit,
        )
        .with(
            "shake(strength)",
            "Shakes the picture. The strength runs from 0 to 1.",
            |lua: &mut Lua, strength| {
                lua.view().cameras.shake.add(strength);
                Ok(())
            },
        )
        .only_in(&[Phase::Draw, Phase::Update])
        .with(
            "set(x, y, options)",
            "Centres the canvas on a point. It starts on the origin.",
            |lua: &mut Lua, x, y, options: Option<_>| {
                change(lua, |cameras| {
                    cameras.flat = framing(vec2(x, y), &options.unwrap_or_default())
                })
            },
        )
        .with(
            "look(eye, target, options)",
            "Places the 3D camera. Each point is `{x, y, z}`.",
            look,
        )
        .only_in(&[Phase::Draw, Phase::Update, Phase::Ui])
        .with(
            "from_hud(x, y)",
            "The point of the canvas under a point of the HUD.",
            |lua: &mut Lua, x, y| {
                let view = lua.view();
                Ok(<(f32, f32)>::from(view.cameras.flat.from_hud(view.frame.screen, vec2(x, y))))
            },
        )
        .with(
            "to_hud(x, y, z)",
            "The point of the HUD over a point of the canvas, or with z, of the world.",
            to_hud,
        )
        .with(
            "ground(x, y, height)",
            "The x and z at which a point of the HUD meets the ground, or nil.",
            ground,
        )
}

fn change(lua: &mut Lua, change: impl FnOnce(&mut Cameras)) -> LuaResult<()> {
    let view = &mut *lua.view();
    change(&mut view.cameras);
    view.cameras.apply(&mut view.scene);
    Ok(())
}

fn framing(centre: Vec2, options: &CameraOptions) -> Camera2d {
    let default = Camera2d::default().size;
    let width = options.width.or(options.height.map(|height| height * default.x / default.y));
    let size = width.map_or(default, |width| {
        vec2(width, options.height.unwrap_or(width * default.y / default.x))
    });
    let mut camera = Camera2d::new(centre, size.max(Vec2::splat(1e-3)));
    assign!(camera, options, clip);
    if options.pixel_exact == Some(true) { camera.pixel_exact() } else { camera }
}

fn follow(lua: &mut Lua, x: f32, y: f32, options: Option<CameraOptions>) -> LuaResult<()> {
    let options = options.unwrap_or_default();
    let target = vec2(x, y);
    let view = &mut *lua.view();
    let framing = framing(target, &options);
    let is_new = view.cameras.follower.is_none();
    let (follower, last_target) =
        view.cameras.follower.get_or_insert_with(|| (FollowCamera::new(framing), target));
    follower.framing = framing;
    follower.bounds =
        options.bounds.map(|[x, y, width, height]| Rect::new(x, y, width.abs(), height.abs()));
    follower.dead_zone = options.dead_zone.unwrap_or_default().abs();
    assign!(follower, options, look_ahead);
    let dt = view.frame.dt;
    if is_new {
        follower.snap(target);
    } else if dt > 0.0 {
        follower.follow(target, (target - *last_target) / dt, dt);
    }
    *last_target = target;
    view.cameras.flat = follower.camera(view.frame.screen);
    Ok(())
}

fn orbit(
    lua: &mut Lua,
    x: f32,
    y: f32,
    z: f32,
    distance: f32,
    options: Option<OrbitOptions>,
) -> LuaResult<()> {
    let OrbitOptions { yaw, pitch } = options.unwrap_or_default();
    let view = &mut *lua.view();
    let orbit = view
        .cameras
        .orbit
        .get_or_insert_with(|| Orbit::new(yaw.unwrap_or(0.0), pitch.unwrap_or(0.8)));
    orbit.steer(&view.frame);
    view.cameras.spatial = Some(orbit.camera(vec3(x, y, z), distance));
    Ok(())
}

fn look(lua: &mut Lua, eye: Vec3, target: Vec3, options: Option<LensOptions>) -> LuaResult<()> {
    let LensOptions { field_of_view, height } = options.unwrap_or_default();
    let angle = field_of_view.unwrap_or(DEFAULT_FIELD_OF_VIEW).clamp(0.01, 3.0);
    let lens =
        height.map_or(Lens::Perspective(angle), |height| Lens::Orthographic(height.max(1e-3)));
    change(lua, |cameras| cameras.spatial = Some(Camera3d::new(eye, target, lens)))
}

fn to_hud(lua: &mut Lua, x: f32, y: f32, z: Option<f32>) -> LuaResult<(Option<f32>, Option<f32>)> {
    let view = lua.view();
    let screen = view.frame.screen;
    let point = match z {
        Some(z) => view.cameras.spatial.unwrap_or_default().to_hud(screen, vec3(x, y, z)),
        None => Some(view.cameras.flat.to_hud(screen, vec2(x, y))),
    };
    Ok(point.map(|point| (point.x, point.y)).unzip())
}

fn ground(
    lua: &mut Lua,
    x: f32,
    y: f32,
    height: Option<f32>,
) -> LuaResult<(Option<f32>, Option<f32>)> {
    let view = lua.view();
    let ray = view.cameras.spatial.unwrap_or_default().ray(view.frame.screen, vec2(x, y));
    Ok(ray.hit_ground(height.unwrap_or(0.0)).map(|point| (point.x, point.z)).unzip())
}
