//! The view of a Lua game, as the engine sees it.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::mem::swap;
use std::rc::Rc;

use coinop::{
    Assets, Error, Frame, Input, Request, Result, Rng, Scene, Sim, Sounds, Surroundings, Ui, View,
};

use crate::api::{Cameras, Emitters, LoadedAsset};
use crate::content::Content;
use crate::data::{Data, Tree};
use crate::frame::frame_table;
use crate::game::LuaGame;
use crate::host::Phase;
use crate::manifest::Present;
use crate::program::{Call, Kept};
use crate::vm::{FromLua, Function, Lua, LuaResult, Table, Text, expected};

/// What the script's drawing functions work on. The engine's scene, sounds and widgets are swapped
/// in for the length of a call, because a Lua function cannot borrow them.
pub(crate) struct ViewState {
    pub(crate) scene: Scene,
    pub(crate) sounds: Sounds,
    pub(crate) ui: Ui,
    pub(crate) frame: Surroundings,
    pub(crate) previous: Rc<Data>,
    pub(crate) assets: Vec<LoadedAsset>,
    pub(crate) actions: Vec<coinop::Action>,
    pub(crate) cameras: Cameras,
    pub(crate) emitters: Emitters,
    pub(crate) requests: VecDeque<Request>,
    pub(crate) messages: Vec<Tree>,
    rng: Rng,
}

impl<'a> Lua<'a> {
    /// The view's data. Only functions that are limited to the view's callbacks may call this.
    #[inline]
    pub(crate) fn view(&self) -> RefMut<'a, ViewState> {
        RefMut::map(self.host.view.borrow_mut(), |view| {
            &mut **view.as_mut().expect("a view is running")
        })
    }

    /// Calls `contents` from inside one of the engine's own closures, such as that of
    /// `Canvas::sorted`. `enclose` gets the value in `slot`, and passes on the one to work on.
    pub(crate) fn enclosed<T: Default, R>(
        &mut self,
        slot: fn(&mut ViewState) -> &mut T,
        contents: Function,
        enclose: impl FnOnce(&mut T, &mut dyn FnMut(&mut T)) -> R,
    ) -> LuaResult<R> {
        let mut outer = std::mem::take(slot(&mut self.view()));
        let mut result = Ok(());
        let returned = enclose(&mut outer, &mut |inner| {
            swap(inner, slot(&mut self.view()));
            result = self.call(contents.0, &[]).map(drop);
            swap(inner, slot(&mut self.view()));
        });
        *slot(&mut self.view()) = outer;
        result.map(|()| returned)
    }
}

pub(crate) struct LuaView {
    /// The script's `view` table.
    table: Kept,
    /// It is empty only while the script has it.
    state: RefCell<Option<Box<ViewState>>>,
    /// After an error only `draw` is called, to keep the game on screen, and only if it still works.
    error: RefCell<Option<Error>>,
    /// What `draw` had drawn when it failed.
    last_scene: RefCell<Option<Scene>>,
}

impl LuaView {
    fn load(content: &Content, game: &LuaGame, assets: &mut Assets) -> Result<Self> {
        let program = content.program()?;
        let mut loaded = Vec::new();
        for declaration in program.vm.host.assets.borrow().iter() {
            loaded.push(match declaration.load(assets) {
                Ok(asset) => asset,
                Err(error) if content.is_complete() => return Err(declaration.locate(error)),
                Err(error) => {
                    tracing::warn!(
                        "{}; `--game` gives a replay or a guest the game's own files",
                        error.headline()
                    );
                    LoadedAsset::Missing
                }
            });
        }
        let state = ViewState {
            scene: Scene::default(),
            sounds: Sounds::default(),
            ui: Ui::default(),
            frame: Surroundings::default(),
            previous: game.state.clone(),
            assets: loaded,
            actions: program.manifest.all_actions.clone(),
            cameras: Cameras::default(),
            emitters: Emitters::new(assets),
            requests: VecDeque::new(),
            messages: Vec::new(),
            rng: Rng::new(0),
        };
        let mut view = Self {
            table: program.keep(None),
            state: Some(Box::new(state)).into(),
            error: RefCell::default(),
            last_scene: RefCell::default(),
        };
        view.start_table(game);
        Ok(view)
    }

    /// Calls `game.view`, or else starts with an empty table.
    fn start_table(&mut self, game: &LuaGame) {
        let program = self.table.program.clone();
        let table = program.manifest.game.view.and_then(|view| {
            self.call(Phase::NewView, game, &|lua, state| {
                let table = lua.call_protected(view.0, &[*state])?;
                Table::from_lua(table, lua)
                    .map_err(|_| expected("game.view to return a table", table))
            })
        });
        self.table = program.keep(table);
    }

    fn state(&self) -> RefMut<'_, ViewState> {
        RefMut::map(self.state.borrow_mut(), |state| {
            &mut **state.as_mut().expect("no call is running")
        })
    }

    /// Lends the view's data to the script for one call. Returns `None` if that fails.
    fn call<T>(&self, phase: Phase, game: &LuaGame, call: Call<T>) -> Option<T> {
        // If `start` failed, there is no state to show.
        if *game.state == Data::default() {
            return None;
        }
        let program = &self.table.program;
        let host = &program.vm.host;
        host.rng.replace(self.state().rng.clone());
        host.view.swap(&self.state);
        let result = program.call(phase, &game.state, call);
        host.view.swap(&self.state);
        self.state().rng.clone_from(&host.rng.borrow());
        result
            .map_err(|error| _ = self.error.borrow_mut().get_or_insert(game.explain(error)))
            .ok()
            .map(|(value, _)| value)
    }

    /// Calls `update`, `ui` or `draw`, and returns whether it ran without an error.
    fn present(&self, phase: Phase, callback: Option<Present>, frame: &Frame<LuaGame>) -> bool {
        let Some(callback) =
            callback.filter(|_| phase == Phase::Draw || self.error.borrow().is_none())
        else {
            return true;
        };
        let program = &self.table.program;
        self.state().frame.clone_from(frame);
        self.state().previous = frame.previous.state.clone();
        program.vm.host.save_data.replace(frame.setup.save_data.clone());
        let called = self.call(phase, frame.state, &|lua, state| {
            let table = frame_table(lua, frame, &program.manifest)?;
            lua.call_protected(callback.0, &[*state, table, self.table.value])
        });
        called.is_some()
    }

    fn manifest(&self) -> &crate::manifest::Game {
        &self.table.program.manifest.game
    }

    /// Whether the view's script is the run's. A rewind past an edit returns to an older one.
    fn is_for(&self, content: &Content) -> bool {
        content.program().is_ok_and(|program| Rc::ptr_eq(program, &self.table.program))
    }
}

impl View<LuaGame> for LuaView {
    fn new(sim: &Sim<LuaGame>, assets: &mut Assets) -> Result<Self> {
        if let Ok(program) = sim.setup().content.program() {
            program.vm.host.save_data.replace(sim.setup().save_data.clone());
        }
        Self::load(&sim.setup().content, sim.state(), assets)
    }

    fn resync(&mut self, sim: &Sim<LuaGame>) {
        // A view that ran out of time is not tried again, because each try would stall a frame.
        if self
            .error
            .get_mut()
            .take_if(|error| !error.cause().starts_with(crate::vm::TOO_LONG))
            .is_some()
        {
            self.last_scene.take();
        }
        self.state().emitters.clear();
        self.state().cameras.snap();
        if self.is_for(&sim.setup().content) && self.error.get_mut().is_none() {
            self.start_table(sim.state());
        }
    }

    fn translate(&mut self, frame: &Frame<LuaGame>, player: usize, input: &mut Input) {
        let has_pointer =
            self.manifest().pointer == Some(true) && player == frame.devices.pointer_player;
        if let Some(pointer) = frame.devices.pointer.filter(|_| has_pointer) {
            *input = input.pointing_at(self.state().cameras.flat.from_hud(frame.screen, pointer));
        }
    }

    fn update(&mut self, frame: &Frame<LuaGame>, assets: &mut Assets, sounds: &mut Sounds) {
        if !self.is_for(&frame.setup.content)
            && let Ok(view) = Self::load(&frame.setup.content, frame.state, assets)
        {
            *self = view;
        }
        swap(sounds, &mut self.state().sounds);
        let is_ok = self.present(Phase::Update, self.manifest().update, frame);
        let mut state = self.state();
        swap(sounds, &mut state.sounds);
        if !is_ok {
            sounds.clear();
        }
        state.cameras.update(frame, sounds);
        state.emitters.update(frame.dt);
    }

    fn ui(&mut self, frame: &Frame<LuaGame>, ui: &mut Ui) {
        swap(ui, &mut self.state().ui);
        self.present(Phase::Ui, self.manifest().ui, frame);
        swap(ui, &mut self.state().ui);
        for message in self.state().messages.drain(..) {
            ui.send(&message);
        }
    }

    fn draw(&self, frame: &Frame<LuaGame>, scene: &mut Scene) {
        if let Some(last_scene) = &*self.last_scene.borrow() {
            scene.canvas.clone_from(&last_scene.canvas);
            scene.world.clone_from(&last_scene.world);
            scene.backdrop = last_scene.backdrop;
            return;
        }
        self.state().cameras.apply(scene);
        self.state().emitters.is_drawn = false;
        swap(scene, &mut self.state().scene);
        let is_ok = self.present(Phase::Draw, self.manifest().draw, frame);
        let state = &mut *self.state();
        swap(scene, &mut state.scene);
        if !state.emitters.is_drawn {
            state.emitters.draw(scene);
        }
        if !is_ok {
            self.last_scene.replace(Some(scene.clone()));
        }
    }

    fn request(&mut self) -> Option<Request> {
        self.state().requests.pop_front()
    }

    fn error(&self) -> Option<Error> {
        self.error.borrow().clone()
    }

    fn summary(&self, sim: &Sim<LuaGame>) -> String {
        let text = self.manifest().summary.and_then(|summary| {
            self.call(Phase::Summary, sim.state(), &|lua, state| {
                Text::from_lua(lua.call_protected(summary.0, &[*state])?, lua)
            })
        });
        text.map_or_else(|| format!("Score {}", sim.status().score), |text| text.0)
    }
}
