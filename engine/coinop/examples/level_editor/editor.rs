//! All that the game needs for an editor, playtests, a verdict, "My levels" and links.
use coinop::editor::{Brush, Draft, LevelEditor, Palette};
use coinop::prelude::*;

use crate::{EXIT, ICE, ROCK, Rink, SKATER, Skater, TILE_SIZE};

pub(crate) struct RinkEditor;

impl LevelEditor<Skater> for RinkEditor {
    fn templates() -> Vec<(&'static str, Draft)> {
        let rows = ["S.......", "........", "........", "........", ".......E"];
        vec![("New rink", Draft::from_rows(rows, '.'))]
    }

    fn palette(_: &Draft, _: &mut Assets) -> Result<Palette> {
        let brushes = [
            Brush::tile("Rock", '#').colour(ROCK).solid(),
            Brush::tile("Ice", '.').colour(ICE),
            Brush::tile("Skater", 'S').colour(SKATER).start(),
            Brush::tile("Exit", 'E').colour(EXIT),
        ];
        Ok(Palette::new(TILE_SIZE, '.', brushes))
    }

    fn read(setup: &Setup<Rink>, _: Option<&File>, _: &Source) -> Result<Draft> {
        let mut level = Draft::new(setup.content.tiles.clone());
        level.properties.set(Draft::TITLE, &setup.content.title);
        Ok(level)
    }

    fn write(level: &Draft) -> Result<File> {
        let text = format!("{}\n{}\n", level.title(), level.rows().join("\n"));
        Ok(File::from_bytes("level.rink", text))
    }

    // This one is optional. With it, the editor shows the path that was played.
    fn player_position(sim: &Sim<Skater>, _: &Draft) -> Option<Vec2> {
        Some((sim.state().tile.as_vec2() + 0.5) * TILE_SIZE)
    }
}
