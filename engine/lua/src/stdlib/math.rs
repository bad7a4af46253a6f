//! The functions of `math` that would differ between platforms, and the run's random numbers.

use coinop::Rng;

use super::Replacement;
use crate::vm::{Lua, LuaResult, LuaValue, fail};

pub(super) const FUNCTIONS: &[Replacement] = &[
    ("acos", |lua| apply(lua, libm::acos)),
    ("asin", |lua| apply(lua, libm::asin)),
    ("atan", arc_tangent),
    ("cos", |lua| apply(lua, libm::cos)),
    ("exp", |lua| apply(lua, libm::exp)),
    ("log", logarithm),
    ("random", random),
    ("randomseed", |lua| {
        let seed: f64 = lua.argument(1)?;
        lua.host.rng.replace(Rng::new(seed as i64 as u64));
        Ok(0)
    }),
    ("sin", |lua| apply(lua, libm::sin)),
    ("tan", |lua| apply(lua, libm::tan)),
];

pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 { base * base } else { libm::pow(base, exponent) }
}

fn apply(lua: &mut Lua, function: fn(f64) -> f64) -> LuaResult<usize> {
    let result = function(lua.argument(1)?);
    lua.results(&[LuaValue::Float(result)])
}

fn arc_tangent(lua: &mut Lua) -> LuaResult<usize> {
    let angle = libm::atan2(lua.argument(1)?, lua.argument::<Option<f64>>(2)?.unwrap_or(1.0));
    lua.results(&[LuaValue::Float(angle)])
}

fn logarithm(lua: &mut Lua) -> LuaResult<usize> {
    let number = lua.argument(1)?;
    let logarithm = match lua.argument(2)? {
        None => libm::log(number),
        Some(2.0) => libm::log2(number),
        Some(10.0) => libm::log10(number),
        Some(base) => libm::log(number) / libm::log(base),
    };
    lua.results(&[LuaValue::Float(logarithm)])
}

fn random(lua: &mut Lua) -> LuaResult<usize> {
    let bounds: (Option<i64>, Option<i64>) = (lua.argument(1)?, lua.argument(2)?);
    let bits = {
        let mut rng = lua.host.rng.borrow_mut();
        u64::from(rng.bits()) << 32 | u64::from(rng.bits())
    };
    let (low, high) = match bounds {
        (None, _) => {
            return lua.results(&[LuaValue::Float((bits >> 11) as f64 / (1u64 << 53) as f64)]);
        }
        (Some(high), None) => (1, high),
        (Some(low), Some(high)) => (low, high),
    };
    if low > high {
        return Err(fail(format!("math.random: there is no number from {low} to {high}")));
    }
    let offset = (u128::from(bits) * (u128::from(high.abs_diff(low)) + 1)) >> 64;
    lua.results(&[LuaValue::Int(low.wrapping_add(offset as i64))])
}
