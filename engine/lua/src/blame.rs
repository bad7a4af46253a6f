//! Detects a call that broke the rules of determinism, and finds the line that did it.
//!
//! The check runs once, after the call, so that a correct script pays little. To find the line, the
//! call is repeated and stopped early, with a binary search for the instruction that does the harm.

use std::rc::Rc;
use std::time::Duration;

use coinop::Error;
use web_time::Instant;

use crate::data::{Data, Refusal};
use crate::files::ENTRY_NAME;
use crate::host::Phase;
use crate::vm::{Lua, LuaValue, MAX_INSTRUCTIONS, StackFrame, definition_of};

const MAX_SEARCH_TIME: Duration = Duration::from_millis(700);

pub(crate) enum Violation {
    /// The constant at this path has changed.
    ChangedConstant(String),
    NotPlainData(Refusal),
    /// The view or a bot has changed the state at this path.
    ChangedState(String),
}

impl Violation {
    /// Checks the interpreter after a call, and returns a snapshot of the state that is in `value`.
    pub(crate) fn check(lua: &Lua, before: &Rc<Data>, value: LuaValue) -> Result<Rc<Data>, Self> {
        let constants = lua.host.constants.borrow();
        if let Some(path) = constants.find_change() {
            return Err(Self::ChangedConstant(path));
        }
        let after = Data::capture(value, Some(&constants), before);
        if lua.host.phase.get().is_rules() {
            return after.map(Rc::new).map_err(Self::NotPlainData);
        }
        let change =
            after.map_or_else(|refusal| Some(refusal.path), |after| before.difference(&after));
        change.map_or(Ok(before.clone()), |path| Err(Self::ChangedState(path)))
    }

    fn path(&self) -> &str {
        match self {
            Self::ChangedConstant(path) | Self::ChangedState(path) => path,
            Self::NotPlainData(refusal) => &refusal.path,
        }
    }

    fn message(&self, phase: Phase) -> String {
        let own_table = if phase == Phase::Bot { "the bot's `memory`" } else { "`view`" };
        match self {
            Self::ChangedConstant(path) => {
                let name = path.rsplit(": ").next().unwrap_or_default();
                let place = if phase.is_rules() { "the state" } else { own_table };
                let alternative = if name.contains(['.', '[']) {
                    "work on a coinop.copy of the table"
                } else {
                    "declare it `local` inside the function"
                };
                format!(
                    "`{name}` is outside the state, so a rewind or a replay would not restore it; \
                     keep it in {place}, or {alternative}"
                )
            }
            Self::NotPlainData(Refusal { path, cause }) => format!("`state{path}` {cause}"),
            Self::ChangedState(path) => format!(
                "{} changes `state{path}`, but only game.step may change the state; \
                 move this there, or keep the value in {own_table}",
                phase.description()
            ),
        }
    }
}

/// Repeats the call, and returns whether it ran to its end and what it had broken when it stopped.
type Repeat<'a> = &'a dyn Fn(&mut Lua) -> (bool, Option<Violation>);

/// Describes a violation, at the line that caused it.
pub(crate) fn blame(lua: &mut Lua, violation: &Violation, repeat: Repeat) -> Error {
    let guess = guess_line(lua, violation);
    lua.host.is_quiet.set(true);
    let frames = search(lua, violation, repeat).unwrap_or_default();
    lua.host.is_quiet.set(false);
    lua.error_at(
        frames.first().unwrap_or(&guess),
        &violation.message(lua.host.phase.get()),
        &frames,
    )
}

/// Returns the traceback of the instruction that causes the violation.
fn search(lua: &mut Lua, violation: &Violation, repeat: Repeat) -> Option<Vec<StackFrame>> {
    let start = Instant::now();
    // A call with a limit of N stops just before its Nth instruction, which the traceback names.
    let mut harmless = (0, Vec::new());
    let mut harmful = None;
    while harmful != Some(harmless.0 + 1) {
        let limit =
            harmful.map_or(2 * harmless.0 + 1, |harmful| u64::midpoint(harmless.0, harmful));
        if start.elapsed() > MAX_SEARCH_TIME || limit >= MAX_INSTRUCTIONS {
            return None;
        }
        lua.host.constants.borrow().reset(lua).ok()?;
        lua.start_budget(limit);
        match repeat(lua) {
            (_, Some(found)) if found.path() == violation.path() => harmful = Some(limit),
            (true, _) => return None,
            (false, _) => harmless = (limit, lua.host.traceback.take()),
        }
    }
    // What `start` builds becomes the state only when it returns, so the search would name its end.
    let is_unreliable =
        lua.host.phase.get() == Phase::Start && matches!(violation, Violation::NotPlainData(_));
    (!is_unreliable).then_some(harmless.1)
}

/// A line that assigns to the last name in the violation's path, or else the callback's first line.
fn guess_line(lua: &Lua, violation: &Violation) -> StackFrame {
    let (callback, last_line) = definition_of(lua.host.entry_point.get()).unwrap_or_default();
    let mut words = violation.path().rsplit(|character| !is_in_name(character));
    let name = words.find(|word| word.starts_with(char::is_alphabetic));
    let is_outside = |place: &StackFrame| {
        place.path != callback.path || !(callback.line..=last_line).contains(&place.line)
    };
    let lines = name.map(|name| lua.assignments_to(name)).unwrap_or_default();
    lines.into_iter().min_by_key(is_outside).unwrap_or_else(|| callback.clone())
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl Lua<'_> {
    /// The lines of the scripts that look like `name =`.
    fn assignments_to(&self, name: &str) -> Vec<StackFrame> {
        let assigns = |line: &str| {
            line.match_indices(name).any(|(start, _)| {
                let rest = line[start + name.len()..].trim_start();
                !line[..start].ends_with(is_in_name)
                    && rest.starts_with('=')
                    && !rest.starts_with("==")
            })
        };
        let mut places = Vec::new();
        for (path, text) in self.host.files.borrow().scripts() {
            let lines = text.lines().filter(|line| assigns(line.text));
            places.extend(lines.map(|line| StackFrame::new(path, line.number)));
        }
        places
    }

    /// The line that most likely sets a field of the game's table.
    pub(crate) fn assignment_to(&self, name: &str) -> Option<StackFrame> {
        self.assignments_to(name).into_iter().min_by_key(|place| place.path != ENTRY_NAME)
    }

    /// Makes the next error name the line that sets a field, for when no script is running.
    pub(crate) fn point_at_assignment(&self, name: &str) {
        self.host.traceback.replace(self.assignment_to(name).into_iter().collect());
    }
}
