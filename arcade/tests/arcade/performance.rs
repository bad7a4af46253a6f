//! Counts allocations, draw calls and pipelines, which affect speed but need no timing.

use std::time::Duration;

use coinop::internal::backend::{Painter, Quality};
use coinop::internal::{App, LaunchOptions};
use coinop::prelude::*;
use coinop_arcade::cabinets;

use crate::files::demo_replay;
use crate::renderer::Renderer;
use crate::test_app::tap;

const FRAME: Duration = Duration::from_nanos(16_666_667);

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// Each game's name, the ticks in its demo replay, and an app that is playing that replay.
fn demos() -> impl Iterator<Item = (&'static str, u32, App)> {
    cabinets().into_iter().map(|cabinet| {
        let name = cabinet.name();
        let launch = LaunchOptions { replay: Some(demo_replay(name)), ..LaunchOptions::default() };
        (name, demo_replay(name).end().ticks, App::new(vec![cabinet], None, launch).unwrap())
    })
}

#[test]
fn a_step_allocates_nothing_after_warming_up() {
    /// Counts a second run of the demo, because the state's lists grow to full size in the first.
    fn step_allocations<G: Game>() -> u64 {
        let replay = demo_replay(G::NAME);
        let start = replay.start::<G>().unwrap();
        let mut sim = start.clone();
        let mut events = Vec::new();
        let mut play = || {
            sim.clone_from(&start);
            events.clear();
            allocations(|| {
                for inputs in replay.inputs() {
                    sim.step(&inputs, &mut events);
                }
            })
        };
        play();
        play()
    }
    let counts = [
        step_allocations::<coinop_sokoban::Sokoban>(),
        step_allocations::<coinop_maze::MazeChase>(),
        step_allocations::<coinop_platformer::Platformer>(),
        step_allocations::<coinop_hop::Hop>(),
        step_allocations::<coinop_shooter::Shooter>(),
    ];
    assert_eq!(counts, [0; 5]);
}

#[test]
fn a_frame_allocates_nothing_after_warming_up() {
    for (name, ticks, mut app) in demos() {
        // The Home key restarts the replay, and only the second play is counted.
        let [_, allocating_frames] = [(); 2].map(|()| {
            tap(&mut app, Button::Home);
            (0..ticks).filter(|_| allocations(|| app.frame(FRAME, Screen::default())) > 0).count()
        });
        // Ending a level looks up the best score, which may allocate in that one frame.
        assert!(allocating_frames <= 1, "{name}: {allocating_frames} of {ticks} frames");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_frame_takes_more_than_thirty_draw_calls_or_compiles_a_pipeline_after_the_first() {
    for quality in [Quality::High, Quality::Low] {
        let screen = Screen::new(uvec2(96, 54));
        for (name, ticks, mut app) in demos() {
            let mut painter = Renderer::with_settings(None, quality, 1).painter;
            assert!(ticks >= 60, "{name}'s demo is too short to check");
            let mut first_count = None;
            for frames in [1].into_iter().chain((0..ticks / 15).map(|_| 15)) {
                app.frame(frames * FRAME, screen);
                painter.paint(app.scene(), app.assets()).unwrap();
                assert!(painter.draw_calls() <= 30, "{name} takes {}", painter.draw_calls());
                let count = painter.pipeline_count();
                assert_eq!(*first_count.get_or_insert(count), count, "{name} on {quality:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_loaded_model_and_new_lights_need_no_pipeline_when_they_first_appear() {
    let mut renderer = Renderer::new(16, 16);
    let cube = || Mesh::cuboid(Vec3::ONE);
    let materials = [
        Material::default(),
        Material::new(Colour::WHITE.faded(0.5)),
        Material::default().with_metalness(1.0),
    ];
    let models = materials.map(|material| renderer.add_model(cube(), material));
    renderer.scene.world.model(models[0], Vec3::ZERO);
    renderer.paint();
    let count = renderer.painter.pipeline_count();

    let image = renderer.add_image(1, &[Colour::WHITE]);
    let scene = &mut renderer.scene;
    for model in models {
        scene.world.model(model, Vec3::X).stretch(vec3(-1.0, 1.0, 1.0));
        scene.world.model(model, Vec3::Y).tint(Colour::WHITE.faded(0.5));
    }
    scene.world.lamps.extend([Lamp::new(Vec3::Y, Colour::WHITE, 1.0, 5.0); 3]);
    scene.world.fog = Some(Fog::new(1.0, 20.0));
    scene.world.billboard(image, Vec3::ZERO, 1.0);
    scene.lighting.light(Vec2::ZERO, 9.0, Colour::WHITE);
    for index in 1..2000 {
        scene.canvas.sprite(image, Vec2::ZERO).rotation(index as f32);
    }
    renderer.paint();
    assert_eq!(renderer.painter.pipeline_count(), count);
}
