//! A Tiled file in either of its formats, as the elements of the XML one.

use std::fmt::Display;
use std::str::FromStr;

use glam::{IVec2, Vec2, ivec2, vec2};
use serde_json::{Map, Value};

use crate::json::read_json;
use crate::map::loading::MOST_PIXELS;
use crate::map::{Field, Fields};
use crate::{Element, Error, File, Result, Text};

pub(super) struct Document {
    pub(super) file: File,
    pub(super) root: Element,
    text: Text,
}

impl Document {
    /// Reads a map, tileset or template; `kind` is the tag that its root must have.
    pub(super) fn read(file: File, kind: &str) -> Result<Self> {
        let text = file.text()?;
        if text.as_str().trim().is_empty() {
            return Err(file.error("the file is empty"));
        }
        let root = match text.as_str().trim_start().starts_with('<') {
            true => Element::parse(&text)?,
            false => from_json(kind, read_json(&text)?),
        };
        if !root.is(kind) {
            return Err(file.error(format!("this is not a Tiled {kind}")));
        }
        Ok(Self { file, root, text })
    }

    /// An error at an element. JSON has no lines to give, so there the element is named.
    pub(super) fn error(&self, element: &Element, cause: impl Display) -> Error {
        match (element.line, element.attribute("name").filter(|name| !name.is_empty())) {
            (0, Some(name)) => self.file.error(format!("in {} `{name}`: {cause}", element.name)),
            (0, None) => self.file.error(format!("in a {}: {cause}", element.name)),
            (line, _) => self.text.error_at(line, cause),
        }
    }

    /// A number within the map's limits, or `default` if the attribute is absent.
    pub(super) fn number(&self, element: &Element, name: &str, default: f32) -> Result<f32> {
        let in_range = |number: &f32| number.abs() <= MOST_PIXELS as f32;
        Ok(self
            .parse(element, name, in_range, &format!("a number up to {MOST_PIXELS}"))?
            .unwrap_or(default))
    }

    pub(super) fn id(&self, element: &Element, name: &str) -> Result<Option<u32>> {
        self.parse(element, name, |_| true, "a whole number")
    }

    pub(super) fn pair(&self, element: &Element, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.number(element, x, default.x)?, self.number(element, y, default.y)?))
    }

    /// A width and height that must be there, each from 1 to `most`.
    pub(super) fn size(
        &self,
        element: &Element,
        [width, height]: [&str; 2],
        most: i32,
    ) -> Result<IVec2> {
        let side = |name| {
            let side = self.parse(
                element,
                name,
                |side| (1..=most).contains(side),
                &format!("from 1 to {most}"),
            )?;
            side.ok_or_else(|| self.error(element, format!("`{name}` is missing")))
        };
        Ok(ivec2(side(width)?, side(height)?))
    }

    fn parse<T: FromStr>(
        &self,
        element: &Element,
        name: &str,
        fits: impl Fn(&T) -> bool,
        wanted: &str,
    ) -> Result<Option<T>> {
        let Some(text) = element.attribute(name) else { return Ok(None) };
        let value = text.trim().parse().ok().filter(fits);
        value.map(Some).ok_or_else(|| {
            self.error(element, format!("`{name}` is `{text}`, which is not {wanted}"))
        })
    }
}

pub(super) fn flag(element: &Element, name: &str, default: bool) -> bool {
    element.attribute(name).map_or(default, |value| !matches!(value.trim(), "0" | "false"))
}

/// Tiled 1.9 alone wrote `class` where the others write `type`.
pub(super) fn class(element: &Element) -> Option<&str> {
    ["class", "type"]
        .into_iter()
        .filter_map(|name| element.attribute(name))
        .find(|class| !class.is_empty())
}

pub(super) fn properties(element: &Element) -> Fields {
    let all = element.all("properties").flat_map(|list| list.all("property"));
    Fields(
        all.map(|each| (each.attribute("name").unwrap_or_default().to_owned(), property(each)))
            .collect(),
    )
}

fn property(element: &Element) -> Field {
    let value = element.attribute("value").unwrap_or(&element.text);
    let number = || value.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match element.attribute("type") {
        Some("bool") => Field::Flag(value.trim() == "true"),
        Some("int" | "float") => number().map_or(Field::Empty, Field::Number),
        Some("class") => Field::Record(properties(element)),
        _ => Field::Text(value.to_owned()),
    }
}

fn element(name: &str) -> Element {
    Element { name: name.to_owned(), ..Element::default() }
}

/// Rearranges a JSON object into the element that the XML format would have.
fn from_json(tag: &str, object: Map<String, Value>) -> Element {
    let mut made = element(tag);
    let (mut image, mut data) = (element("image"), element("data"));
    for (key, value) in object {
        match (key.as_str(), value) {
            ("image", Value::String(path)) => image.attributes.push(("source".into(), path)),
            ("transparentcolor", Value::String(colour)) => {
                image.attributes.push(("trans".into(), colour))
            }
            ("imagewidth" | "imageheight", side) => {
                image.attributes.push((key[5..].into(), scalar(side)))
            }
            ("encoding" | "compression", Value::String(name)) => data.attributes.push((key, name)),
            ("data", ids) => {
                *(if tag == "chunk" { &mut made.text } else { &mut data.text }) = scalar(ids)
            }
            ("chunks", chunks) => {
                data.children.extend(objects(chunks).map(|chunk| from_json("chunk", chunk)))
            }
            ("ellipse" | "point", Value::Bool(true)) => made.children.push(element(&key)),
            ("text", Value::String(text)) => made.text = text,
            ("value", Value::Object(members)) => made.children.push(class_members(members)),
            (_, Value::Object(inner)) => made.children.push(from_json(&key, inner)),
            (_, list @ Value::Array(_)) => made.children.extend(from_json_list(&key, list)),
            (_, value) => made.attributes.push((key, scalar(value))),
        }
    }
    if image.attribute("source").is_some() {
        made.children.push(image);
    }
    if tag == "layer" {
        if data.attribute("encoding").is_none() {
            data.attributes.push(("encoding".into(), "csv".into()));
        }
        made.children.push(data);
    }
    made
}

fn from_json_list(key: &str, list: Value) -> Vec<Element> {
    let each = |tag: &str, list| objects(list).map(|object| from_json(tag, object)).collect();
    match key {
        "tilesets" | "tiles" | "objects" => each(&key[..key.len() - 1], list),
        "properties" => vec![Element { children: each("property", list), ..element(key) }],
        "animation" => vec![Element { children: each("frame", list), ..element(key) }],
        "polygon" | "polyline" => {
            let point = |point: Map<String, Value>| {
                format!(
                    "{},{} ",
                    Value::from(point.get("x").cloned()),
                    Value::from(point.get("y").cloned())
                )
            };
            vec![Element {
                attributes: vec![("points".into(), objects(list).map(point).collect())],
                ..element(key)
            }]
        }
        "layers" => objects(list)
            .map(|layer| {
                let tag = layer
                    .get("type")
                    .and_then(Value::as_str)
                    .unwrap_or_default()
                    .replace("tilelayer", "layer");
                from_json(&tag, layer)
            })
            .collect(),
        _ => Vec::new(),
    }
}

/// JSON gives a class's members no types, so they are told from their values.
fn class_members(members: Map<String, Value>) -> Element {
    let member = |(name, value): (String, Value)| {
        let kind = match value {
            Value::Bool(_) => "bool",
            Value::Number(_) => "float",
            Value::Object(_) => "class",
            _ => "string",
        };
        from_json(
            "property",
            Map::from_iter([
                ("name".into(), name.into()),
                ("type".into(), kind.into()),
                ("value".into(), value),
            ]),
        )
    };
    Element { children: members.into_iter().map(member).collect(), ..element("properties") }
}

fn objects(list: Value) -> impl Iterator<Item = Map<String, Value>> {
    let items = if let Value::Array(items) = list { items } else { Vec::new() };
    items
        .into_iter()
        .filter_map(|item| if let Value::Object(object) = item { Some(object) } else { None })
}

fn scalar(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Array(_) => value.to_string().trim_matches(['[', ']']).to_owned(),
        other => other.to_string(),
    }
}
