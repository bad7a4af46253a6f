//! Reads the directives of a `string.format` template, such as `%8.2e`.

use crate::vm::LuaValue;

const DEFAULT_PRECISION: usize = 6;

pub(super) struct Directive {
    pub(super) conversion: u8,
    precision: usize,
}

/// The directives that take an argument, in order.
pub(super) fn directives(mut template: &[u8]) -> impl Iterator<Item = Directive> {
    let next = move || {
        template = &template[template.iter().position(|&byte| byte == b'%')? + 1..];
        let length = template.iter().position(|byte| !b"-+ #.0123456789".contains(byte))?;
        let digits = template[..length].split(|&byte| byte == b'.').nth(1);
        // Lua refuses a precision of more than two digits.
        let precision = digits.map_or(DEFAULT_PRECISION, |digits| {
            digits.iter().take(2).fold(0, |sum, digit| 10 * sum + usize::from(digit & 0xf))
        });
        let conversion = template[length];
        template = &template[length + 1..];
        Some(Directive { conversion, precision })
    };
    std::iter::from_fn(next).filter(|directive| directive.conversion != b'%')
}

impl Directive {
    /// For `%e` and `%g`, the number rounded to the digits that are shown. The interpreter chooses
    /// the exponent before it rounds, so it misprints a number that rounds up to a power of ten.
    pub(super) fn round(&self, number: f64) -> Option<LuaValue> {
        let decimals = match self.conversion {
            b'e' | b'E' => self.precision,
            b'g' | b'G' => self.precision.saturating_sub(1),
            _ => return None,
        };
        let rounded: f64 = format!("{number:.decimals$e}").parse().ok()?;
        rounded.is_finite().then_some(LuaValue::Float(rounded))
    }
}
