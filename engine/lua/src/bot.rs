//! Lets `game.bot` play.

use std::rc::Rc;

use coinop::{Bot, Error, Input, Outbox, Result, Rng, Sim};

use crate::game::LuaGame;
use crate::host::Phase;
use crate::input::read_input;
use crate::program::Kept;
use crate::vm::LuaValue;

#[derive(Default)]
pub(crate) struct LuaBot {
    /// The script's `memory` table, and the generator behind its `math.random`.
    memory: Option<(Kept, Rng)>,
    last_input: Input,
    outbox: Outbox,
    error: Option<Error>,
}

impl LuaBot {
    pub(crate) fn next_input(&mut self, sim: &Sim<LuaGame>, player: usize) -> Result<Input> {
        let program = sim.setup().content.program()?;
        let bot =
            program.manifest.game.bot.ok_or_else(|| Error::new("the game has no game.bot"))?;
        // After an edit or a rewind past one, the memory belongs to another interpreter.
        self.memory.take_if(|(memory, _)| !Rc::ptr_eq(&memory.program, program));
        let seed = sim.setup().seed.wrapping_add(1 + player as u64);
        let (memory, rng) = self.memory.get_or_insert_with(|| (program.keep(None), Rng::new(seed)));
        let host = &program.vm.host;
        let ((input, outbox), _) =
            program.call(Phase::Bot, &sim.state().state, &|lua, state| {
                host.rng.replace(rng.clone());
                host.save_data.replace(sim.save_data().clone());
                let returned = lua.call_protected(
                    bot.0,
                    &[*state, LuaValue::Int(player as i64 + 1), memory.value],
                )?;
                let mut outbox = self.outbox.clone();
                Ok((
                    read_input(lua, returned, &program.manifest, self.last_input, &mut outbox)?,
                    outbox,
                ))
            })?;
        rng.clone_from(&host.rng.borrow());
        self.outbox = outbox;
        self.last_input = input;
        Ok(input)
    }
}

impl Bot<LuaGame> for LuaBot {
    fn input(&mut self, sim: &Sim<LuaGame>, player: usize) -> Option<Input> {
        if self.error.is_some() {
            return None;
        }
        self.next_input(sim, player).map_err(|error| self.error = Some(error)).ok()
    }

    fn error(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.error.as_ref().map(|error| error as _)
    }
}
