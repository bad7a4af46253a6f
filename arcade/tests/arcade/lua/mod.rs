//! Tests games that are written in Lua.

mod commands;
mod determinism;
mod docs;
mod in_the_app;
mod lighting;
mod sandbox;

use crate::program::{Output, TestDir};

/// A game whose `top` is on line 2, `step` on line 6 and `draw` on line 10.
fn script(top: &str, step: &str, draw: &str) -> String {
    format!(
        "local game = {{ name = 'count' }}
{top}
function game.start() return {{ n = 0 }} end
function game.step(state, tick)
  state.n = state.n + 1
  {step}
  state.last = tick.now
end
function game.draw(state, frame, view)
  {draw}
  coinop.hud.text('n = ' .. state.n, 0, 0)
end
function game.score(state) return state.n end
return game"
    )
}

/// Plays and draws the start of a game.
fn check(top: &str, step: &str, draw: &str) -> Output {
    TestDir::new().write("game/main.lua", script(top, step, draw)).run("check game")
}

/// Asserts that a check failed at this line of `main.lua`.
#[track_caller]
fn assert_failed_at(output: &Output, line: usize, message: &str) {
    output.assert_failed(1, message);
    assert!(output.stderr.contains(&format!("main.lua:{line}: ")), "{}", output.stderr);
}
