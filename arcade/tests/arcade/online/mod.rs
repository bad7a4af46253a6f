//! Tests online play between real processes, on loopback only.

mod direct;
mod peer;
mod proxy;
mod relayed;

use crate::program::TestDir;

/// This is in the script, so it is part of the setup that a host sends.
const LEVEL_TEXT: &str = "the treasure is under the third palm";

/// Writes `walk`, an endless Lua game for four whose bots change their minds at random.
fn write_walk(folder: &TestDir) {
    let script = format!(
        "local game = {{ name = 'walk', title = '{LEVEL_TEXT}', players = 4, stick = true }}
        function game.start() return {{ x = {{ 0, 0, 0, 0 }}, sum = 0 }} end
        function game.step(state, tick)
            for player, input in ipairs(tick.inputs) do
                state.x[player] = state.x[player] + input.x
                state.sum = (state.sum * 31 + math.floor(state.x[player] * 10)) % 1000003
            end
        end
        function game.score(state) return state.sum end
        function game.bot(state, player, memory)
            if math.random(8) == 1 then memory.x = math.random(-10, 10) / 10 end
            return {{ x = memory.x or 1 }}
        end
        return game"
    );
    folder.write("walk/main.lua", script);
}
