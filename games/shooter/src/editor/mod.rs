//! Describes a stage to the engine's editor. Each wave is an object on the timeline, whose kind is
//! its `type`, whose points are its `path`, and whose properties are its section's other keys.

mod file;
mod palette;

use coinop::editor::{Checker, Draft, LevelEditor, Object, Palette, Preview, Verdict};
use coinop::math::{IVec2, Vec2, ivec2, vec2};
use coinop::{Assets, File, Grid, Result, Setup, Sim, Source};

use crate::content::Campaign;
use crate::levels::BUILT_IN_STAGE_FILES;
use crate::reader::StageReader;
use crate::rules::Shooter;
use crate::view::preview;

const TIME: &str = "time";
/// A boss's name, which is its section's name in a file.
const NAME: &str = "name";
/// Points snap to the centres of tiles of this size, which are at its multiples from edge to edge.
const GRID_PIXELS: f32 = 10.0;
const GRID_SIZE: IVec2 = ivec2(49, 65);

pub(crate) struct ShooterEditor;

impl LevelEditor<Shooter> for ShooterEditor {
    const EXTENSIONS: &[&str] = &["ini"];

    fn templates() -> Vec<(&'static str, Draft)> {
        let mut stage = empty_stage();
        let wave = stage.objects.push_mut(Object::new("scout", vec2(100.0, -30.0)));
        wave.points.extend([vec2(140.0, 220.0), vec2(400.0, 280.0)]);
        for (key, value) in [(TIME, "2"), ("count", "5"), ("smooth", "yes")] {
            wave.properties.set(key, value);
        }
        vec![("New level", stage)]
    }

    fn palette(_: &Draft, assets: &mut Assets) -> Result<Palette> {
        palette::palette(assets)
    }

    fn read(setup: &Setup<Campaign>, file: Option<&File>, assets: &Source) -> Result<Draft> {
        match file {
            Some(file) => file::read(file),
            None => file::read(&assets.read(BUILT_IN_STAGE_FILES[setup.level as usize - 1])?),
        }
    }

    fn write(stage: &Draft) -> Result<File> {
        Ok(File::from_bytes("stage.cfg", file::write(stage)))
    }

    fn update(file: &File, _: u32, stage: &Draft) -> Option<String> {
        file::update(file, stage)
    }

    /// The preview shows no bullets, so it leaves out the patterns, which may be in other files.
    fn preview(stage: &Draft, assets: &mut Assets) -> Result<Option<Preview>> {
        let mut silent = stage.clone();
        for wave in &mut silent.objects {
            for key in file::pattern_keys() {
                wave.properties.set(key, "");
            }
        }
        let read = StageReader::new(&Source::default()).read_waves(&Self::write(&silent)?);
        read.ok().map(|stage| preview::preview(stage, assets)).transpose()
    }

    fn check(stage: &Draft) -> Option<Checker> {
        stage.objects.is_empty().then(|| Verdict::fault("Place a wave of enemies", []))
    }

    fn player_position(sim: &Sim<Shooter>, _: &Draft) -> Option<Vec2> {
        Some(sim.state().players[0].position)
    }
}

fn empty_stage() -> Draft {
    Draft::new(Grid::filled(GRID_SIZE, ' '))
}
