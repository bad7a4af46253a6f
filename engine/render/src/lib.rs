//! Renders a scene to pixels. This is the only crate that depends on wgpu.
//!
//! A frame's passes are the sun's shadow map; the 2D light map; the 3D world, multisampled; the 2D
//! canvas; bloom and tone mapping; the game's screen effects; and the HUD. Everything is instanced,
//! within WebGL2's limits.
//!
//! The target holds sRGB values in a non-sRGB format. The world is lit in linear light and encoded
//! by its shader, while sprites and text blend on the encoded values, as image editors do. The
//! high-range target holds the same encoding, continued past 1.

#[cfg(not(target_arch = "wasm32"))]
mod adapter;
#[cfg(target_arch = "wasm32")]
mod browser;
mod buffer;
mod checked_pipeline;
mod dynamic_resolution;
mod frame_plan;
mod gpu;
mod lighting_2d;
mod meshes;
#[cfg(not(target_arch = "wasm32"))]
mod offscreen;
mod pipeline;
mod post_processing;
mod quads;
mod renderer;
#[cfg(test)]
mod shader_translation_tests;
mod shading;
mod targets;
mod texture;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use offscreen::Offscreen;
pub use window::{Presented, WindowRenderer};
