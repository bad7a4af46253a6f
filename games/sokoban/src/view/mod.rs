//! Puffin Pier's look and sound. One cell is one unit; columns run along X and rows along Z.

mod art;
mod camera;
mod cargo;
mod feedback;
mod hud;
mod pacer;
mod puffin;
mod quay;
mod sea;
mod shore;

use coinop::math::{IVec2, Vec3, vec3};
use coinop::{
    Ambient, Assets, Colour, Direction, Frame, Input, Phase, Result, Scene, Sim, Sounds, Sun, View,
};

use crate::rules::{Event, Sokoban, counted};
use art::Models;
use camera::Camera;
use cargo::Cargo;
use feedback::Feedback;
use hud::Hud;
pub(crate) use hud::{GOLD, NAVY, TITLE};
use pacer::Pacer;
use puffin::Puffin;
use quay::Quay;
use sea::Sea;

const SUN: Sun = Sun::new(vec3(0.6, -1.0, -0.42), Colour::hex(0xfff1d6), 0.78);
const SKY: Ambient = Ambient::new(Colour::hex(0xd4e4ff), Colour::hex(0xc4b4a8), 0.55);

/// A level as a little island.
pub(crate) struct Pier {
    models: Models,
    quay: Quay,
    sea: Sea,
    camera: Camera,
    feedback: Feedback,
    cast: Cast,
}

/// All that follows the state of the game, and so is made afresh when that leaps.
struct Cast {
    pacer: Pacer,
    puffin: Puffin,
    cargo: Cargo,
    hud: Hud,
    /// Seconds since the win was shown.
    cheering: Option<f32>,
}

impl Cast {
    fn new(sim: &Sim<Sokoban>) -> Self {
        let pacer = Pacer::new(sim.state().position());
        let cargo = Cargo::new(&sim.setup().content.board, &pacer);
        let hud = Hud::new(pacer.position(), cargo.delivered());
        Self { pacer, puffin: Puffin::new(), cargo, hud, cheering: sim.is_over().then_some(0.0) }
    }
}

impl View<Sokoban> for Pier {
    fn new(sim: &Sim<Sokoban>, assets: &mut Assets) -> Result<Self> {
        let models = Models::load(assets)?;
        let quay = Quay::new(&sim.setup().content.board, &models);
        let (sea, camera) = (Sea::new(&quay, assets), Camera::new(quay.bounds));
        Ok(Self {
            models,
            quay,
            sea,
            camera,
            feedback: Feedback::new(assets)?,
            cast: Cast::new(sim),
        })
    }

    fn resync(&mut self, sim: &Sim<Sokoban>) {
        self.cast = Cast::new(sim);
    }

    fn translate(&mut self, _frame: &Frame<'_, Sokoban>, _player: usize, input: &mut Input) {
        *input = input.turned(self.camera.orbit.quarter_turns());
    }

    fn update(&mut self, frame: &Frame<'_, Sokoban>, _assets: &mut Assets, sounds: &mut Sounds) {
        let Cast { pacer, puffin, cargo, hud, cheering } = &mut self.cast;
        *cheering = cheering.map(|seconds| seconds + frame.dt);
        for event in pacer.update(frame.events, frame.dt) {
            puffin.begin(&event);
            self.feedback.answer(&event, pacer.player(), &mut self.camera.shake, sounds);
            if event == Event::Won {
                *cheering = Some(0.0);
            }
        }
        if let Some(change) = cargo.update(&frame.setup.content.board, pacer, frame.dt) {
            let share = cargo.delivered() as f32 / pacer.position().crates.len() as f32;
            self.feedback.mark(&change, share, sounds);
        }
        self.camera.update(frame);
        self.feedback.update(*cheering, pacer.player(), frame.dt, sounds);
        puffin.update(self.camera.orbit.yaw, frame.dt);
        hud.update(pacer.position(), cargo.delivered(), frame.dt);
    }

    fn draw(&self, frame: &Frame<'_, Sokoban>, scene: &mut Scene) {
        let Cast { pacer, puffin, cargo, hud, cheering } = &self.cast;
        let world = &mut scene.world;
        scene.backdrop = sea::BACKDROP;
        (world.sun, world.ambient) = (SUN, SKY);
        world.camera = self.camera.looking_at(pacer.player(), frame);
        self.quay.draw(world);
        self.sea.draw(world, &self.models, self.camera.orbit.yaw, frame.time);
        cargo.draw(world, &self.models, pacer, *cheering, frame.time);
        puffin.draw(world, &self.models, pacer, *cheering, frame.time);
        self.feedback.draw(world);
        if frame.phase != Phase::Title {
            hud.draw(frame, &mut scene.hud);
        }
    }

    fn summary(&self, sim: &Sim<Sokoban>) -> String {
        let position = sim.state().position();
        let moves = counted(position.moves as usize, "move", "moves");
        format!("{moves}, {}", counted(position.pushes as usize, "push", "pushes"))
    }
}

/// The middle of a cell's floor.
fn ground(cell: IVec2) -> Vec3 {
    vec3(cell.x as f32, 0.0, cell.y as f32)
}

/// One step across the floor.
fn heading(way: Direction) -> Vec3 {
    ground(way.offset())
}

/// The turn about Y that points a model's front this way.
fn facing(way: Direction) -> f32 {
    heading(way).x.atan2(heading(way).z)
}
