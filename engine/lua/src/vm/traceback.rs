//! Turns a Lua error into the engine's error, with its file, line and traceback.

use coinop::Error;
use lua_types::closure::LuaClosure;
use lua_vm::debug::{LuaDebug, get_info, get_stack};

use super::{Lua, LuaError, LuaResult, LuaValue};

const MAX_FRAMES: usize = 8;
const MAX_CAUSE_CHARACTERS: usize = 400;
/// What to use in place of the names that Lua or LÖVE has and a game here does not.
const HINTS: [(&str, &str); 7] = [
    ("os", "there is no clock; count ticks with tick.now, or read frame.time while drawing"),
    ("io dofile loadfile load package", "use require, coinop.read and coinop.save"),
    ("coroutine", "a coroutine cannot be rewound; keep a step number or a timer in the state"),
    ("love", "this is Coinop; draw with coinop.canvas in game.draw"),
    ("unpack", "use table.unpack"),
    ("atan2", "use math.atan(y, x)"),
    ("pow", "use the operator ^"),
];

/// One call on the stack.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StackFrame {
    /// The script's path in the game's folder.
    pub(crate) path: String,
    pub(crate) line: usize,
    name: Option<String>,
}

impl StackFrame {
    pub(crate) fn new(path: &str, line: usize) -> Self {
        Self { path: path.into(), line, name: None }
    }
}

/// Where a Lua function is defined, and its last line.
pub(crate) fn definition_of(function: LuaValue) -> Option<(StackFrame, usize)> {
    let LuaValue::Function(LuaClosure::Lua(closure)) = function else { return None };
    let proto = &closure.proto;
    let frame = StackFrame::new(&path_of(proto.source?.as_bytes()), proto.linedefined as usize);
    Some((frame, proto.lastlinedefined as usize))
}

fn path_of(chunk_name: &[u8]) -> String {
    String::from_utf8_lossy(chunk_name.get(1..).unwrap_or_default()).into_owned()
}

impl Lua<'_> {
    pub(super) fn install_error_handler(&mut self) -> LuaResult<()> {
        let handler = self.function(|lua| {
            lua.host.traceback.replace(lua.stack_frames(MAX_FRAMES));
            lua.results(&[lua.value_at(1)])
        });
        self.set_internal("error handler", handler);
        Ok(())
    }

    /// The innermost calls of Lua functions.
    pub(crate) fn stack_frames(&mut self, count: usize) -> Vec<StackFrame> {
        let mut frames = Vec::new();
        let mut info = LuaDebug::default();
        let mut level = 0;
        while frames.len() < count && get_stack(self.state, level, &mut info) {
            get_info(self.state, b"Sln", &mut info);
            if let (Some(source), line @ 1..) = (&info.source, info.currentline) {
                let name = info.name.as_deref().map(|name| String::from_utf8_lossy(name).into());
                frames.push(StackFrame { path: path_of(source), line: line as usize, name });
            }
            level += 1;
        }
        frames
    }

    /// Describes the error that the last call returned.
    pub(crate) fn describe(&mut self, error: &LuaError) -> Error {
        let message = match error {
            LuaError::Runtime(LuaValue::Table(_)) => "a table was raised as an error".into(),
            _ => error.message_lossy(),
        };
        let named = self.split_position(&message);
        let cause = named.as_ref().map_or(message.as_str(), |(_, cause)| cause);
        let cause = self.exceeded_limit().unwrap_or_else(|| explain(cause));
        let frames = self.host.traceback.take();
        let entry_point = || Some(definition_of(self.host.entry_point.get())?.0);
        let place = named.map(|(place, _)| place).or_else(|| frames.first().cloned());
        self.error_at(&place.or_else(entry_point).unwrap_or_default(), &cause, &frames)
    }

    /// An error at a line of a script, with a traceback.
    pub(crate) fn error_at(&self, place: &StackFrame, cause: &str, frames: &[StackFrame]) -> Error {
        let files = self.host.files.borrow();
        let mut error = files.error_at(&place.path, place.line, cause);
        let mut frames = frames.to_vec();
        frames.dedup();
        for (index, StackFrame { path, line, name }) in frames.iter().enumerate() {
            let entry_name =
                (index + 1 == frames.len()).then(|| self.host.phase.get().description());
            let name = name.as_deref().or(entry_name).unwrap_or("a function");
            error = error.with_note(format!("    in {name}, at {path}:{line}"));
        }
        error
    }

    /// Splits `main.lua:3: cause`, as Lua writes its own errors. It shortens a long path.
    fn split_position<'m>(&self, message: &'m str) -> Option<(StackFrame, &'m str)> {
        let (path, rest) = message.split_once(':')?;
        let (line, cause) = rest.split_once(": ")?;
        let path = self.host.files.borrow().find_script(path)?;
        Some((StackFrame::new(&path, line.parse().ok()?), cause))
    }
}

fn explain(cause: &str) -> String {
    if cause.contains("stack overflow") {
        return "stack overflow; look for a function that calls itself without end".into();
    }
    let is_named = |name: &str| {
        let kind = if matches!(name, "atan2" | "pow") { "field" } else { "global" };
        cause.contains(&format!("({kind} '{name}')"))
    };
    match HINTS.iter().find(|(names, _)| names.split(' ').any(is_named)) {
        Some((_, hint)) => format!("{cause}; {hint}"),
        None => cause.chars().take(MAX_CAUSE_CHARACTERS).collect(),
    }
}
