//! The game's view, which shows a level as a small island and ties the other view modules together.

mod animator;
mod assets;
mod camera;
mod click_to_move;
mod coords;
mod crates;
mod effects;
mod hints;
mod hud;
mod island;
mod markers;
mod preview;
mod puffin;
mod requests;
mod rival;
mod sea;
mod shapes;
mod shore;
mod text;
mod toolbar;

use coinop::math::{Vec3, vec3};
use coinop::{
    Action, Ambient, Assets, Colour, Frame, Game, Ghost, Input, Notice, Outcome, Phase, Request,
    Result, Scene, Sim, Sounds, Sun, Ui, View, World,
};
use coinop_sokoban_board::{Board, Move, Rules};
use coinop_sokoban_solver::StuckCrates;

use crate::actions::{HINT, JUMP, OVERHEAD_VIEW};
use crate::rules::WAIT_ON_FALL;
use crate::{Sokoban, read_moves};
use animator::Animator;
use assets::Models;
use camera::Camera;
use click_to_move::ClickToMove;
use coords::to_world;
use crates::Crates;
use effects::Effects;
use hints::Hints;
use hud::Hud;
pub(crate) use hud::{GAME_TITLE, GOLD, NAVY};
use island::Island;
use markers::Markers;
pub(crate) use preview::preview;
use puffin::Puffin;
use requests::RequestQueue;
use rival::Rival;
use sea::Sea;
use shapes::Shapes;
pub(crate) use text::{MENU, moves_and_pushes};
use toolbar::Toolbar;

const SUN: Sun = Sun::new(vec3(0.6, -1.0, -0.42), Colour::hex(0xfff1d6), 0.78);
const SKY: Ambient = Ambient::new(Colour::hex(0xd4e4ff), Colour::hex(0xc4b4a8), 0.55);

/// Under the mirror rules, each goal has a pennant at this offset from its centre.
const GOAL_PENNANT_OFFSET: Vec3 = vec3(-0.36, 0.0, -0.36);

const SHORE_TEXTURE_SIDE: u32 = 1024;

pub(crate) struct SokobanView {
    models: Models,
    island: Island,
    sea: Sea,
    camera: Camera,
    effects: Effects,
    shapes: Shapes,
    requests: RequestQueue,
    hints: Hints,
    toolbar: Toolbar,
    visuals: StateVisuals,
    rival: Option<Rival>,
}

/// The parts of the view that track the game's state, and are rebuilt after a rewind or a seek.
struct StateVisuals {
    animator: Animator,
    puffin: Puffin,
    crates: Crates,
    hud: Hud,
    click_to_move: ClickToMove,
    stuck_crates: Option<StuckCrates>,
}

impl StateVisuals {
    fn new(sim: &Sim<Sokoban>) -> Self {
        let board = &sim.setup().content.board;
        let state = sim.state();
        let mut animator = Animator::new(state.position());
        animator.has_fallen = state.has_fallen();
        animator.seconds_since_win = (state.outcome() == Outcome::Won).then_some(0.0);
        let stuck_crates = StuckCrates::new(board, state.position());
        let crates = Crates::new(board, &animator);
        let hud = Hud::new(sim, crates.count_on_goals());
        let click_to_move = ClickToMove::default();
        Self { animator, puffin: Puffin::new(), crates, hud, click_to_move, stuck_crates }
    }
}

impl View<Sokoban> for SokobanView {
    fn new(sim: &Sim<Sokoban>, assets: &mut Assets) -> Result<Self> {
        let models = Models::load(assets)?;
        let island = Island::new(&sim.setup().content.board, &models);
        Ok(Self {
            models,
            sea: Sea::new(&island, SHORE_TEXTURE_SIDE, assets),
            camera: Camera::new(island.bounds),
            island,
            effects: Effects::new(assets)?,
            shapes: Shapes::new(assets),
            requests: RequestQueue::new(&sim.setup().content.board),
            hints: Hints::default(),
            toolbar: Toolbar::default(),
            visuals: StateVisuals::new(sim),
            rival: None,
        })
    }

    // The view holds only handles to assets, so a reload can leave the camera and the hint alone.
    fn reload(&mut self, _: &Sim<Sokoban>, _: &mut Assets) -> Result<()> {
        Ok(())
    }

    fn race(&mut self, ghost: Ghost<Sokoban>) {
        self.rival = Some(Rival::new(ghost));
    }

    fn resync(&mut self, sim: &Sim<Sokoban>) {
        self.visuals = StateVisuals::new(sim);
        self.hints.clear();
        self.requests.mark_unsaved();
    }

    /// Makes the direction keys relative to the camera, and adds the presses of click-to-move.
    fn translate(&mut self, frame: &Frame<'_, Sokoban>, _player: usize, input: &mut Input) {
        *input = input.turned(self.camera.orbit.quarter_turns());
        self.visuals.click_to_move.override_input(input);
        // A fall into the sea is final in old replays and with `--moves`. This command lets a
        // player who takes over such a game undo it.
        if frame.state.ends_on_fall && frame.setup.content.board.rules() == Rules::Mirror {
            input.command = Some(WAIT_ON_FALL);
        }
    }

    fn shows_touch_button(&self, sim: &Sim<Sokoban>, action: Action) -> bool {
        action != JUMP || sim.setup().content.board.rules() == Rules::Mirror
    }

    fn update(&mut self, frame: &Frame<'_, Sokoban>, _assets: &mut Assets, sounds: &mut Sounds) {
        self.update_player_aids(frame, sounds);
        let StateVisuals { animator, puffin, crates, hud, .. } = &mut self.visuals;
        animator.update(frame.events, frame.dt);
        for event in &animator.started_events {
            puffin.on_event(event);
            self.effects.play_for(event, animator.player_position(), sounds);
        }
        if let Some(change) = crates.update(&frame.setup.content.board, animator, frame.dt) {
            let fraction = crates.count_on_goals() as f32 / animator.after.crates.len() as f32;
            self.effects.on_goal_change(change, fraction, sounds);
        }
        if let Some(rival) = &mut self.rival {
            rival.update(frame);
        }
        self.camera.update(frame);
        self.effects.shake.update(frame);
        self.effects.update(animator, frame.dt, sounds);
        puffin.update(self.camera.orbit.yaw, frame.dt);
        hud.update(&animator.after, crates.count_on_goals(), frame.dt);
    }

    fn ui(&mut self, frame: &Frame<'_, Sokoban>, ui: &mut Ui) {
        if let Some(action) = self.toolbar.declare(frame, ui) {
            self.visuals.click_to_move.press(action);
        }
    }

    fn draw(&self, frame: &Frame<'_, Sokoban>, scene: &mut Scene) {
        let StateVisuals { animator, puffin, crates, hud, .. } = &self.visuals;
        let world = &mut scene.world;
        scene.backdrop = sea::BACKDROP;
        world.sun = SUN;
        world.ambient = SKY;
        let shake = self.effects.shake.offset();
        world.camera = self.camera.to_camera_3d(animator.player_position(), shake, frame);
        world.extend(self.island.props.instances());
        self.sea.draw_water(world, &self.models, self.camera.orbit.yaw, frame.time);
        self.sea.draw_harbour(world, &self.models, frame.time);
        crates.draw(world, &self.models, &self.shapes, animator, frame.time);
        puffin.draw(world, &self.models, animator, frame.time);
        self.effects.particles.draw(world);
        draw_goal_pennants(&frame.setup.content.board, &self.models, world);
        if let Some(rival) = &self.rival {
            rival.draw(world, &self.models);
        }
        if frame.phase == Phase::Playing {
            self.draw_player_aids(frame, scene);
        }
        if frame.phase != Phase::Title {
            hud.draw(frame, &mut scene.hud);
        }
    }

    /// Handles menu choices and the clipboard.
    fn hear(&mut self, frame: &Frame<'_, Sokoban>, notice: Notice) {
        match notice {
            Notice::Chosen(text::HINT) => self.hints.toggle_search(frame),
            Notice::Chosen(text::WATCH_SOLUTION) => self.requests.watch_best_solution(frame),
            Notice::Chosen(text::COPY_MOVES) => self.requests.copy_moves(frame),
            Notice::Chosen(text::STUCK_WARNINGS) => self.requests.toggle_warnings(&frame.progress),
            Notice::CopyWanted => self.requests.copy_level(frame),
            Notice::Pasted(pasted) => self.paste(frame, &pasted),
            _ => {}
        }
    }

    fn request(&mut self) -> Option<Request> {
        self.requests.queue.pop_front()
    }

    fn summary(&self, sim: &Sim<Sokoban>) -> String {
        let position = sim.state().position();
        match sim.state().outcome() {
            Outcome::Lost => "Into the sea!".into(),
            _ => moves_and_pushes(position.moves as usize, position.pushes as usize),
        }
    }
}

impl SokobanView {
    fn update_player_aids(&mut self, frame: &Frame<'_, Sokoban>, sounds: &mut Sounds) {
        if !frame.events.is_empty() {
            if let Some(stuck_crates) = &mut self.visuals.stuck_crates {
                stuck_crates.update(frame.state.position());
            }
            self.requests.mark_unsaved();
        }
        self.requests.autosave(frame);
        self.hints.update(frame);
        if frame.phase == Phase::Playing {
            self.camera.is_overhead ^= frame.devices.is_pressed(OVERHEAD_VIEW);
            if frame.devices.is_pressed(HINT) {
                self.hints.toggle_search(frame);
            }
        }
        let player = self.visuals.animator.player_position();
        let camera = self.camera.to_camera_3d(player, self.effects.shake.offset(), frame);
        if self.visuals.click_to_move.update(frame, camera) {
            self.effects.on_unreachable_click(sounds);
        }
    }

    /// Plays pasted moves from where the player stands, or from the start if they win from there.
    fn paste(&mut self, frame: &Frame<'_, Sokoban>, pasted: &str) {
        let Ok(moves) = read_moves(pasted) else {
            return self.requests.notify("The clipboard holds neither a level nor moves");
        };
        let level = &frame.setup.content;
        let restart_first = level.is_won_by(&moves);
        if frame.state.has_fallen() && !restart_first {
            return self.requests.notify(text::UNDO_FALL);
        }
        let from = if restart_first { level.board.start() } else { frame.state.position() };
        let (legal, outcome) = from.clone().apply_inputs(&level.board, &moves);
        if legal.len() < moves.len() && outcome != Outcome::Won {
            self.requests.notify("Some of those moves do not fit this level");
        }
        self.visuals.click_to_move.set_route(restart_first, legal.into_iter().map(Move::input));
    }

    fn draw_player_aids(&self, frame: &Frame<'_, Sokoban>, scene: &mut Scene) {
        let StateVisuals { animator, click_to_move, stuck_crates, .. } = &self.visuals;
        let mut markers = Markers { world: &mut scene.world, shapes: &self.shapes };
        let enabled =
            stuck_crates.as_ref().filter(|_| requests::stuck_warnings_enabled(&frame.progress));
        let stuck = enabled.map_or(&[][..], |crates| &crates.cells);
        markers.draw_selection(click_to_move, frame);
        if animator.current().is_none() && !frame.state.has_fallen() {
            markers.draw_beam(&frame.setup.content.board, &animator.after, frame.time);
        }
        markers.draw_stuck_crates(stuck);
        if island::is_large(&frame.setup.content.board) {
            markers.draw_player_ring(animator.player_position());
        }
        let mut banner =
            |line: &str, progress| hud::draw_banner(frame, &mut scene.hud, line, progress);
        if animator.has_fallen {
            banner(text::UNDO_FALL, 0.0);
        } else if let Some(progress) = self.hints.finder.progress() {
            banner("Thinking. Ask again to stop", progress);
        } else if let Some(hint) = &self.hints.current {
            markers.draw_hint(hint, frame.time);
            banner(&text::hint(hint), 0.0);
        } else if !stuck.is_empty() {
            banner("That crate can never reach a ring", 0.0);
        } else if let Some(tip) = frame.setup.content.tip() {
            banner(&coinop::printable(tip), 0.0);
        }
    }
}

fn draw_goal_pennants(board: &Board, models: &Models, world: &mut World) {
    if board.rules() == Rules::Mirror {
        for goal in board.goals() {
            world.model(models.pennant, to_world(goal) + GOAL_PENNANT_OFFSET).scale(2.0);
        }
    }
}
