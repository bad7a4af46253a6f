//! Writes a draft into a Tiled map's own text, and leaves its comments, art and other objects alone.
//!
//! Only plain objects are replaced. If the level also depends on others, the result differs from
//! the draft, and the engine then saves a copy.

use std::ops::Range;

use coinop::editor::Draft;
use roxmltree::{Document, Node};

use super::tmx;
use crate::reader::{is_known_object, is_terrain_name, names_match};
use crate::rules::TILE;

const PLAIN_ATTRIBUTES: [&str; 8] = ["id", "name", "class", "type", "x", "y", "width", "height"];

/// A part of the text, and what replaces it.
type Edit = (Range<usize>, String);

pub(super) fn update(text: &str, level: &Draft) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let map = document.root_element();
    let number = |name| map.attribute(name)?.parse::<f32>().ok();
    let has_other_layers =
        map.descendants().any(|node| ["layer", "imagelayer"].contains(&node.tag_name().name()));
    let size = level.tiles.size().as_vec2();
    let is_resized = [number("width")?, number("height")?] != size.to_array();
    let replaced = replaced_objects(map)?;
    let keeps_objects =
        map.descendants().any(|node| node.has_tag_name("object") && !replaced.contains(&node));
    // What is kept would not move with the tiles, or would hide the changes to them.
    if number("tilewidth")? != TILE
        || map.attribute("infinite") == Some("1")
        || is_resized && (has_other_layers || keeps_objects)
        || map.descendants().any(|node| node.has_tag_name("layer") && is_terrain(node))
    {
        return None;
    }

    let groups = || map.children().filter(|node| node.has_tag_name("objectgroup"));
    let terrain = groups().find(|&group| is_terrain(group))?;
    let has_things =
        |group: &Node| *group != terrain && group.children().any(|node| replaced.contains(&node));
    let things = groups().find(has_things).unwrap_or(terrain);
    let kept =
        map.descendants().filter(|node| node.has_tag_name("object") && !replaced.contains(node));
    let last_kept_id = kept.filter_map(|node| node.attribute("id")?.parse::<u32>().ok()).max();
    let mut next_id = last_kept_id.unwrap_or(0).min(u32::MAX / 2) + 1;

    let mut edits =
        Vec::from_iter(replaced.iter().map(|node| (with_line(text, node.range()), String::new())));
    edits.push(append(text, terrain, tmx::terrain_objects(level, &mut next_id))?);
    edits.push(append(text, things, tmx::placed_objects(level, &mut next_id))?);
    for (name, value) in
        [("width", size.x as u32), ("height", size.y as u32), ("nextobjectid", next_id)]
    {
        edits.extend(
            map.attribute_node(name).map(|attribute| (attribute.range_value(), value.to_string())),
        );
    }
    edits.extend(property_edits(text, map, level)?);

    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut updated = text.to_owned();
    for (range, replacement) in edits.into_iter().rev() {
        updated.replace_range(range, &replacement);
    }
    Some(updated)
}

/// The objects that a draft holds all of, unless something else in the map refers to one of them.
fn replaced_objects<'a>(map: Node<'a, 'a>) -> Option<Vec<Node<'a, 'a>>> {
    let is_reference =
        |node: &Node| node.has_tag_name("property") && node.attribute("type") == Some("object");
    let is_plain = |object: &Node| {
        let is_plain_child = |node: Node| {
            node.is_text()
                || ["properties", "point"].contains(&node.tag_name().name())
                || is_reference(&node)
                    && node.attribute("name").is_some_and(|name| names_match(name, "To"))
        };
        object.has_tag_name("object")
            && object.attributes().all(|attribute| PLAIN_ATTRIBUTES.contains(&attribute.name()))
            && object.descendants().skip(1).all(is_plain_child)
    };
    let names = |object: Node<'a, 'a>| {
        ["name", "class", "type"].into_iter().filter_map(move |key| object.attribute(key))
    };
    let (named, nameless): (Vec<_>, Vec<_>) =
        map.descendants().filter(is_plain).partition(|&object| names(object).next().is_some());
    let mut replaced = named;
    replaced.retain(|&object| names(object).all(is_known_object));
    let targets = Vec::from_iter(
        replaced
            .iter()
            .flat_map(Node::descendants)
            .filter(is_reference)
            .map(|node| node.attribute("value")),
    );
    let is_ground = |object: &Node| object.parent().is_some_and(is_terrain);
    replaced.extend(
        nameless
            .into_iter()
            .filter(|object| targets.contains(&object.attribute("id")) || is_ground(object)),
    );

    let mut kept_references = map
        .descendants()
        .filter(is_reference)
        .filter(|node| !node.ancestors().any(|owner| replaced.contains(&owner)));
    let is_replaced = |id| replaced.iter().any(|object| object.attribute("id") == id);
    (!kept_references.any(|reference| is_replaced(reference.attribute("value"))))
        .then_some(replaced)
}

fn property_edits(text: &str, map: Node, level: &Draft) -> Option<Vec<Edit>> {
    let list = map.children().find(|node| node.has_tag_name("properties"));
    let mut edits = Vec::new();
    let mut added = String::new();
    for (key, name) in tmx::PROPERTIES {
        let is_named =
            |node: &Node| node.attribute("name").is_some_and(|own| names_match(own, name));
        match (
            list.and_then(|list| list.children().find(is_named)),
            tmx::property(level, key, name),
        ) {
            (Some(old), Some(new)) => edits.push((old.range(), new)),
            (Some(old), None) => edits.push((with_line(text, old.range()), String::new())),
            (None, Some(new)) => added += &format!("  {new}\n"),
            (None, None) => {}
        }
    }
    match list {
        Some(list) => edits.push(append(text, list, added)?),
        None => {
            let start = with_line(text, map.first_element_child()?.range()).start;
            edits.push((start..start, format!(" <properties>\n{added} </properties>\n")));
        }
    }
    Some(edits)
}

fn is_terrain(layer: Node) -> bool {
    layer.attribute("name").is_some_and(is_terrain_name)
}

/// Adds whole lines at the end of an element.
fn append(text: &str, parent: Node, lines: String) -> Option<Edit> {
    let Range { start, end } = parent.range();
    if text[start..end].ends_with("/>") {
        return Some((end - 2..end, format!(">\n{lines} </{}>", parent.tag_name().name())));
    }
    let end_tag = start + text[start..end].rfind("</")?;
    let at = with_line(text, end_tag..end).start;
    Some((at..at, lines))
}

/// Widens a range to whole lines, if it has them to itself.
fn with_line(text: &str, range: Range<usize>) -> Range<usize> {
    let before = text[..range.start].trim_end_matches([' ', '\t']);
    let is_alone = before.ends_with('\n') && text[range.end..].starts_with('\n');
    if is_alone { before.len()..range.end + 1 } else { range }
}
