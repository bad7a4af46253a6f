//! The engine's objects that a script may keep in its state: grids, flow fields and physics worlds.
//!
//! A snapshot shares an object with the interpreter, and a change copies it first.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::api::{Flow, PhysicsWorld, TileGrid};
use crate::definitions::{Definitions, Typed};
use crate::vm::{FromLua, Lua, LuaResult, LuaValue, ToLua, UserData, downcast, expected};

/// The Rust type of a Lua class whose values are plain data.
pub(crate) trait Class: Clone + 'static {
    const NAME: &str;

    /// Roughly how much memory the value takes.
    fn bytes(&self) -> usize;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Object {
    Grid(Rc<TileGrid>),
    Flow(Rc<Flow>),
    Physics(Rc<PhysicsWorld>),
}

/// Evaluates `$body` with the value in an object, whatever its class.
macro_rules! with_value {
    ($object:expr, $value:ident => $body:expr) => {
        match $object {
            Object::Grid($value) => $body,
            Object::Flow($value) => $body,
            Object::Physics($value) => $body,
        }
    };
}

impl Object {
    /// The object that a Lua value holds now.
    pub(crate) fn of(value: LuaValue) -> Option<Self> {
        fn shared<T: Class>(value: LuaValue) -> Option<Rc<T>> {
            Some(downcast::<RefCell<Rc<T>>>(value)?.borrow().clone())
        }
        let grid = shared(value).map(Self::Grid);
        grid.or_else(|| shared(value).map(Self::Flow)).or_else(|| shared(value).map(Self::Physics))
    }

    pub(crate) fn to_userdata(&self, lua: &mut Lua) -> LuaValue {
        with_value!(self, value => lua.userdata(self.class(), Rc::new(RefCell::new(value.clone())), value.bytes()))
    }

    /// Makes a Lua value of the same class hold this object.
    pub(crate) fn assign_to(&self, target: LuaValue) {
        with_value!(self, value => {
            if let Some(cell) = downcast::<RefCell<_>>(target) {
                cell.replace(value.clone());
            }
        });
    }

    pub(crate) fn class(&self) -> &'static str {
        fn name<T: Class>(_: &Rc<T>) -> &'static str {
            T::NAME
        }
        with_value!(self, value => name(value))
    }

    pub(crate) fn bytes(&self) -> usize {
        with_value!(self, value => value.bytes())
    }

    fn address(&self) -> usize {
        with_value!(self, value => Rc::as_ptr(value) as usize)
    }
}

/// A change to a shared object copies it, so an object that is still the same one is unchanged.
impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

/// An object that is an argument of a Rust function.
pub(crate) struct Ref<T> {
    cell: Rc<RefCell<Rc<T>>>,
    userdata: UserData,
}

impl<T: Class> Ref<T> {
    pub(crate) fn get(&self) -> Rc<T> {
        self.cell.borrow().clone()
    }

    /// Changes the object, and counts any growth against the script's memory.
    pub(crate) fn change<R>(
        &self,
        lua: &mut Lua,
        change: impl FnOnce(&mut T) -> R,
    ) -> LuaResult<R> {
        let mut shared = self.cell.borrow_mut();
        let value = Rc::make_mut(&mut shared);
        let bytes_before = value.bytes();
        let result = change(value);
        self.userdata.account_buffer(value.bytes() as isize - bytes_before as isize);
        // Whether the object was shared depends on the snapshots, so its copy is timed but not counted.
        lua.check_clock()?;
        Ok(result)
    }
}

impl<T: Class> Typed for Ref<T> {
    fn lua_type(_: &mut Definitions) -> String {
        format!("coinop.{}", T::NAME)
    }
}

impl<T: Class> FromLua for Ref<T> {
    fn from_lua(value: LuaValue, _: &mut Lua) -> LuaResult<Self> {
        match (value, downcast(value)) {
            (LuaValue::UserData(userdata), Some(cell)) => Ok(Self { cell, userdata }),
            _ => Err(expected(format_args!("a {}", T::NAME), value)),
        }
    }
}

/// An object that a Rust function returns.
pub(crate) struct New<T>(pub(crate) T);

impl<T: Class> Typed for New<T> {
    fn lua_type(definitions: &mut Definitions) -> String {
        Ref::<T>::lua_type(definitions)
    }
}

impl<T: Class> ToLua for New<T> {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        let bytes = self.0.bytes();
        lua.charge(bytes / 8)?;
        Ok(lua.userdata(T::NAME, Rc::new(RefCell::new(Rc::new(self.0))), bytes))
    }
}
