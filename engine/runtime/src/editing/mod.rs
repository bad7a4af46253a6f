//! What a game tells the level editor: its palette, and how to read and write its levels.

mod brush;
mod draft;
mod files;
mod level_editor;
mod palette;
mod verdict;

pub use brush::{Brush, BrushKind};
pub use draft::{Draft, Object, Properties};
pub use level_editor::{EditorDef, LevelEditor, Preview};
pub use palette::{Palette, Projection, Property, PropertyKind};
pub use verdict::{Checker, Verdict, VerdictKind};
