//! Converts a level of an LDtk or Tiled map to a [`Level`]. See `docs/platformer.md`.

mod entities;
mod map_reader;
mod names;
mod reachability;
mod shapes;
mod tiles;
mod unread;

use coinop::{Editor, MapLevel, Orientation, Result};

use crate::rules::{Level, TILE, Theme, TileGrid};
pub(crate) use map_reader::MapReader;
use map_reader::MapToGame;
pub(crate) use names::{
    ROLES, Role, is_known_object, is_platformer_level, is_terrain_name, names_match,
};

const DEFAULT_TIME_LIMIT_SECONDS: f64 = 300.0;

impl MapReader<'_> {
    /// Reads the map's level `source`, which afterwards holds only its art, at the game's scale.
    pub(crate) fn read_level(&mut self, number: u32, source: &mut MapLevel) -> Result<Level> {
        let transform = find_transform(source).map_err(|cause| self.error(source, 0, cause))?;
        let grid = self.read_grid(source, transform);
        let grid = TileGrid::new(grid.size(), |tile| grid[tile]);
        let grid = grid.map_err(|cause| self.error(source, 0, cause))?;
        let text = |name| source.fields.text(name).map(Level::truncate);
        let seconds = source.fields.number("Seconds").filter(|&seconds| seconds >= 1.0);
        let mut level = Level {
            title: text("Title").unwrap_or_else(|| Level::truncate(&source.name.replace('_', " "))),
            is_titled_by_file: self.editor == Editor::Tiled && text("Title").is_none(),
            hint: text("Hint").unwrap_or_default(),
            time_limit_seconds: seconds.unwrap_or(DEFAULT_TIME_LIMIT_SECONDS) as u16,
            ..Level::new(number, self.read_theme(source), grid)
        };
        self.place_entities(source, transform, &mut level)?;
        level.check().map_err(|cause| self.error(source, 0, cause))?;
        self.warn_of_sealed_poles(source, &level);
        self.warn_of_unread(source);
        self.keep_only_art(source, transform);
        Ok(level)
    }

    fn read_theme(&mut self, source: &MapLevel) -> Theme {
        let name = source.fields.text("Theme").unwrap_or_default();
        let theme = names::look_up(&Theme::NAMES, name);
        if theme.is_none() && !name.is_empty() {
            let known = names::join_names(&Theme::NAMES);
            let cause = format!("`{}` is not a theme; they are {known}", Level::truncate(name));
            self.warn(source, 0, cause);
        }
        theme.unwrap_or_default()
    }
}

/// Finds the map's scale from the tile size of its terrain layer.
fn find_transform(source: &MapLevel) -> Result<MapToGame, String> {
    if source.orientation != Orientation::Orthogonal {
        return Err(
            "it is isometric, hexagonal or oblique, and a platformer needs square tiles".into()
        );
    }
    let terrain = source.layers.iter().find(|layer| names::is_terrain(layer));
    let cause = "it has no ground; add an IntGrid or tile layer named `Terrain` and paint on it";
    let tile_size = terrain.ok_or(cause)?.cell_size;
    if tile_size.x != tile_size.y || tile_size.x < 1 {
        return Err(format!("its tiles are {} x {}, and must be square", tile_size.x, tile_size.y));
    }
    let size_in_tiles = (source.size.as_vec2() / tile_size.as_vec2()).ceil().as_ivec2();
    TileGrid::check_size(size_in_tiles)?;
    let scale = TILE / tile_size.x as f32;
    Ok(MapToGame { origin: source.origin.as_vec2(), scale, size_in_tiles })
}
