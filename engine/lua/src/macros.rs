//! Declares the tables that cross between Lua and Rust. Each declaration gives both the conversion
//! and the editor's definition, so that the two cannot differ.

macro_rules! class_definition {
    ($name:ident, $doc:expr, $($field:ident: $type:ty, $field_doc:expr;)*) => {
        impl crate::definitions::Typed for $name {
            fn lua_type(definitions: &mut crate::definitions::Definitions) -> String {
                use crate::definitions::Typed;
                let fields = [$((stringify!($field), <$type as Typed>::lua_type(definitions), $field_doc)),*];
                // A Rust name ends in `Table` where the engine has a type of the plain name.
                definitions.class(stringify!($name).trim_end_matches("Table"), $doc, &fields)
            }
        }
    };
}

/// A table that a script passes in. Every field may be left out, and an unknown one is an error.
macro_rules! options {
    ($(
        $(#[doc = $doc:literal])*
        struct $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)* }
    )*) => {$(
        #[derive(Default)]
        pub(crate) struct $name {
            $(pub(crate) $field: Option<$type>,)*
        }

        class_definition!($name, concat!($($doc),*), $($field: Option<$type>, concat!($($field_doc),*);)*);

        impl $name {
            const FIELDS: &[&str] = &[$(stringify!($field)),*];

            /// Reads one entry, and returns whether its key is a field's name.
            fn read_entry(
                &mut self,
                key: &crate::vm::LuaValue,
                value: crate::vm::LuaValue,
                lua: &mut crate::vm::Lua,
            ) -> crate::vm::LuaResult<bool> {
                let Some(key) = key.as_string() else { return Ok(false) };
                $(if key.as_bytes() == stringify!($field).as_bytes() {
                    let read = crate::vm::FromLua::from_lua(value, lua);
                    self.$field = Some(read.map_err(|error| crate::binding::in_place(stringify!($field), &error))?);
                    return Ok(true);
                })*
                Ok(false)
            }
        }

        impl crate::vm::FromLua for $name {
            fn from_lua(value: crate::vm::LuaValue, lua: &mut crate::vm::Lua) -> crate::vm::LuaResult<Self> {
                let mut options = Self::default();
                crate::binding::read_options(value, Self::FIELDS, &mut |key, value| options.read_entry(key, value, lua))?;
                Ok(options)
            }
        }
    )*};
}

/// A table that a script is given.
macro_rules! records {
    ($(
        $(#[doc = $doc:literal])*
        struct $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)* }
    )*) => {$(
        pub(crate) struct $name {
            $(pub(crate) $field: $type,)*
        }

        class_definition!($name, concat!($($doc),*), $($field: $type, concat!($($field_doc),*);)*);

        impl crate::vm::ToLua for $name {
            fn into_lua(self, lua: &mut crate::vm::Lua) -> crate::vm::LuaResult<crate::vm::LuaValue> {
                let table = lua.new_table(0, [$(stringify!($field)),*].len())?;
                $(lua.set_field(table, stringify!($field), self.$field)?;)*
                Ok(crate::vm::LuaValue::Table(table))
            }
        }
    )*};
}

/// A string that names one of several Rust values.
macro_rules! choices {
    ($($name:ident($type:ty) { $($word:literal => $value:expr,)* })*) => {$(
        #[derive(Clone)]
        pub(crate) struct $name(pub(crate) $type);

        impl crate::definitions::Typed for $name {
            fn lua_type(definitions: &mut crate::definitions::Definitions) -> String {
                definitions.alias(stringify!($name), "", &[$(stringify!($word)),*].join("|"))
            }
        }

        impl crate::vm::FromLua for $name {
            fn from_lua(value: crate::vm::LuaValue, _: &mut crate::vm::Lua) -> crate::vm::LuaResult<Self> {
                match value.as_string().and_then(|word| str::from_utf8(word.as_bytes()).ok()) {
                    $(Some($word) => Ok(Self($value)),)*
                    _ => Err(crate::vm::expected(format_args!("one of {}", [$(stringify!($word)),*].join(", ")), value)),
                }
            }
        }
    )*};
}

/// Calls the setter of the same name for each of these options that was given.
macro_rules! apply {
    ($target:expr, $options:expr, $($field:ident),*) => {
        $(if let Some(value) = $options.$field {
            $target.$field(value);
        })*
    };
}

/// Assigns each of these options that was given to the field of the same name.
macro_rules! assign {
    ($target:expr, $options:expr, $($field:ident),*) => {
        $(if let Some(value) = $options.$field {
            $target.$field = value;
        })*
    };
}
