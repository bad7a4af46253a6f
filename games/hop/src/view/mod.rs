//! The game's view, in which a dango (a rice dumpling) hops across a picnic cloth.

mod art;
mod camera;
mod decorations;
mod effects;
mod environment;
mod hud;
mod player_frame;
mod pose;
mod race_hud;
pub(crate) mod strings;

use coinop::math::{Vec2, Vec3, vec3};
use coinop::{
    Assets, Colour, Frame, Ghost, Input, Phase, Request, Result, Scene, Sim, Sounds, View, World,
    ease,
};

use crate::rules::{CANCEL_CHARGE, Event, Hop, JUMP, PlayerState};
use art::Models;
pub(crate) use art::{PINK, PLUM};
use camera::Camera;
use effects::Effects;
use environment::Environment;
use hud::Hud;
pub(crate) use hud::TOGGLE_POWER_BAR;
use player_frame::PlayerFrame;
use pose::Pose;

const GHOST_TINT: Colour = Colour::rgba(170, 205, 255, 125);
const RIVAL_OPACITY: f32 = 0.7;
const NAME_TAG_HEIGHT: f32 = 11.0;
/// A spectator's camera moves to the leader once they are this many platforms ahead.
const LEAD_TO_FOLLOW: u32 = 2;
const APPEAR_SECONDS: f32 = 0.4;
/// How far the dango's face turns from the camera towards the next platform.
const FACE_TURN_RADIANS: f32 = 0.45;

pub(crate) struct HopView {
    models: Models,
    camera: Camera,
    environment: Environment,
    effects: Effects,
    hud: Hud,
    /// A replay of the best run on this seed's course (its row of platforms).
    ghost: Option<Ghost<Hop>>,
    /// The player whom the camera follows.
    player: usize,
    /// The direction in which the face is turned, from -1 (left) to 1 (right).
    face_turn: f32,
    seconds_since_spawn: f32,
    /// The latest tick and the view's time at it. The fall's animation goes on after the last tick.
    last_tick: (u32, f32),
    /// Whether play was just paused, rewound or taken over from a replay. If so, a released jump
    /// button cancels the charge and does not jump.
    is_interrupted: bool,
}

impl View<Hop> for HopView {
    fn new(sim: &Sim<Hop>, assets: &mut Assets) -> Result<Self> {
        let course = &sim.state().course;
        Ok(Self {
            models: Models::load(assets)?,
            camera: Camera::new(sim.state()),
            environment: Environment::new(course, assets)?,
            effects: Effects::new(assets)?,
            hud: Hud::new(),
            ghost: None,
            player: 0,
            face_turn: 0.0,
            seconds_since_spawn: APPEAR_SECONDS,
            last_tick: (sim.ticks(), 0.0),
            is_interrupted: true,
        })
    }

    fn reload(&mut self, sim: &Sim<Hop>, assets: &mut Assets) -> Result<()> {
        let fresh = Self::new(sim, assets)?;
        *self = Self { ghost: self.ghost.take(), ..fresh };
        Ok(())
    }

    fn race(&mut self, best_run_ghost: Ghost<Hop>) {
        self.ghost = Some(best_run_ghost);
    }

    fn resync(&mut self, sim: &Sim<Hop>) {
        self.follow(sim.state(), self.player);
        self.is_interrupted = true;
    }

    /// The engine calls this to let the view edit each tick's input before the rules see it.
    fn translate(&mut self, frame: &Frame<Hop>, player: usize, input: &mut Input) {
        let is_charging = matches!(frame.state.racer(player).player, PlayerState::Charging { .. });
        let is_still_held = input.is_held(JUMP) && !input.is_pressed(JUMP);
        if self.is_interrupted && is_charging && !is_still_held {
            input.command = Some(CANCEL_CHARGE);
        }
        self.is_interrupted = false;
    }

    fn update(&mut self, frame: &Frame<Hop>, _: &mut Assets, sounds: &mut Sounds) {
        let player = frame.local_player.unwrap_or_else(|| self.player_to_watch(frame.state));
        if player != self.player {
            self.follow(frame.state, player);
        }
        let frame = &PlayerFrame::new(frame, player);
        let hop = frame.state;
        self.is_interrupted |= frame.phase != Phase::Playing;
        if frame.ticks != self.last_tick.0 {
            self.last_tick = (frame.ticks, frame.time);
        }
        self.seconds_since_spawn += frame.dt;
        for event in frame.events() {
            match event {
                Event::Recentred(shift) => self.camera.target -= shift,
                Event::Respawned => self.seconds_since_spawn = 0.0,
                _ => {}
            }
        }
        self.camera.shake.update(frame.whole);
        self.camera.update(hop, frame.screen, frame.dt);
        let to_next = hop.course.next().top - hop.course.current().top;
        let rightwards = self.camera.camera_3d().view().transform_vector3(to_next).x;
        self.face_turn = ease::follow(self.face_turn, rightwards.signum(), 0.08, frame.dt);
        if let Some(ghost) = &mut self.ghost {
            ghost.keep_up(frame.ticks); // Seeks the ghost to the same tick.
        }
        self.environment.update(frame);
        self.hud.update(frame);
        let pose = self.pose(hop, frame);
        self.effects.update(frame, pose, &mut self.camera.shake, sounds);
    }

    fn draw(&self, frame: &Frame<Hop>, scene: &mut Scene) {
        let frame = &PlayerFrame::new(frame, self.player);
        let hop = frame.state;
        let camera = self.camera.camera_3d();
        scene.world.camera = camera;
        self.environment.draw(frame, &self.models, scene);

        let world = &mut scene.world;
        let spring = self.environment.spring_offset(&hop.course);
        let spring_offset = Vec3::Y * if hop.player.is_grounded() { spring } else { 0.0 };
        let scale = ease::overshoot(self.seconds_since_spawn / APPEAR_SECONDS).max(0.01);
        let pose = self.pose(hop, frame).moved(spring_offset);
        pose.draw(world, &self.models, self.facing_yaw(), scale, [Colour::WHITE, Colour::CLEAR]);
        if hop.score.streak > 0 {
            let radius = frame.setup.content.centre_radius * (1.0 + 0.1 * (frame.time * 6.0).sin());
            let centre = hop.course.next().top + Vec3::Y * 0.12;
            world.model(self.models.centre_marker, centre).scale(radius).shadow(false);
        }
        self.effects.draw(world, &self.models);
        if frame.phase != Phase::Title {
            if let Some(best) = self.ghost.as_ref().map(Ghost::state) {
                self.draw_other(frame, best, [GHOST_TINT, Colour::CLEAR], world);
            }
            if frame.is_race() {
                self.draw_rivals(frame, scene);
                race_hud::draw(frame, camera, &mut scene.hud);
            }
            let best = self.ghost.as_ref().map(|ghost| ghost.end().score);
            self.hud.draw(frame, best, camera, &mut scene.hud);
        }
    }

    /// Outlines each platform's top, and the band around it in which the player topples.
    fn draw_colliders(&self, frame: &Frame<Hop>, scene: &mut Scene) {
        let topple_margin = frame.setup.content.piece_radius;
        for (_, platform) in frame.state.racer(self.player).course.platforms() {
            let corner = |step: u8, margin: f32| {
                let unit = Vec2::from_angle(f32::from(step) / 32.0 * std::f32::consts::TAU);
                let edge =
                    unit / if platform.kind.is_round() { 1.0 } else { unit.abs().max_element() };
                let point =
                    platform.top + vec3(edge.x, 0.0, edge.y) * (platform.half_width + margin);
                scene.world.camera.to_hud(frame.screen, point).unwrap_or_default()
            };
            for (margin, rgb) in [(0.0, 0x00a050), (topple_margin, 0xff2040)] {
                for step in 0..32 {
                    let [from, to] = [step, step + 1].map(|step| corner(step, margin));
                    scene.hud.line(from, to, 2.0, Colour::hex(rgb));
                }
            }
        }
    }

    fn request(&mut self) -> Option<Request> {
        self.hud.request.take()
    }

    fn summary(&self, sim: &Sim<Hop>) -> String {
        let Hop { score, course, .. } = sim.state().racer(self.player);
        let first_line = match sim.state().is_race() {
            true => format!("{} {}", strings::PLACE, sim.state().place_of(self.player)),
            false => format!("{} {}", strings::SCORE, score.points),
        };
        format!("{first_line}\n{} {}", strings::PLATFORMS, course.current_number())
    }
}

impl HopView {
    fn follow(&mut self, state: &Hop, player: usize) {
        self.player = player;
        self.camera = Camera::new(state.racer(player));
        self.effects.clear();
    }

    fn player_to_watch(&self, state: &Hop) -> usize {
        let leader = state.leader();
        let [own, best] = [self.player, leader].map(|i| state.racer(i).course.current_number());
        if best >= own + LEAD_TO_FOLLOW || state.winner().is_some() { leader } else { self.player }
    }

    fn pose(&self, hop: &Hop, frame: &Frame<Hop>) -> Pose {
        let seconds_since_end =
            if frame.phase == Phase::Over { frame.time - self.last_tick.1 } else { 0.0 };
        let seconds_since = |tick| frame.seconds_since(tick) + seconds_since_end;
        Pose::new(hop, &frame.setup.content, frame.blend, seconds_since)
    }

    fn facing_yaw(&self) -> f32 {
        self.camera.yaw + FACE_TURN_RADIANS * self.face_turn
    }

    fn draw_rivals(&self, frame: &PlayerFrame, scene: &mut Scene) {
        let racers = frame.whole.state.racers().enumerate();
        for (player, rival) in racers.filter(|&(player, _)| player != self.player) {
            // A tint alone would turn the dango's own pink and green to grey.
            let colour = race_hud::PLAYER_COLOURS[player];
            let colours = [colour.mix(Colour::BLACK, 0.3).faded(RIVAL_OPACITY), colour.faded(0.7)];
            let foot = self.draw_other(frame, rival, colours, &mut scene.world);
            let above = foot.map(|foot| foot + Vec3::Y * NAME_TAG_HEIGHT);
            if let Some(head) =
                above.and_then(|point| scene.world.camera.to_hud(frame.screen, point))
            {
                race_hud::draw_name_tag(frame, player, head, &mut scene.hud);
            }
        }
    }

    /// Draws a ghost or a rival, whose positions are relative to their own current platform. Returns
    /// where their foot is, unless that platform is out of reach.
    fn draw_other(
        &self,
        frame: &PlayerFrame,
        other: &Hop,
        tint_and_glow: [Colour; 2],
        world: &mut World,
    ) -> Option<Vec3> {
        let own_number = other.course.current_number();
        let (_, platform) = frame.state.course.platforms().find(|&(n, _)| n == own_number)?;
        let pose = self.pose(other, frame).moved(platform.top.with_y(0.0));
        // They are a little smaller, so that they do not z-fight with the player.
        pose.draw(world, &self.models, self.facing_yaw(), 0.94, tint_and_glow);
        Some(pose.foot)
    }
}
