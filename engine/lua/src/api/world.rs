//! Drawing in 3D: models, billboards and lights.

use coinop::math::{Quat, Vec3, vec3};
use coinop::{Ambient, Colour, EnvironmentLight, Fog, Lamp, Pose, World};

use super::assets::{self, ImageRef, ModelRef, PanoramaRef, ShaderRef};
use super::scene::{Parameters, shading};
use super::sprites::{SpriteOptions, style_sprite};
use crate::binding::Module;
use crate::host::Phase;
use crate::view::ViewState;
use crate::vm::{Function, Lua, LuaResult};

const MODEL_COST: usize = 400;

options! {
    struct ModelOptions {
        /// Turns it round the y axis, in radians. This is done last.
        yaw: f32,
        /// Tips it round the x axis.
        pitch: f32,
        /// Tilts it round the z axis. This is done first.
        roll: f32,
        scale: f32,
        /// A scale for each axis: `{x, y, z}`.
        stretch: Vec3,
        tint: Colour,
        /// Light that it gives off.
        glow: Colour,
        texture: ImageRef,
        /// Whether it casts a shadow. The default is true.
        shadow: bool,
        /// The name of one of the model's animations.
        animation: String,
        /// The seconds since the animation began. The default is `frame.time`.
        time: f32,
        /// Whether the animation stops at its end.
        once: bool,
        /// A second animation, which is mixed in by `blend`, from 0 to 1.
        blend_to: String,
        blend: f32,
    }

    struct SunOptions {
        /// The way that the light travels: `{x, y, z}`.
        direction: Vec3,
        colour: Colour,
        strength: f32,
        shadows: bool,
        /// Makes shadows reach this far from the camera, and stay sharp near it.
        shadow_distance: f32,
    }

    struct SpotOptions {
        /// The way that the light shines: `{x, y, z}`.
        direction: Vec3,
        /// The angle from that direction to the cone's edge. The default is 0.5.
        angle: f32,
    }

    struct EnvironmentOptions {
        /// Without one, the backdrop's colours are the sky and the ground.
        panorama: PanoramaRef,
        strength: f32,
        rotation: f32,
        /// Whether the panorama is drawn as the sky.
        visible: bool,
    }
}

pub(super) fn module() -> Module {
    Module::new("world", "Draws in 3D, behind the canvas. Y is up.")
        .only_in(&[Phase::Draw])
        .with("model(model, x, y, z, options)", "", model)
        .with(
            "billboard(image, x, y, z, size, options)",
            "An image that faces the camera.",
            billboard,
        )
        .with(
            "sun(options)",
            "Changes the light that casts shadows.",
            |lua: &mut Lua, options: SunOptions| {
                let sun = &mut lua.view().scene.world.sun;
                assign!(sun, options, direction, colour, strength, shadows);
                sun.shadow_distance = options.shadow_distance.or(sun.shadow_distance);
                Ok(())
            },
        )
        .with(
            "ambient(sky, ground, strength)",
            "Sets the light from above and below.",
            |lua: &mut Lua, sky, ground, strength| {
                lua.view().scene.world.ambient = Ambient::new(sky, ground, strength);
                Ok(())
            },
        )
        .with(
            "light(x, y, z, colour, strength, range, spot)",
            "Adds a point light or a spot light.",
            light,
        )
        .with(
            "environment(options)",
            "Lights the world from every direction, with reflections.",
            environment,
        )
        .with(
            "fog(near, far)",
            "Fades things into the backdrop between two distances.",
            |lua: &mut Lua, near, far| {
                lua.view().scene.world.fog = Some(Fog::new(near, far));
                Ok(())
            },
        )
        .with(
            "shaded(shader, parameters, draw)",
            "Passes what `draw` draws through a shader.",
            shaded,
        )
}

#[expect(clippy::too_many_arguments, reason = "they are the script's arguments")]
fn light(
    lua: &mut Lua,
    x: f32,
    y: f32,
    z: f32,
    colour: Colour,
    strength: f32,
    range: f32,
    spot: Option<SpotOptions>,
) -> LuaResult<()> {
    let mut lamp = Lamp::new(vec3(x, y, z), colour, strength, range);
    if let Some(spot) = spot {
        let angle = spot.angle.unwrap_or(0.5);
        lamp = lamp.spot(spot.direction.unwrap_or(Vec3::NEG_Y), angle * 0.6, angle);
    }
    lua.view().scene.world.lamps.push(lamp);
    Ok(())
}

fn environment(lua: &mut Lua, options: EnvironmentOptions) -> LuaResult<()> {
    let ViewState { scene, assets, .. } = &mut *lua.view();
    let mut light = EnvironmentLight::from_backdrop(1.0);
    light.map = options.panorama.and_then(|panorama| assets::panorama(assets, panorama)).copied();
    light.is_visible = options.visible == Some(true);
    assign!(light, options, strength, rotation);
    scene.world.environment = Some(light);
    Ok(())
}

fn model(
    lua: &mut Lua,
    model: ModelRef,
    x: f32,
    y: f32,
    z: f32,
    options: Option<ModelOptions>,
) -> LuaResult<()> {
    lua.charge(MODEL_COST)?;
    let ViewState { scene, assets, .. } = &mut *lua.view();
    let Some(&model) = assets::model(assets, model) else { return Ok(()) };
    let options = options.unwrap_or_default();
    let seconds = options.time.unwrap_or(scene.time);
    let pose_of = |name: &Option<String>| {
        let name = name.as_deref().map(|name| lua.host.intern(name)).transpose()?;
        let pose = if options.once == Some(true) { Pose::once } else { Pose::looping };
        LuaResult::Ok(name.map(|name| pose(name, seconds)))
    };
    let instance = match (pose_of(&options.animation)?, pose_of(&options.blend_to)?) {
        (None, _) => scene.world.model(model, vec3(x, y, z)),
        (Some(pose), other) => {
            let pose = other.map_or(pose, |other| pose.blend(other, options.blend.unwrap_or(0.5)));
            scene.world.posed(model, pose, vec3(x, y, z))
        }
    };
    let [yaw, pitch, roll] =
        [options.yaw, options.pitch, options.roll].map(|angle| angle.unwrap_or(0.0));
    instance.rotate(
        Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch) * Quat::from_rotation_z(roll),
    );
    if let Some(picture) = options.texture.and_then(|image| assets::picture(assets, image)) {
        instance.texture(picture.image);
    }
    apply!(instance, options, scale, stretch, tint, glow, shadow);
    Ok(())
}

fn billboard(
    lua: &mut Lua,
    image: ImageRef,
    x: f32,
    y: f32,
    z: f32,
    size: f32,
    options: Option<SpriteOptions>,
) -> LuaResult<()> {
    let ViewState { scene, assets, .. } = &mut *lua.view();
    let Some(picture) = assets::picture(assets, image) else { return Ok(()) };
    style_sprite(
        scene.world.billboard(picture.image, vec3(x, y, z), size),
        picture,
        options.as_ref(),
        scene.time,
    )
}

fn shaded(
    lua: &mut Lua,
    shader: ShaderRef,
    parameters: Parameters,
    draw: Function,
) -> LuaResult<()> {
    lua.charge(50 * MODEL_COST)?;
    let shading = shading(lua, shader, parameters)?;
    lua.enclosed(
        |view| &mut view.scene.world,
        draw,
        |world: &mut World, draw| match shading {
            Some(shading) => world.shaded(shading, draw),
            None => draw(world),
        },
    )
}
