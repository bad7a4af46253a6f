//! What speed depends on and can be counted: allocations and draw calls.

use std::time::Duration;

use coinop::internal::{App, DeviceEvent, Graphics, Launch, Offscreen, Painter};
use coinop::prelude::*;
use coinop_arcade::cabinets;

use crate::every_game::demo;

const FRAME: Duration = Duration::from_nanos(16_666_667);

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// Each game's name, its demo's length, and the demo in the replay viewer.
fn demos() -> impl Iterator<Item = (&'static str, u32, App)> {
    cabinets().into_iter().map(|cabinet| {
        let (name, mut launch) = (cabinet.name(), Launch::default());
        launch.replay = Some(demo(name));
        (name, demo(name).end().ticks, App::new(vec![cabinet], None, launch).unwrap())
    })
}

#[test]
fn a_steady_step_allocates_nothing() {
    /// The first time through, the state's lists grow to their full size.
    fn second_time<G: Game>() -> u64 {
        let replay = demo(G::NAME);
        let (start, mut events) = (replay.start::<G>().unwrap(), Vec::new());
        let mut sim = start.clone();
        let [_, count] = [(); 2].map(|()| {
            sim.clone_from(&start);
            events.clear();
            allocations(|| replay.inputs().for_each(|inputs| sim.step(&inputs, &mut events)))
        });
        count
    }
    let counts = [
        second_time::<coinop_sokoban::Sokoban>(),
        second_time::<coinop_maze::MazeChase>(),
        second_time::<coinop_platformer::Platformer>(),
        second_time::<coinop_hop::Hop>(),
        second_time::<coinop_shooter::Shooter>(),
    ];
    assert_eq!(counts, [0; 5]);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let busy_frames = demos().map(|(name, ticks, mut app)| {
        let [_, busy] = [(); 2].map(|()| {
            for down in [true, false] {
                app.handle(DeviceEvent::Button { button: Button::Home, down });
            }
            (0..ticks).filter(|_| allocations(|| app.frame(FRAME, Screen::default())) > 0).count()
        });
        (name, busy, ticks)
    });
    let busy_frames: Vec<_> = busy_frames.collect();
    // Ending a level may look up its record, in one frame.
    assert!(busy_frames.iter().all(|game| game.1 <= 1), "{busy_frames:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_frame_takes_more_than_thirty_draw_calls() {
    let screen = Screen::new(uvec2(96, 54));
    let most = demos().map(|(name, ticks, mut app)| {
        let mut painter = Offscreen::new(Graphics::default()).unwrap();
        let calls = (0..ticks / 60).map(|_| {
            (0..4).for_each(|_| app.frame(15 * FRAME, screen));
            painter.paint(app.scene(), app.assets()).unwrap();
            painter.draw_calls()
        });
        (name, calls.max().unwrap())
    });
    let most: Vec<_> = most.collect();
    assert!(most.iter().all(|game| game.1 <= 30), "{most:?}");
}
