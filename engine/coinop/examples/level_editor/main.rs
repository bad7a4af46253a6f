//! A sliding puzzle with a level editor, which is in `editor.rs`. Choose "Make a level".
mod editor;
#[cfg(test)]
mod tests;

use coinop::editor::Draft;
use coinop::prelude::*;

const BUILT_IN: &str = "Thin ice\nS.....#.\n..#.....\n.......#\n#...E...\n.....#..";
const TILE_SIZE: f32 = 64.0;
const TICKS_PER_TILE: u32 = 4;
const ICE: Colour = Colour::hex(0xbfe6f5);
const ROCK: Colour = Colour::hex(0x56607a);
const SKATER: Colour = Colour::hex(0xe8503c);
const EXIT: Colour = Colour::hex(0x3cb878);

/// A file's first line is its title, and the rest are rows of `.`, `#`, `S` and `E`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Rink {
    title: String,
    tiles: Grid<char>,
}

impl Levels<Skater> for Rink {
    fn built_in(assets: &Source) -> Result<Self> {
        Self::read(&File::from_bytes("built in", BUILT_IN), assets)
    }
    fn read(file: &File, _: &Source) -> Result<Self> {
        let text = file.text()?;
        let (title, rows) = text.as_str().split_once('\n').unwrap_or_default();
        Ok(Self { title: title.into(), tiles: Draft::from_rows(rows.lines(), '.').tiles })
    }
    fn title(&self, _: u32) -> String {
        self.title.clone()
    }
    fn content(&self, _: &Choice) -> Result<Rink> {
        Ok(self.clone())
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Skater {
    tile: IVec2,
    sliding: Option<Direction>,
    is_out: bool,
}

impl Game for Skater {
    const NAME: &str = "rink";
    type Content = Rink;
    type Event = ();
    fn check(setup: &Setup<Rink>) -> Result<(), String> {
        let has = |wanted| setup.content.tiles.tiles_where(|symbol| symbol == wanted).count() > 0;
        (has('S') && has('E')).then_some(()).ok_or("it needs a skater and an exit".into())
    }
    fn start(setup: &Setup<Rink>) -> Self {
        let start = setup.content.tiles.tiles_where(|symbol| symbol == 'S').next();
        Self { tile: start.unwrap_or_default(), sliding: None, is_out: false }
    }
    fn step(&mut self, tick: &mut Tick<Self>) {
        let tiles = &tick.setup.content.tiles;
        let pressed = Direction::ALL.into_iter().find(|way| tick.input(0).is_pressed(way.action()));
        self.sliding = self.sliding.or(pressed);
        if let Some(direction) = self.sliding.filter(|_| tick.now.is_multiple_of(TICKS_PER_TILE)) {
            match tiles.get(self.tile + direction.offset()) {
                None | Some('#') => self.sliding = None,
                Some(_) => self.tile += direction.offset(),
            }
            self.is_out = tiles[self.tile] == 'E';
        }
    }
    fn outcome(&self) -> Outcome {
        if self.is_out { Outcome::Won } else { Outcome::Playing }
    }
}

struct RinkView;

impl View<Skater> for RinkView {
    fn new(_: &Sim<Skater>, _: &mut Assets) -> Result<Self> {
        Ok(Self)
    }
    fn draw(&self, frame: &Frame<Skater>, scene: &mut Scene) {
        let tiles = &frame.setup.content.tiles;
        let size = tiles.size().as_vec2() * TILE_SIZE;
        let centre_of = |tile: IVec2| (tile.as_vec2() + 0.5) * TILE_SIZE;
        scene.canvas.camera = Camera2d::new(size / 2.0, size + 2.0 * TILE_SIZE);
        for tile in tiles.tiles() {
            let colour = match tiles[tile] {
                '#' => ROCK,
                'E' => EXIT,
                _ => ICE,
            };
            let area = Rect::centred(centre_of(tile), Vec2::splat(TILE_SIZE - 3.0));
            scene.canvas.rect(area, colour).rounding(8.0);
        }
        scene.canvas.circle(centre_of(frame.state.tile), TILE_SIZE / 3.0, SKATER);
    }
}

fn cabinet() -> Cabinet {
    Cabinet::builder::<Skater, RinkView, Rink>("Rink").editor::<editor::RinkEditor>().build()
}

fn main() -> ExitCode {
    coinop::main([cabinet()])
}
