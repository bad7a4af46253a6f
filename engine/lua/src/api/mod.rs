//! The table `coinop`, through which a script uses the engine. Each file binds one part of it.

mod assets;
mod audio;
mod camera;
mod canvas;
mod grid;
mod lighting;
mod map;
mod math;
mod meshes;
mod particles;
mod physics;
mod physics_options;
mod playtest;
mod rules;
mod scene;
mod shapes;
mod sprites;
mod text;
mod ui;
mod world;

pub(crate) use assets::{AssetDeclaration, LoadedAsset};
pub(crate) use camera::Cameras;
pub(crate) use grid::{Flow, TileGrid};
pub(crate) use particles::Emitters;
pub(crate) use physics::PhysicsWorld;

use crate::binding::Module;
use crate::frame;
use crate::input::ActionStates;
use crate::vm::{Lua, LuaResult};

pub(crate) fn modules() -> Vec<Module> {
    let parts = [assets::bind, map::bind, rules::bind, math::bind, scene::bind, playtest::bind];
    let coinop = Module::new("", "The engine. See docs/lua.md for a guide.");
    vec![
        parts.into_iter().fold(coinop, |module, bind| bind(module.only_in(&[]))),
        rules::save_module(),
        meshes::module(),
        canvas::module::<false>(),
        canvas::module::<true>(),
        lighting::module(),
        world::module(),
        camera::module(),
        particles::module(),
        audio::module(),
        ui::module(),
        grid::module(),
        grid::grid_class(),
        grid::flow_class(),
        physics::module(),
        physics::class(),
        playtest::class(),
    ]
}

pub(crate) fn install(lua: &mut Lua) -> LuaResult<()> {
    let coinop = lua.new_table(0, 0)?;
    lua.set_field(lua.globals(), "coinop", coinop)?;
    for module in modules() {
        module.install(lua, coinop)?;
    }
    ActionStates::install(lua)?;
    frame::install(lua)
}
