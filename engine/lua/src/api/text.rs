//! Draws and measures text.

use coinop::math::{Vec2, vec2};
use coinop::{Canvas, Colour, Label, TextAlign};

use super::assets::{self, FontRef};
use super::canvas::AnchorName;
use crate::view::ViewState;
use crate::vm::{Lua, LuaResult, Text};

const MAX_TEXT_SIZE: f32 = 1000.0;

options! {
    struct TextOptions {
        /// The default is 28.
        size: f32,
        colour: Colour,
        /// The point that is at x and y. The default is "centre".
        anchor: AnchorName,
        bold: bool,
        outline: Colour,
        font: FontRef,
        /// Wraps lines at this width.
        wrap: f32,
        align: AlignName,
        /// Shrinks the text to this width.
        fit: f32,
        /// Animate this and not `size`.
        scale: f32,
        rotation: f32,
        opacity: f32,
        /// The fraction of the letters that are shown.
        reveal: f32,
    }
}

choices! {
    AlignName(TextAlign) {
        "left" => TextAlign::Left,
        "centre" => TextAlign::Centre,
        "right" => TextAlign::Right,
    }
}

fn style_label(label: &mut Label, options: Option<TextOptions>, assets: &[assets::LoadedAsset]) {
    let Some(options) = options else { return };
    if let Some(size) = options.size {
        label.size(size.clamp(1.0, MAX_TEXT_SIZE));
    }
    if let Some(anchor) = options.anchor {
        label.anchor(anchor.0);
    }
    if let Some(align) = options.align {
        label.align(align.0);
    }
    if let Some(&font) = options.font.and_then(|font| assets::font(assets, font)) {
        label.font(font);
    }
    apply!(label, options, colour, bold, outline, wrap, fit, scale, rotation, opacity, reveal);
}

pub(super) fn text<const IS_HUD: bool>(
    lua: &mut Lua,
    text: Text,
    x: f32,
    y: f32,
    options: Option<TextOptions>,
) -> LuaResult<()> {
    let ViewState { scene, assets, .. } = &mut *lua.view();
    let canvas = if IS_HUD { &mut scene.hud } else { &mut scene.canvas };
    style_label(canvas.text(text.0, vec2(x, y)), options, assets);
    Ok(())
}

pub(super) fn measure(
    lua: &mut Lua,
    text: Text,
    options: Option<TextOptions>,
) -> LuaResult<(f32, f32)> {
    let view = lua.view();
    let mut canvas = Canvas::default();
    let mut label = *canvas.text(text.0, Vec2::ZERO);
    style_label(&mut label, options, &view.assets);
    Ok(view.frame.measure(&canvas, &label).size().into())
}
