//! Describes a maze to the engine's editor. A draft's symbols and keys are those of a maze file.

mod file;

use coinop::editor::{Brush, Checker, Draft, LevelEditor, Palette, Property, Verdict};
use coinop::math::{IVec2, Vec2};
use coinop::{Assets, File, Result, Setup, Sim, Source};

use crate::rules::{Campaign, Layout, MAX_LIVES, MAX_SIDE, Maze, MazeChase, Speed};
use crate::view::{brush_icons, position_of};

const TEMPLATE: [&str; 11] = [
    "#################",
    "#O.............O#",
    "#...............#",
    "#...............#",
    "#.....##-##.....#",
    "#.....#HHH#.....#",
    "#.....#####.....#",
    "#...............#",
    "#.......P.......#",
    "#O.............O#",
    "#################",
];
/// Each speed's key, its label, and its value on the first level.
const SPEEDS: [(&str, &str, u8); 4] = [
    ("player_speed", "Your speed", 80),
    ("ghost_speed", "Hunters", 75),
    ("frightened_speed", "Frightened", 50),
    ("tunnel_speed", "In tunnels", 40),
];

pub(crate) struct MazeEditor;

impl LevelEditor<MazeChase> for MazeEditor {
    const EXTENSIONS: &[&str] = &["maze"];

    fn templates() -> Vec<(&'static str, Draft)> {
        vec![("New level", Draft::from_rows(TEMPLATE, ' '))]
    }

    fn palette(_: &Draft, assets: &mut Assets) -> Result<Palette> {
        let brushes = [
            Brush::tile("Hedge", '#').solid(),
            Brush::tile("Spark", '.'),
            Brush::tile("Flower", 'O'),
            Brush::tile("Floor", ' '),
            Brush::tile("Firefly", 'P').start(),
            Brush::tile("House", 'H').solid().marker(),
            Brush::tile("Door", '-').solid(),
            Brush::tile("Burrow", 'G').marker(),
            Brush::tile("Fruit", 'F').unique().marker(),
            Brush::tile("Not up", '^').marker(),
        ];
        let mut palette = Palette::on_ground(' ', brush_icons::add_to(brushes, assets)?);
        palette.max_size = Some(IVec2::splat(MAX_SIDE as i32));
        palette.properties = properties();
        Ok(palette)
    }

    fn read(setup: &Setup<Campaign>, file: Option<&File>, _: &Source) -> Result<Draft> {
        let layout = &setup.content.level(setup.level).maze.layout;
        let mut level = Draft::from_rows(layout.rows.iter().map(|row| row.to_uppercase()), ' ');
        match file {
            Some(file) => level.properties = file::read_settings(file)?,
            None => level.properties.set(Draft::TITLE, &layout.title),
        }
        Ok(level)
    }

    fn write(level: &Draft) -> Result<File> {
        file::write(level)
    }

    fn update(file: &File, _: u32, level: &Draft) -> Option<String> {
        file::update(file, level)
    }

    /// The bot tries the maze once all its dots can be reached.
    fn check(level: &Draft) -> Option<Checker> {
        if let Err(error) = file::check_rows(level) {
            return Some(Verdict::fault(error.cause(), []));
        }
        let dots = Vec::from_iter(level.tiles.tiles_where(|symbol| ".O".contains(symbol)));
        let is_unreachable: Box<dyn Fn(&IVec2) -> bool> =
            match Maze::new(Layout { title: String::new(), rows: level.rows() }) {
                _ if dots.is_empty() => return Some(Verdict::fault("Place some sparks", [])),
                Ok(maze) => Box::new(move |&tile| !maze.terrain[tile].is_corridor()),
                Err(_) => Box::new(|_| true),
            };
        let marks =
            Vec::from_iter(dots.into_iter().filter(is_unreachable).map(|tile| tile.as_vec2()));
        let text = format!("Sparks that cannot be reached: {}", marks.len());
        (!marks.is_empty()).then(|| Verdict::fault(text, marks))
    }

    fn player_position(sim: &Sim<MazeChase>, _: &Draft) -> Option<Vec2> {
        Some(position_of(sim.state().player.pixel))
    }
}

fn properties() -> Vec<Property> {
    let speeds = SPEEDS.map(|(key, label, default)| {
        Property::number(key, label, Speed::MIN.0.into()..=Speed::MAX.0.into(), 5.0).or(default)
    });
    let others = [
        Property::number("fright_time", "Fright time", 0.0..=600.0, 0.5).or(6),
        Property::number("lives", "Lives", 1.0..=MAX_LIVES.into(), 1.0).or(3),
        Property::number("levels", "Rounds", 1.0..=255.0, 1.0),
    ];
    [Property::text(Draft::TITLE, "Title", 60)].into_iter().chain(speeds).chain(others).collect()
}
