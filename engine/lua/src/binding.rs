//! Binds Rust functions to Lua names. A function's Rust signature gives both the checks on its
//! arguments and its definition for the editor.

use crate::definitions::{Definitions, Typed};
use crate::host::Phase;
use crate::vm::{FromLua, Lua, LuaError, LuaResult, LuaValue, ToLua, expected, fail};

/// A call costs this many instructions, which also limits how much a frame can draw.
const CALL_COST: usize = 40;

/// A table of functions, such as `coinop.canvas`, or the methods of a class.
pub(crate) struct Module {
    /// The empty name stands for `coinop` itself.
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) is_class: bool,
    pub(crate) functions: Vec<Binding>,
    phases: &'static [Phase],
}

type Body = Box<dyn Fn(&mut Lua) -> LuaResult<usize>>;

pub(crate) struct Binding {
    /// The name and the parameters, as in `circle(x, y, radius)`.
    pub(crate) signature: &'static str,
    pub(crate) doc: &'static str,
    /// Where it may be called. If this is empty, anywhere.
    pub(crate) phases: &'static [Phase],
    /// The types of its parameters and of its results.
    pub(crate) types: fn(&mut Definitions) -> [Vec<String>; 2],
    call: Body,
}

impl Module {
    pub(crate) fn new(name: &'static str, doc: &'static str) -> Self {
        Self { name, doc, is_class: false, functions: Vec::new(), phases: &[] }
    }

    pub(crate) fn class(name: &'static str, doc: &'static str) -> Self {
        Self { is_class: true, ..Self::new(name, doc) }
    }

    /// Limits the functions that are added next to these parts of a script.
    pub(crate) fn only_in(self, phases: &'static [Phase]) -> Self {
        Self { phases, ..self }
    }

    pub(crate) fn with<Arguments, H: Handler<Arguments>>(
        mut self,
        signature: &'static str,
        doc: &'static str,
        handler: H,
    ) -> Self {
        let call = Box::new(move |lua: &mut Lua| handler.call(lua, signature));
        self.functions.push(Binding { signature, doc, phases: self.phases, types: H::types, call });
        self
    }

    /// Adds the module to the table `coinop`, or makes the metatable of a class.
    pub(crate) fn install(self, lua: &mut Lua, coinop: crate::vm::Table) -> LuaResult<()> {
        let table =
            if self.name.is_empty() { coinop } else { lua.new_table(0, self.functions.len())? };
        for Binding { signature, phases, call, .. } in self.functions {
            let name = name_in(signature);
            let full_name =
                format!("{}.{name}", if self.name.is_empty() { "coinop" } else { self.name });
            let function = lua.function(move |lua| {
                if !phases.is_empty() {
                    lua.host.require_phase(&full_name, phases)?;
                }
                lua.charge(CALL_COST)?;
                call(lua)
            });
            lua.set_field(table, name, function)?;
        }
        if self.is_class {
            let metatable = lua.new_table(0, 2)?;
            lua.set_field(metatable, "__index", table)?;
            lua.set_field(metatable, "__name", self.name)?;
            lua.set_internal(self.name, LuaValue::Table(metatable));
        } else if !self.name.is_empty() {
            lua.set_field(coinop, self.name, table)?;
        }
        Ok(())
    }
}

pub(crate) fn name_in(signature: &str) -> &str {
    signature.split('(').next().unwrap_or_default()
}

pub(crate) fn parameters_in(signature: &str) -> impl Iterator<Item = &str> {
    signature.split(['(', ',', ' ', ')']).skip(1).filter(|name| !name.is_empty())
}

/// Says which parameter or field an error is about.
pub(crate) fn in_place(name: &str, error: &LuaError) -> LuaError {
    fail(format!("`{name}`: {}", error.message_lossy()))
}

#[inline]
fn read_argument<T: FromLua>(lua: &mut Lua, number: i32, signature: &str) -> LuaResult<T> {
    T::from_lua(lua.value_at(number), lua).map_err(|error| bad_argument(number, signature, &error))
}

#[cold]
fn bad_argument(number: i32, signature: &str, error: &LuaError) -> LuaError {
    match parameters_in(signature).nth(number as usize - 1).unwrap_or_default() {
        "self" => fail(format!(
            "`{0}` is a method; call it with a colon, as in `value:{0}(…)`",
            name_in(signature)
        )),
        name => fail(format!("{signature}: {}", in_place(name, error).message_lossy())),
    }
}

/// Passes each entry of a table of options to `read`, which returns whether it knows the key.
pub(crate) fn read_options(
    value: LuaValue,
    fields: &[&str],
    read: &mut dyn FnMut(&LuaValue, LuaValue) -> LuaResult<bool>,
) -> LuaResult<()> {
    let table = value.as_table().ok_or_else(|| expected("a table of options", value))?;
    let mut result = Ok(());
    table.for_each_entry(|key, value| {
        if result.is_ok() {
            let unknown = || expected(format_args!("the options {}", fields.join(", ")), *key);
            result =
                read(key, *value).and_then(|is_known| is_known.then_some(()).ok_or_else(unknown));
        }
    });
    result
}

/// A Rust function whose arguments and results can be converted.
pub(crate) trait Handler<Arguments>: 'static {
    fn call(&self, lua: &mut Lua, signature: &str) -> LuaResult<usize>;
    fn types(definitions: &mut Definitions) -> [Vec<String>; 2];
}

macro_rules! handler {
    ($($argument:ident $number:literal),*) => {
        impl<Function, R: Results, $($argument: FromLua),*> Handler<($($argument,)*)> for Function
        where
            Function: Fn(&mut Lua, $($argument),*) -> LuaResult<R> + 'static,
        {
            #[allow(non_snake_case, unused_variables, reason = "the variables are named after their types")]
            fn call(&self, lua: &mut Lua, signature: &str) -> LuaResult<usize> {
                $(let $argument = read_argument(lua, $number, signature)?;)*
                self(lua, $($argument),*)?.push(lua)
            }

            fn types(definitions: &mut Definitions) -> [Vec<String>; 2] {
                [vec![$($argument::lua_type(definitions)),*], R::types(definitions)]
            }
        }
    };
}

handler!();
handler!(A 1);
handler!(A 1, B 2);
handler!(A 1, B 2, C 3);
handler!(A 1, B 2, C 3, D 4);
handler!(A 1, B 2, C 3, D 4, E 5);
handler!(A 1, B 2, C 3, D 4, E 5, F 6);
handler!(A 1, B 2, C 3, D 4, E 5, F 6, G 7);

/// What a bound function returns: nothing, one value or a tuple.
pub(crate) trait Results {
    fn push(self, lua: &mut Lua) -> LuaResult<usize>;
    fn types(definitions: &mut Definitions) -> Vec<String>;
}

impl<T: ToLua + Typed> Results for T {
    fn push(self, lua: &mut Lua) -> LuaResult<usize> {
        (self,).push(lua)
    }

    fn types(definitions: &mut Definitions) -> Vec<String> {
        vec![T::lua_type(definitions)]
    }
}

macro_rules! results {
    ($($result:ident $index:tt),*) => {
        #[allow(unused_variables, reason = "the empty tuple has no types")]
        impl<$($result: ToLua + Typed),*> Results for ($($result,)*) {
            fn push(self, lua: &mut Lua) -> LuaResult<usize> {
                let values = [$(self.$index.into_lua(lua)?),*];
                if values.is_empty() { Ok(0) } else { lua.results(&values) }
            }

            fn types(definitions: &mut Definitions) -> Vec<String> {
                vec![$($result::lua_type(definitions)),*]
            }
        }
    };
}

results!();
results!(A 0);
results!(A 0, B 1);
results!(A 0, B 1, C 2);
results!(A 0, B 1, C 2, D 3);
