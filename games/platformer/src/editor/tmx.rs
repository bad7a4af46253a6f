//! Writes a draft as a Tiled map. The terrain is named rectangles, so the map needs no tileset.

use std::fmt::Write;

use coinop::editor::Draft;
use coinop::math::{IVec2, Rect, Vec2, ivec2, vec2};

use super::{HINT, SECONDS, THEME, lift_width, role_of};
use crate::reader::Role;
use crate::rules::{TILE, TileType, tile_rect};

/// Each property's key in a draft, and its name in a map.
pub(super) const PROPERTIES: [(&str, &str); 4] =
    [(Draft::TITLE, "Title"), (HINT, HINT), (THEME, THEME), (SECONDS, SECONDS)];

pub(super) fn write(level: &Draft) -> String {
    let mut next_id = 1;
    let terrain = terrain_objects(level, &mut next_id);
    let things = placed_objects(level, &mut next_id);
    let properties = PROPERTIES.iter().filter_map(|&(key, name)| property(level, key, name));
    let properties: String = properties.map(|element| format!("  {element}\n")).collect();
    let IVec2 { x: width, y: height } = level.tiles.size();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" nextlayerid="3" nextobjectid="{next_id}">
 <properties>
{properties} </properties>
 <objectgroup id="1" name="Terrain">
{terrain} </objectgroup>
 <objectgroup id="2" name="Things">
{things} </objectgroup>
</map>
"#
    )
}

/// The element for one of the level's values, if that is set.
pub(super) fn property(level: &Draft, key: &str, name: &str) -> Option<String> {
    let value = Some(level.properties.get(key)).filter(|value| !value.is_empty())?;
    let value = value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let kind = if key == SECONDS { r#" type="int""# } else { "" };
    Some(format!(r#"<property name="{name}"{kind} value="{value}"/>"#))
}

/// Covers the tiles with few rectangles: each is as wide as it can be, and then as tall.
pub(super) fn terrain_objects(level: &Draft, next_id: &mut u32) -> String {
    let mut unwritten = level.tiles.clone();
    let mut text = String::new();
    for corner in level.tiles.tiles() {
        let tile_type = TileType::from_letter(unwritten[corner]).unwrap_or(TileType::Empty);
        if tile_type == TileType::Empty {
            continue;
        }
        let is_same = |x, y| unwritten.get(corner + ivec2(x, y)) == Some(tile_type.letter());
        let width = (0..).take_while(|&x| is_same(x, 0)).count() as i32;
        let height = (0..).take_while(|&y| (0..width).all(|x| is_same(x, y))).count() as i32;
        for y in 0..height {
            for x in 0..width {
                unwritten[corner + ivec2(x, y)] = TileType::Empty.letter();
            }
        }
        let area =
            Rect { min: tile_rect(corner).min, max: tile_rect(corner + ivec2(width, height)).min };
        text += &start_tag(TileType::NAMES[tile_type as usize].1, area, next_id);
        text += "/>\n";
    }
    text
}

/// The far end of a route is a point of its own, which the object's `To` names.
pub(super) fn placed_objects(level: &Draft, next_id: &mut u32) -> String {
    let mut text = String::new();
    // Tiled orders objects from the top down by default, and a level must not depend on that setting.
    let mut objects = Vec::from_iter(&level.objects);
    objects.sort_by(|a, b| a.points[0].y.total_cmp(&b.points[0].y));
    for object in objects {
        let Some(role) = role_of(object) else { continue };
        let width = if role == Role::Lift { lift_width(object) } else { TILE };
        text +=
            &start_tag(&object.kind, Rect::centred(object.points[0], vec2(width, TILE)), next_id);
        let Some(Vec2 { x, y }) = object.points.get(1) else {
            text += "/>\n";
            continue;
        };
        let _ = write!(
            text,
            r#">
   <properties>
    <property name="To" type="object" value="{next_id}"/>
   </properties>
  </object>
  <object id="{next_id}" x="{x}" y="{y}">
   <point/>
  </object>
"#
        );
        *next_id += 1;
    }
    text
}

/// The tag is left open.
fn start_tag(name: &str, area: Rect, next_id: &mut u32) -> String {
    let id = std::mem::replace(next_id, *next_id + 1);
    let [Vec2 { x, y }, Vec2 { x: width, y: height }] = [area.min, area.size()];
    format!(
        r#"  <object id="{id}" name="{name}" x="{x}" y="{y}" width="{width}" height="{height}""#
    )
}
