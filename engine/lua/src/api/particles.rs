//! Particles. The engine moves and draws them, so a script only says where they start.

use coinop::math::{Vec2, Vec3, vec2, vec3};
use coinop::{Assets, Colour, Effect, Particles, Scene, Speck};

use super::assets::{self, ImageRef};
use crate::binding::Module;
use crate::host::Phase;
use crate::vm::{Lua, LuaResult};

/// On the canvas, an effect's length of 1 is this many units.
const CANVAS_SCALE: f32 = 48.0;
const MAX_COUNT: f32 = 10_000.0;

pub(crate) struct Emitters {
    flat: Particles,
    spatial: Particles,
    /// Whether the script has drawn them in this frame. If not, they go on top.
    pub(crate) is_drawn: bool,
}

impl Emitters {
    pub(crate) fn new(assets: &mut Assets) -> Self {
        Self {
            flat: Particles::new(assets, CANVAS_SCALE),
            spatial: Particles::new(assets, 1.0),
            is_drawn: false,
        }
    }

    pub(crate) fn update(&mut self, dt: f32) {
        self.flat.update(dt);
        self.spatial.update(dt);
    }

    pub(crate) fn clear(&mut self) {
        self.flat.clear();
        self.spatial.clear();
    }

    pub(crate) fn draw(&mut self, scene: &mut Scene) {
        self.flat.draw_2d(&mut scene.canvas);
        self.spatial.draw(&mut scene.world);
        self.is_drawn = true;
    }
}

choices! {
    EffectName(Effect) {
        "dust" => Effect::DUST,
        "sparkle" => Effect::SPARKLE,
        "explosion" => Effect::EXPLOSION,
        "fireworks" => Effect::FIREWORKS,
    }
}

options! {
    /// Changes to an effect. A length of 1 is 48 units on the canvas. A pair is `{low, high}`.
    struct EffectOptions {
        /// Puts the particles in the 3D world, at this z.
        z: f32,
        /// Multiplies every length.
        scale: f32,
        /// The particles in a burst, or each second in a stream.
        count: f32,
        colour: Colour,
        /// Their colour when they vanish. The default is `colour`, faded out.
        end_colour: Colour,
        /// A whole image, not a sheet.
        image: ImageRef,
        /// In seconds.
        life: Vec2,
        speed: Vec2,
        /// Their width at first and at last.
        size: Vec2,
        /// `{x, y, z}`, where y is up, on the canvas too.
        direction: Vec3,
        /// The angles from that direction, in radians.
        spread: Vec2,
        /// How far from the point they start.
        radius: f32,
        gravity: f32,
        drag: f32,
        spin: f32,
        additive: bool,
    }
}

pub(super) fn module() -> Module {
    Module::new("particles", "Sparks, dust and explosions.")
        .only_in(&[Phase::Update])
        .with("burst(effect, x, y, options)", "Starts particles all at once.", emit::<false>)
        .with(
            "stream(effect, x, y, options)",
            "Starts particles steadily, while it is called in every frame.",
            emit::<true>,
        )
        .only_in(&[Phase::Draw])
        .with(
            "draw()",
            "Draws the particles now. Without it, they are drawn last.",
            |lua: &mut Lua| {
                let view = &mut *lua.view();
                if !view.emitters.is_drawn {
                    view.emitters.draw(&mut view.scene);
                }
                Ok(())
            },
        )
}

fn emit<const IS_STREAM: bool>(
    lua: &mut Lua,
    name: EffectName,
    x: f32,
    y: f32,
    options: Option<EffectOptions>,
) -> LuaResult<()> {
    let options = options.unwrap_or_default();
    let view = &mut *lua.view();
    let mut effect = name.0;
    assign!(effect, options, count, direction, radius, gravity, drag, spin, additive);
    let pairs = [
        (&mut effect.life, options.life),
        (&mut effect.speed, options.speed),
        (&mut effect.size, options.size),
        (&mut effect.spread, options.spread),
    ];
    for (pair, option) in pairs {
        *pair = option.map_or(*pair, Into::into);
    }
    effect.colour = options.colour.map_or(effect.colour, |colour| (colour, colour.faded(0.0)));
    effect.colour.1 = options.end_colour.unwrap_or(effect.colour.1);
    effect.count = effect.count.clamp(0.0, MAX_COUNT);
    if let Some(picture) = options.image.and_then(|image| assets::picture(&view.assets, image)) {
        effect.speck = Speck::Image(picture.image);
    }
    let effect = effect.scaled(options.scale.unwrap_or(1.0));
    let Emitters { flat, spatial, .. } = &mut view.emitters;
    match options.z {
        None if IS_STREAM => flat.stream_2d(&effect, vec2(x, y), view.frame.dt),
        None => flat.burst_2d(&effect, vec2(x, y)),
        Some(z) if IS_STREAM => spatial.stream(&effect, vec3(x, y, z), view.frame.dt),
        Some(z) => spatial.burst(&effect, vec3(x, y, z)),
    }
    lua.charge(500 + 10 * effect.count as usize)
}
