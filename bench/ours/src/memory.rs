//! The memory that an hour of a bot's play takes, with the shell and the view but no driver.

use std::process::Command;
use std::time::Duration;

use coinop::internal::{App, DeviceEvent, Launch, Seed};
use coinop::prelude::*;

use crate::report;

/// Four ticks. A view remembers no more for being shown more often.
const FRAME: Duration = Duration::from_nanos(66_666_667);
const FRAMES_A_MINUTE: u32 = 900;

/// Each game has a process to itself, because freed memory is seldom given back.
pub(crate) fn measure() {
    let cabinets = coinop_arcade::cabinets();
    let Some(game) = std::env::args().nth(2) else {
        let program = std::env::current_exe().unwrap();
        for cabinet in &cabinets {
            assert!(
                Command::new(&program).args(["memory", cabinet.name()]).status().unwrap().success()
            );
        }
        return;
    };
    let mut launch = Launch::default();
    launch.cabinet = cabinets.iter().position(|cabinet| cabinet.name() == game).unwrap();
    (launch.level, launch.seed, launch.bot) = (Some(1), Seed::Fixed(1), true);
    let mut app = App::new(cabinets, None, launch).unwrap();
    let [half_way, end] = [(); 2].map(|()| {
        (0..30).for_each(|_| play_a_minute(&mut app));
        resident_megabytes()
    });
    report(&format!("memory_{game}"), end, "MB");
    report(&format!("memory_{game}_growth"), end - half_way, "MB in the last half hour");
}

/// Rewinds for three seconds of it, and takes the first choice after a win or a loss.
fn play_a_minute(app: &mut App) {
    for frame in 0..FRAMES_A_MINUTE {
        app.handle(DeviceEvent::Button { button: Button::Backspace, down: frame < 45 });
        app.handle(DeviceEvent::Button {
            button: Button::Enter,
            down: app.phase() == Phase::Over && frame.is_multiple_of(2),
        });
        app.frame(FRAME, Screen::default());
    }
}

fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}
