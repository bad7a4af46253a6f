//! Compiles source text, and gives each syntax error its right line.

use lua_stdlib::auxlib::load_bufferx;

use super::{Lua, LuaResult, LuaValue, fail};

/// Operators of other languages, and how Lua writes them.
const HINTS: [(&str, &str); 3] = [
    ("“ ‘", "use straight quotes"),
    ("!= && ||", "Lua writes ~=, `and` and `or`"),
    ("+= -= *= /= ++", "Lua has no such operator, so write it out, as in `x = x + 1`"),
];

impl Lua<'_> {
    /// Bytecode is refused, because nothing verifies it.
    fn parse(&mut self, name: &str, source: &str) -> LuaResult<Result<LuaValue, String>> {
        let name = format!("@{name}");
        let status = load_bufferx(self.state, source.as_bytes(), name.as_bytes(), Some(b"t"))?;
        let value = self.state.pop();
        Ok(if status == 0 {
            Ok(value)
        } else {
            Err(lua_types::LuaError::Syntax(value).message_lossy())
        })
    }

    pub(super) fn compile_text(&mut self, name: &str, source: &str) -> LuaResult<LuaValue> {
        let message = match self.parse(name, source)? {
            Ok(function) => return Ok(function),
            Err(message) => message,
        };
        let lines = Vec::from_iter(source.split_inclusive('\n'));
        let numbers = Vec::from_iter(1..=lines.len());
        // The parser gives some errors no line, and a stray `break` a wrong one. The line is then
        // the first that the error needs, which a binary search finds.
        let mut first_line_with = |cause: &str, keep_up_to: &dyn Fn(usize) -> String| {
            let is_absent = |&count: &usize| !matches!(self.parse(name, &keep_up_to(count)), Ok(Err(error)) if error.contains(cause));
            1 + numbers.partition_point(is_absent)
        };
        let position = message.split_once(':').and_then(|(_, rest)| rest.split_once(": "));
        let (line, cause) = match position
            .and_then(|(line, cause)| Some((line.parse::<usize>().ok()?, cause)))
        {
            _ if message.contains("break outside") => {
                let keep = |count| {
                    lines[..count].concat() + &lines[count..].concat().replace("break", ";")
                };
                (first_line_with("break outside", &keep), "`break` is outside a loop")
            }
            Some(found) => found,
            None => (first_line_with(&message, &|count| lines[..count].concat()), message.as_str()),
        };
        let text = lines.get(line.saturating_sub(1)).unwrap_or(&"");
        let hint = HINTS
            .iter()
            .find(|(operators, _)| operators.split(' ').any(|operator| text.contains(operator)));
        let hint = hint.map_or(String::new(), |(_, hint)| format!("; {hint}"));
        Err(fail(format!("{name}:{line}: {cause}{hint}")))
    }
}
