//! Tests the `coinop` program from the outside, and the pixels that the renderer draws.
//!
//! Tests that need a graphics adapter, a display or a sound server are ignored by plain
//! `cargo test`. `scripts/test` installs what they need and runs them.

mod bindings;
mod commands;
mod corpus_files;
mod docs;
mod editor;
mod every_game;
mod files;
mod level_content;
mod level_files;
mod lua;
mod map_files;
mod media_export;
mod model_files;
mod new_and_starter_commands;
mod old_save_data;
mod online;
mod opening;
mod output_files;
mod performance;
mod pixels_2d;
mod pixels_3d;
mod pixels_blending;
mod pixels_hdr;
mod pixels_lights_2d;
mod pixels_lights_3d;
mod pixels_materials;
mod pixels_shaders;
mod pixels_shapes;
mod pixels_skinning;
mod pixels_sprite_batch;
mod pixels_translucency;
mod pixels_widgets;
mod program;
mod renderer;
mod replays;
mod screens;
mod screenshots;
#[cfg(feature = "window")]
mod shader_errors;
mod test_app;
mod typed_files;
#[cfg(target_os = "linux")]
mod window;
mod worlds;
