//! Writes the API's definitions for the Lua language server, from the bindings themselves.

use std::collections::BTreeMap;

use crate::binding::{Binding, Module, name_in, parameters_in};
use crate::{api, manifest};

/// A Rust type that has a name in Lua's type annotations.
pub(crate) trait Typed {
    /// Returns that name, and adds any class or alias that it needs.
    fn lua_type(definitions: &mut Definitions) -> String;
}

/// The text of each class and alias so far, by name.
#[derive(Default)]
pub(crate) struct Definitions(BTreeMap<&'static str, String>);

impl Definitions {
    pub(crate) fn alias(&mut self, name: &'static str, doc: &str, types: &str) -> String {
        self.0.insert(name, format!("{}---@alias coinop.{name} {types}\n", comment(doc)));
        format!("coinop.{name}")
    }

    /// Each field has a name, a type and a description.
    pub(crate) fn class(
        &mut self,
        name: &'static str,
        doc: &str,
        fields: &[(&str, String, &str)],
    ) -> String {
        let mut text = format!("{}---@class coinop.{name}\n", comment(doc));
        for (field, field_type, doc) in fields {
            text += format!("---@field {}{doc}", declaration(field, field_type)).trim_end();
            text.push('\n');
        }
        self.0.insert(name, text);
        format!("coinop.{name}")
    }

    fn module(&mut self, module: &Module) -> String {
        let Module { name, doc, .. } = module;
        let (table, opening) = match *name {
            "" => ("coinop".to_owned(), "coinop = {}\n".to_owned()),
            _ if module.is_class => {
                (name.to_string(), format!("---@class coinop.{name}\nlocal {name} = {{}}\n"))
            }
            _ => (format!("coinop.{name}"), format!("coinop.{name} = {{}}\n")),
        };
        let functions = module.functions.iter().map(|function| self.function(&table, function));
        format!("\n{}{opening}{}", comment(doc), String::from_iter(functions))
    }

    fn function(&mut self, table: &str, function: &Binding) -> String {
        let mut text = format!("\n{}", comment(function.doc));
        if !function.phases.is_empty() {
            let places = Vec::from_iter(function.phases.iter().map(|phase| phase.description()));
            text += &comment(&format!("Call it in {}.", places.join(" or ")));
        }
        let [parameter_types, result_types] = (function.types)(self);
        let mut names = Vec::from_iter(parameters_in(function.signature));
        assert_eq!(names.len(), parameter_types.len(), "{table}.{}", function.signature);
        for (name, lua_type) in
            names.iter().zip(&parameter_types).filter(|(name, _)| **name != "self")
        {
            text += &format!("---@param {}\n", declaration(name, lua_type));
        }
        text.extend(result_types.iter().map(|lua_type| format!("---@return {lua_type}\n")));
        let separator = if names.first() == Some(&"self") { ':' } else { '.' };
        names.retain(|name| *name != "self");
        format!(
            "{text}function {table}{separator}{}({}) end\n",
            name_in(function.signature),
            names.join(", ")
        )
    }
}

fn comment(doc: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("--- {}\n", doc.trim()) }
}

/// An optional name is written `name? type`.
fn declaration(name: &str, lua_type: &str) -> String {
    lua_type
        .strip_suffix('?')
        .map_or(format!("{name} {lua_type}"), |inner| format!("{name}? {inner}"))
}

/// The file that tells an editor about every function and table of the API.
pub fn editor_definitions() -> String {
    let mut definitions = Definitions::default();
    let modules = String::from_iter(api::modules().iter().map(|module| definitions.module(module)));
    manifest::define_types(&mut definitions);
    let types = String::from_iter(definitions.0.values().map(|text| format!("\n{text}")));
    format!(
        "---@meta\n-- Coinop's API, for the Lua language server. It is generated, and never run.\n{modules}{types}"
    )
}
