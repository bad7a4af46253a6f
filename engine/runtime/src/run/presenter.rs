//! Connects a run to the game's `View`, which draws it and plays its sounds.

use std::any::Any;

use coinop_assets::{Assets, Error, Result};
use coinop_core::{Action, Game, Ghost, Input, Replay};
use coinop_scene::backend::UiHost;
use coinop_scene::{Notice, Request, Scene, Sounds, Surroundings, backend};

use super::typed_run::{TypedRun, ViewState, displayed_sim};

/// The view's side of a run. Until [`create_view`](Self::create_view), the methods do nothing.
#[expect(missing_docs, reason = "they wrap `View`: `set_ghost` is `race`, `notify` is `hear`")]
pub trait Presenter {
    /// Creates the view, which loads its assets.
    fn create_view(&mut self, assets: &mut Assets) -> Result<()>;
    /// After a hot reload, copies the art and titles from `reloaded`, a new run of the same levels.
    fn refresh_setup(&mut self, reloaded: Box<dyn Any>, assets: &mut Assets) -> Result<()>;
    /// Keeps the view and its widgets, and shows them `new_run` in place of this one.
    fn replace_simulation(&mut self, new_run: Box<dyn Any>) -> Result<()>;
    fn reload_assets(&mut self, assets: &mut Assets) -> Result<()>;
    fn set_ghost(&mut self, best: Replay) -> Result<()>;
    fn translate_input(&mut self, frame: &Surroundings, player: usize, input: &mut Input);
    fn shows_touch_button(&self, action: Action) -> bool;
    fn update(&mut self, frame: &Surroundings, assets: &mut Assets, sounds: &mut Sounds);
    /// Lays the widgets out again with their animations ended, for a screenshot.
    fn settle_widgets(&mut self, frame: &Surroundings, assets: &Assets);
    fn draw(&self, frame: &Surroundings, scene: &mut Scene);
    fn draw_colliders(&self, frame: &Surroundings, scene: &mut Scene);
    fn notify(&mut self, frame: &Surroundings, notice: Notice);
    fn take_request(&mut self) -> Option<Request>;
    fn summary(&self) -> String;
    fn view_error(&self) -> Option<Error>;
    fn ui(&self) -> &UiHost;
    fn ui_mut(&mut self) -> &mut UiHost;
}

impl<G: Game> Presenter for TypedRun<G> {
    fn create_view(&mut self, assets: &mut Assets) -> Result<()> {
        let sim = self.timeline.sim();
        let view = (self.factories.new_view)(sim, assets)?;
        self.view = Some(ViewState { view, previous: sim.state().clone(), events: Vec::new() });
        self.new_events.clear();
        Ok(())
    }

    fn refresh_setup(&mut self, reloaded: Box<dyn Any>, assets: &mut Assets) -> Result<()> {
        self.timeline.refresh_setup(&Self::downcast(reloaded)?.0);
        self.reload_assets(assets)
    }

    fn replace_simulation(&mut self, new_run: Box<dyn Any>) -> Result<()> {
        self.timeline = Self::unbox(new_run)?.timeline;
        self.store_previous_state();
        if let Some(state) = &mut self.view {
            state.view.resync(self.timeline.sim());
        }
        Ok(())
    }

    fn reload_assets(&mut self, assets: &mut Assets) -> Result<()> {
        let Some(state) = &mut self.view else { return Ok(()) };
        state.view.reload(self.timeline.sim(), assets)
    }

    fn set_ghost(&mut self, best: Replay) -> Result<()> {
        if let Some(state) = &mut self.view {
            state.view.race(Ghost::new(best).map_err(Error::new)?);
        }
        Ok(())
    }

    fn translate_input(&mut self, frame: &Surroundings, player: usize, input: &mut Input) {
        let Some(ViewState { view, previous, .. }) = &mut self.view else { return };
        let sim = displayed_sim(&self.timeline, &self.prediction);
        view.translate(&backend::frame(sim, previous, &[], frame), player, input);
        self.ui.attach_messages(player, input);
    }

    fn shows_touch_button(&self, action: Action) -> bool {
        let sim = self.timeline.sim();
        self.view.as_ref().is_some_and(|state| state.view.shows_touch_button(sim, action))
    }

    fn update(&mut self, frame: &Surroundings, assets: &mut Assets, sounds: &mut Sounds) {
        let Some(ViewState { view, previous, events }) = &mut self.view else { return };
        events.clear();
        events.append(&mut self.new_events);
        let sim = displayed_sim(&self.timeline, &self.prediction);
        let frame = backend::frame(sim, previous, events, frame);
        view.update(&frame, assets, sounds);
        self.ui.run_view(&frame, assets, |ui| view.ui(&frame, ui));
    }

    fn settle_widgets(&mut self, frame: &Surroundings, assets: &Assets) {
        let Some(ViewState { view, previous, .. }) = &mut self.view else { return };
        let sim = displayed_sim(&self.timeline, &self.prediction);
        let frame = backend::frame(sim, previous, &[], frame);
        self.ui.run_view_settled(&frame, assets, |ui| view.ui(&frame, ui));
    }

    fn draw(&self, frame: &Surroundings, scene: &mut Scene) {
        let Some(ViewState { view, previous, events }) = &self.view else { return };
        scene.time = frame.time;
        let sim = displayed_sim(&self.timeline, &self.prediction);
        view.draw(&backend::frame(sim, previous, events, frame), scene);
        if !self.ui.is_outside_game_scene() {
            self.ui.draw(&mut scene.hud, UiHost::VIEW_LAYER);
        }
    }

    fn draw_colliders(&self, frame: &Surroundings, scene: &mut Scene) {
        let Some(ViewState { view, previous, .. }) = &self.view else { return };
        let sim = displayed_sim(&self.timeline, &self.prediction);
        view.draw_colliders(&backend::frame(sim, previous, &[], frame), scene);
    }

    fn notify(&mut self, frame: &Surroundings, notice: Notice) {
        let Some(ViewState { view, previous, .. }) = &mut self.view else { return };
        let sim = displayed_sim(&self.timeline, &self.prediction);
        view.hear(&backend::frame(sim, previous, &[], frame), notice);
    }

    fn take_request(&mut self) -> Option<Request> {
        self.view.as_mut()?.view.request().or_else(|| self.ui.take_request())
    }

    fn summary(&self) -> String {
        self.view.as_ref().map(|state| state.view.summary(self.timeline.sim())).unwrap_or_default()
    }

    fn view_error(&self) -> Option<Error> {
        self.view.as_ref()?.view.error()
    }

    fn ui(&self) -> &UiHost {
        &self.ui
    }

    fn ui_mut(&mut self) -> &mut UiHost {
        &mut self.ui
    }
}
