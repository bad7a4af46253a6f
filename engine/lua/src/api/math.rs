//! Small helpers for numbers and colours.

use coinop::{Colour, ease};

use crate::binding::Module;
use crate::definitions::{Definitions, Typed};
use crate::vm::{FromLua, Lua, LuaResult, LuaValue, ToLua};

choices! {
    Curve(fn(f32) -> f32) {
        "smoothstep" => ease::smoothstep,
        "out" => ease::out,
        "overshoot" => ease::overshoot,
        "arch" => ease::arch,
    }
}

/// A number that stays an integer if it is one.
struct Number(LuaValue, f64);

impl Typed for Number {
    fn lua_type(definitions: &mut Definitions) -> String {
        f64::lua_type(definitions)
    }
}

impl FromLua for Number {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        Ok(Self(value, f64::from_lua(value, lua)?))
    }
}

impl ToLua for Number {
    fn into_lua(self, _: &mut Lua) -> LuaResult<LuaValue> {
        Ok(self.0)
    }
}

pub(super) fn bind(module: Module) -> Module {
    module
        .with("clamp(value, low, high)", "Keeps a number within a range.", clamp)
        .with(
            "lerp(from, to, amount)",
            "Goes from one number at 0 to another at 1.",
            |_: &mut Lua, from: f64, to: f64, amount: f64| Ok(from + (to - from) * amount),
        )
        .with(
            "approach(value, goal, step)",
            "Moves a number towards a goal by at most one step.",
            |_: &mut Lua, value: f64, goal: f64, step: f64| {
                Ok(if (goal - value).abs() <= step {
                    goal
                } else if goal > value {
                    value + step
                } else {
                    value - step
                })
            },
        )
        .with("distance(x1, y1, x2, y2)", "", |_: &mut Lua, x1: f64, y1: f64, x2: f64, y2: f64| {
            Ok(libm::hypot(x2 - x1, y2 - y1))
        })
        .with(
            "ease(curve, progress)",
            "Shapes a progress from 0 to 1.",
            |_: &mut Lua, curve: Curve, progress: f32| Ok(curve.0(progress.clamp(0.0, 1.0))),
        )
        .with(
            "fade(colour, opacity)",
            "The colour, made more transparent.",
            |_: &mut Lua, colour: Colour, opacity| Ok(colour.faded(opacity)),
        )
        .with(
            "mix(from, to, amount)",
            "Goes from one colour at 0 to another at 1.",
            |_: &mut Lua, from: Colour, to, amount| Ok(from.mix(to, amount)),
        )
}

fn clamp(_: &mut Lua, value: Number, low: Number, high: Number) -> LuaResult<Number> {
    Ok(match value.1 {
        number if number < low.1 => low,
        number if number > high.1 => high,
        _ => value,
    })
}
