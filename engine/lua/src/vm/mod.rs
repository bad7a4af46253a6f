//! The Lua interpreter, and the operations on it that the rest of this crate uses.
//!
//! A `LuaValue` does not keep its object alive. The collector runs only while Lua code does, so a
//! value is safe to hold until the next call into Lua, and after that only if it is on the stack,
//! in a live table or [rooted](Lua::root).

mod budget;
mod convert;
mod operators;
mod syntax;
mod tokens;
mod traceback;

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use lua_gc::HeapGuard;
use lua_types::closure::LuaClosure;
use lua_types::gc::GcRef;
use lua_types::userdata::LuaUserData;
pub(crate) use lua_types::{LuaError, LuaValue};
use lua_vm::api;
use lua_vm::prelude::LuaTableRefExt;
use lua_vm::state::{ExternalRootKey, LuaCallable, LuaState};

use crate::host::Host;
pub(crate) use budget::{Clock, MAX_INSTRUCTIONS, MAX_STRING_BYTES, TOO_LONG};
pub(crate) use convert::{FromLua, Function, Keyed, Text, ToLua, expected};
pub(crate) use operators::list_length;
pub(crate) use traceback::{StackFrame, definition_of};

pub(crate) type Table = GcRef<lua_types::table::LuaTable>;
pub(crate) type LuaString = GcRef<lua_types::string::LuaString>;
pub(crate) type UserData = GcRef<LuaUserData>;
pub(crate) type LuaResult<T> = Result<T, LuaError>;

/// An error for Lua. The line of the script is added when it reaches the engine.
pub(crate) fn fail(cause: impl Display) -> LuaError {
    LuaError::runtime(format_args!("{cause}"))
}

/// One interpreter, with the data that its functions share.
pub(crate) struct Vm {
    state: RefCell<LuaState>,
    pub(crate) host: Rc<Host>,
}

impl Vm {
    pub(crate) fn new(host: Host) -> LuaResult<Self> {
        let state = omnilua::LuaRuntime::new()?.into_state();
        let vm = Self { state: state.into(), host: host.into() };
        vm.enter(|lua| {
            lua.install_clock();
            lua.install_operators()?;
            lua.install_error_handler()
        })?;
        Ok(vm)
    }

    /// Gives `work` the interpreter, and empties the stack afterwards.
    pub(crate) fn enter<T>(&self, work: impl FnOnce(&mut Lua) -> T) -> T {
        let state = &mut *self.state.borrow_mut();
        let _heap = HeapGuard::push(&state.global().heap);
        let top = state.top_idx();
        let result = work(&mut Lua { state, host: &self.host });
        state.set_top(top);
        result
    }
}

/// An interpreter that is in use.
pub(crate) struct Lua<'a> {
    pub(crate) state: &'a mut LuaState,
    pub(crate) host: &'a Rc<Host>,
}

impl Lua<'_> {
    /// The number of arguments of the running Rust function.
    pub(crate) fn argument_count(&self) -> i32 {
        api::get_top(self.state)
    }

    /// An argument of the running Rust function, counted from 1.
    pub(crate) fn value_at(&self, number: i32) -> LuaValue {
        let slot = self.state.current_call_info().func + number;
        if slot.0 < self.state.top_idx().0 { self.state.get_at(slot) } else { LuaValue::Nil }
    }

    pub(crate) fn argument<T: FromLua>(&mut self, number: i32) -> LuaResult<T> {
        T::from_lua(self.value_at(number), self)
            .map_err(|error| fail(format!("argument {number}: {}", error.message_lossy())))
    }

    /// Pushes values as the results of the running Rust function, and returns their count.
    pub(crate) fn results(&mut self, values: &[LuaValue]) -> LuaResult<usize> {
        if !api::check_stack(self.state, values.len().try_into().unwrap_or(i32::MAX)) {
            return Err(fail("stack overflow"));
        }
        for &value in values {
            self.state.push(value);
        }
        Ok(values.len())
    }

    /// Calls a function from inside a Rust function, and returns its first result.
    pub(crate) fn call(
        &mut self,
        function: LuaValue,
        arguments: &[LuaValue],
    ) -> LuaResult<LuaValue> {
        self.results(&[function])?;
        self.results(arguments)?;
        api::call_k(self.state, arguments.len() as i32, 1, 0, None)?;
        Ok(self.state.pop())
    }

    /// Calls a function from the engine. The result stays on the stack, and an error leaves its
    /// traceback in the host.
    pub(crate) fn call_protected(
        &mut self,
        function: LuaValue,
        arguments: &[LuaValue],
    ) -> LuaResult<LuaValue> {
        self.host.entry_point.set(function);
        self.results(&[self.internal("error handler")])?;
        let handler_index = api::get_top(self.state);
        self.results(&[function])?;
        self.results(arguments)?;
        api::pcall_k(self.state, arguments.len() as i32, 1, handler_index, 0, None)?;
        Ok(self.state.get_at(self.state.top_idx() - 1))
    }

    pub(crate) fn globals(&self) -> Table {
        *self.state.global().globals.as_table().expect("the globals are a table")
    }

    pub(crate) fn new_table(&mut self, list_size: usize, field_count: usize) -> LuaResult<Table> {
        self.state.new_table_with_sizes(list_size as u32, field_count as u32)
    }

    pub(crate) fn string(&mut self, bytes: impl AsRef<[u8]>) -> LuaResult<LuaValue> {
        Ok(LuaValue::Str(self.state.intern_str(bytes.as_ref())?))
    }

    /// Sets an entry, and ignores any metatable.
    pub(crate) fn set(&mut self, table: Table, key: LuaValue, value: LuaValue) -> LuaResult<()> {
        self.state.gc_table_barrier_back(&table, &value);
        LuaTableRefExt::raw_set(&table, self.state, key, value)
    }

    pub(crate) fn field(&mut self, table: Table, name: &str) -> LuaResult<LuaValue> {
        Ok(table.get(&self.string(name)?))
    }

    pub(crate) fn set_field(
        &mut self,
        table: Table,
        name: &str,
        value: impl ToLua,
    ) -> LuaResult<()> {
        let key = self.string(name)?;
        let value = value.into_lua(self)?;
        self.set(table, key, value)
    }

    /// Weak tables and finalisers would show when the collector runs, so both are taken out. Lua
    /// never promises to collect anything, so a script stays correct without them.
    pub(crate) fn set_metatable(
        &mut self,
        table: Table,
        metatable: Option<Table>,
    ) -> LuaResult<()> {
        if let Some(metatable) = metatable {
            self.remove_collector_fields(metatable)?;
            self.state.gc().obj_barrier(&table, &metatable);
        }
        table.set_metatable(metatable);
        Ok(())
    }

    pub(crate) fn remove_collector_fields(&mut self, table: Table) -> LuaResult<()> {
        for name in ["__mode", "__gc"] {
            if !self.field(table, name)?.is_nil() {
                self.set_field(table, name, LuaValue::Nil)?;
            }
        }
        Ok(())
    }

    /// A field of the metatable of a table, or nil.
    pub(crate) fn metafield(&mut self, value: LuaValue, name: &str) -> LuaResult<LuaValue> {
        let metatable = value.as_table().and_then(|table| table.metatable());
        metatable.map_or(Ok(LuaValue::Nil), |metatable| self.field(metatable, name))
    }

    /// Makes a Lua function. It lasts as long as the interpreter, so make each only once.
    pub(crate) fn function(
        &mut self,
        body: impl Fn(&mut Lua) -> LuaResult<usize> + 'static,
    ) -> LuaValue {
        let host = self.host.clone();
        let callable = Rc::new(move |state: &mut LuaState| body(&mut Lua { state, host: &host }));
        let functions = &mut self.state.global_mut().c_functions;
        functions.push(LuaCallable::rust(callable));
        LuaValue::Function(LuaClosure::LightC(functions.len() - 1))
    }

    /// Wraps a Rust value of about `bytes` bytes, with the internal metatable named `class`.
    pub(crate) fn userdata(&mut self, class: &str, value: Rc<dyn Any>, bytes: usize) -> LuaValue {
        let userdata = GcRef::new(LuaUserData::placeholder());
        userdata.set_metatable(self.internal(class).as_table().copied());
        userdata.set_host_value(Some(value));
        userdata.account_buffer(bytes as isize);
        LuaValue::UserData(userdata)
    }

    /// Keeps a value alive until it is unrooted.
    pub(crate) fn root(&mut self, value: LuaValue) -> ExternalRootKey {
        self.state.external_root_value(value)
    }

    /// Keeps a value that scripts cannot reach, such as a class's metatable.
    pub(crate) fn set_internal(&mut self, name: &'static str, value: LuaValue) {
        self.root(value);
        self.host.internals.borrow_mut().insert(name, value);
    }

    pub(crate) fn internal(&self, name: &str) -> LuaValue {
        self.host.internals.borrow().get(name).copied().unwrap_or_default()
    }
}

/// The Rust value in a userdata, if it is a `T`.
pub(crate) fn downcast<T: Any>(value: LuaValue) -> Option<Rc<T>> {
    let LuaValue::UserData(userdata) = value else { return None };
    userdata.host_value()?.downcast().ok()
}

/// A copy of a table's entries, so that the caller may change the table as it goes through them.
pub(crate) fn entries_of(table: Table) -> Vec<(LuaValue, LuaValue)> {
    let mut entries = Vec::new();
    table.for_each_entry(|key, value| entries.push((*key, *value)));
    entries
}
