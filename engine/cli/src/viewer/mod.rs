//! The file viewer, which shows a map, image or model by running it as a game with no rules.

mod animation_list;
mod game;
mod hud;
mod image;
mod map;
mod model;
mod model_lighting;
mod pan_camera;

use coinop_assets::{Asset, File, Image, Model, TileMap, backend};
use coinop_runtime::{Binding, Cabinet, GameDef};
use coinop_scene::Button;
use glam::UVec2;

pub(crate) use game::{ENTITIES_MODE, SCREENSHOT_MODE};
use game::{FileLevels, NEXT, PAUSE_OR_MARKERS, PREVIOUS, Viewer};

const MAX_SCREENSHOT_SIDE_PIXELS: f32 = 8192.0;

/// Builds the viewer for `file`, if it is a map, an image or a model.
pub(crate) fn game_for(file: &File, environment: Option<File>) -> Option<GameDef> {
    let title = "Viewer";
    let has_extension = |extensions: &[&str]| extensions.contains(&file.extension().as_str());
    let builder = if TileMap::recognises(file) || has_extension(&["ldtk", "tmx", "tmj"]) {
        Cabinet::builder::<Viewer, map::TileMapView, FileLevels<TileMap>>(title)
    } else if Image::recognises(file) || has_extension(Image::EXTENSIONS) {
        Cabinet::builder::<Viewer, image::ImageView, FileLevels<Image>>(title)
    } else if Model::recognises(file) || has_extension(&["glb", "gltf", "obj"]) {
        Cabinet::builder::<Viewer, model::ModelView, FileLevels<Model>>(title)
    } else {
        return None;
    };
    let bindings = [
        Binding::new(NEXT, &[Button::PageDown, Button::Period, Button::PadRightBumper]),
        Binding::new(PREVIOUS, &[Button::PageUp, Button::Comma, Button::PadLeftBumper]),
        Binding::new(PAUSE_OR_MARKERS, &[Button::Space, Button::PadSouth]),
    ];
    let mut source = file.origin().0.clone();
    if let Some(environment) = environment {
        source = backend::source_with_file(&source, model_lighting::ENVIRONMENT_PATH, environment);
    }
    let mut game = GameDef::from(builder.assets(source).bind(&bindings).build());
    game.is_file_viewer = true;
    Some(game)
}

/// The unscaled size in pixels of an image, or of one level of a map.
pub(crate) fn natural_size(file: &File, level: u32) -> Option<UVec2> {
    let size = match TileMap::decode(file) {
        Ok(map) => map::editor_image_bounds(&map, map.levels.get(level as usize - 1)?).size(),
        Err(_) => Image::decode(file).ok()?.size().as_vec2(),
    };
    Some((size * (MAX_SCREENSHOT_SIDE_PIXELS / size.max_element()).min(1.0)).round().as_uvec2())
}
