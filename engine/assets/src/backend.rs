//! Access to asset internals, for the engine's renderer, audio mixer, app and macros only.
//!
//! This module is not part of the public API, so it may change in any release.

use std::collections::BTreeMap;

pub use include_dir;

pub use crate::model::{EvaluatedPose, SkinnedVertex};
pub use crate::shader::ShaderParam;
pub use crate::sound::SoundStream;
use crate::{
    Assets, Environment, File, Handle, Model, Part, Result, Shader, Sound, Source, Typesetter,
    Watch,
};

/// The source that [`embed_assets!`](crate::embed_assets) expands to.
pub fn embedded_source(files: include_dir::Dir<'static>, folder: &str, is_debug: bool) -> Source {
    let in_development = is_debug || std::env::var_os("CARGO_MANIFEST_DIR").is_some();
    if in_development { Source::embedded(files).under(folder) } else { Source::embedded(files) }
}

/// A copy of `source` that adds to `watch` every file that it reads from disk.
pub fn watched_source(source: &Source, watch: &Watch) -> Source {
    source.watched(watch)
}

/// Reads `file` from disk again, and adds it and any siblings read later to `watch`.
pub fn reread_file(file: &File, watch: &Watch) -> Result<File> {
    file.reread(watch)
}

/// A file with other contents and another extension, which has the name and the siblings of `file`.
pub fn with_contents(file: &File, extension: &str, bytes: Vec<u8>) -> File {
    file.with_contents(extension, bytes)
}

/// A key that is the same for every spelling of the path of `file`.
pub fn file_id(file: &File) -> String {
    file.id()
}

/// Calls `load` with `file`, and also returns the path and [id](file_id) of each file that it read.
pub fn log_reads<T>(file: &File, load: impl FnOnce(&File) -> T) -> (T, BTreeMap<String, String>) {
    file.log_reads(load)
}

/// A copy of `source` that refuses hidden files, and paths and links that lead out of its folder.
pub fn confined_source(source: &Source) -> Source {
    source.confined()
}

/// A copy of `source` in which `path` reads `file`.
pub fn source_with_file(source: &Source, path: &str, file: File) -> Source {
    source.with_file(path, file)
}

/// Whether `file` may be one of the player's own, as it is in a folder such as Downloads.
pub fn is_private(file: &File) -> bool {
    file.is_private()
}

/// The typesetter that measures and shapes text with the fonts in `assets`.
pub fn typesetter(assets: &Assets) -> &Typesetter {
    &assets.typesetter
}

/// The skinning data for each vertex of `part`, or `None` if no pose moves it.
pub fn skinned_vertices(part: &Part) -> Option<&[SkinnedVertex]> {
    (part.skinned.len() == part.mesh.vertices.len()).then_some(&part.skinned)
}

/// A streaming decoder for `sound`, or `None` if it is short and so is already decoded.
pub fn sound_stream(sound: &Sound) -> Option<SoundStream> {
    sound.stream()
}

/// The game's WGSL, which the renderer adds to its own. Its top-level names start with `user_`.
/// The renderer must declare `user_picture`, which samples the texture, and `user_params`.
pub fn shader_code(shader: &Shader) -> &str {
    &shader.code
}

/// The members of the shader's `struct Params`. The list is empty unless [`Shader::IS_COMPILED`].
pub fn shader_params(shader: &Shader) -> &[ShaderParam] {
    &shader.params
}

/// The pixels of an environment's equirectangular image, row by row.
pub fn environment_pixels(environment: &Environment) -> &[glam::Vec3] {
    &environment.pixels
}

/// The source that the cache loads from now.
pub fn source_of(assets: &Assets) -> &Source {
    &assets.source
}

/// The number of assets in the cache, which only grows.
pub fn asset_count(assets: &Assets) -> usize {
    assets.count()
}

/// Every model in the cache.
pub fn models(assets: &Assets) -> impl Iterator<Item = Handle<Model>> {
    assets.handles()
}
