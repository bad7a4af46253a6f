//! Turns clicks and pasted moves into key presses, so that a replay never depends on the camera.

use std::collections::VecDeque;

use coinop::math::{IVec2, Ray, Vec3Swizzles};
use coinop::{Action, Camera3d, Frame, Input, Phase, Timer};
use coinop_sokoban_board::{MoveInput, Position, Routes};

use crate::Sokoban;
use crate::actions::{CLICK, RESTART, action_for};

/// A press that moves further than this many HUD units is a camera drag and not a click.
const DRAG_THRESHOLD: f32 = 8.0;
/// Picking tests the ray against the crates at these heights, in cells, from the top down.
const PICK_HEIGHTS: [f32; 3] = [0.75, 0.5, 0.25];
/// A route takes this many ticks per step, or one tick while over `LONG_ROUTE_STEPS` remain.
const STEP_TICKS: u32 = 5;
const LONG_ROUTE_STEPS: usize = 40;

#[derive(Default)]
pub(super) struct ClickToMove {
    route: VecDeque<Action>,
    step_timer: Timer,
    drag_distance: Option<f32>,
    pub(super) hovered: Option<IVec2>,
    /// The crate that was clicked. `reachable` lists the cells that it can be pushed to.
    pub(super) selected: Option<IVec2>,
    pub(super) reachable: Vec<IVec2>,
}

impl ClickToMove {
    pub(super) fn set_route(&mut self, restart: bool, moves: impl IntoIterator<Item = MoveInput>) {
        let restart = restart.then_some(RESTART);
        self.route = restart.into_iter().chain(moves.into_iter().map(action_for)).collect();
        self.deselect();
    }

    /// Presses an action in place of any walk that is under way.
    pub(super) fn press(&mut self, action: Action) {
        self.route.retain(|action| !Action::DIRECTIONS.contains(action));
        self.route.push_back(action);
    }

    /// Replaces the input with the route's next step. Any press by the player cancels the route.
    pub(super) fn override_input(&mut self, input: &mut Input) {
        self.step_timer.tick();
        if !input.pressed.is_empty() {
            self.route.clear();
        } else if !self.step_timer.is_running()
            && let Some(action) = self.route.pop_front()
        {
            self.step_timer.start(if self.route.len() > LONG_ROUTE_STEPS { 1 } else { STEP_TICKS });
            *input = Input::pressing(action);
        }
    }

    /// Returns whether the player clicked somewhere that cannot be reached.
    pub(super) fn update(&mut self, frame: &Frame<'_, Sokoban>, camera: Camera3d) -> bool {
        let devices = frame.devices;
        if !frame.events.is_empty() {
            self.deselect();
        }
        let can_move = frame.phase == Phase::Playing && !frame.state.has_fallen();
        let pointer = devices.pointer.filter(|_| can_move && !frame.is_watching);
        self.hovered =
            pointer.and_then(|at| pick(camera.ray(frame.screen, at), frame.state.position()));
        let before = devices.is_pressed(CLICK).then_some(0.0).or(self.drag_distance);
        self.drag_distance = before.map(|distance| distance + devices.drag.length());
        let finished_drag = self.drag_distance.take_if(|_| !devices.is_held(CLICK));
        let is_click = finished_drag.is_some_and(|distance| distance < DRAG_THRESHOLD);
        self.hovered.filter(|_| is_click).is_some_and(|cell| !self.click(frame, cell))
    }

    /// Selects a crate or starts a route, and returns false if there is no route.
    fn click(&mut self, frame: &Frame<'_, Sokoban>, cell: IVec2) -> bool {
        let board = &frame.setup.content.board;
        let position = frame.state.position();
        self.route.clear();
        if self.selected == Some(cell) {
            self.deselect();
        } else if position.crate_at(cell).is_some() {
            self.selected = Some(cell);
            self.reachable = Routes::new(board, position, Some(cell)).destinations();
            return !self.reachable.is_empty();
        } else {
            let steps = Routes::new(board, position, self.selected).path_to(cell);
            self.set_route(false, steps.iter().flatten().copied().map(MoveInput::Step));
            return steps.is_some();
        }
        true
    }

    fn deselect(&mut self) {
        self.selected = None;
        self.reachable.clear();
    }
}

/// Returns the cell of the first crate that the ray hits, or else of the floor that it hits.
fn pick(ray: Ray, position: &Position) -> Option<IVec2> {
    for hit in PICK_HEIGHTS.into_iter().filter_map(|height| ray.hit_ground(height)) {
        let centre = hit.xz().round();
        let is_inside = (hit.xz() - centre).abs().max_element() < 0.4;
        if is_inside && position.crate_at(centre.as_ivec2()).is_some() {
            return Some(centre.as_ivec2());
        }
    }
    Some(ray.hit_ground(0.0)?.xz().round().as_ivec2())
}
