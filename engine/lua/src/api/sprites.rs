//! Sprites and nine-slice panels. Billboards and icons share their options.

use coinop::Colour;
use coinop::math::{Rect, vec2};

use super::assets::{self, ImageRef, Picture};
use super::canvas::{AnchorName, canvas};
use crate::view::ViewState;
use crate::vm::{Lua, LuaResult, fail};

options! {
    struct SpriteOptions {
        /// The frame of a sheet, counted from 1.
        frame: u16,
        /// The animation of a sheet to show.
        clip: String,
        /// The seconds since the clip began. The default is `frame.time`.
        time: f32,
        /// The part of the image to show, in pixels: `{x, y, width, height}`.
        region: [f32; 4],
        /// Its size in units. By default a pixel is one unit.
        width: f32,
        height: f32,
        scale: f32,
        scale_x: f32,
        scale_y: f32,
        /// In radians, clockwise.
        rotation: f32,
        /// The point that is at x and y. The default is "centre".
        anchor: AnchorName,
        tint: Colour,
        opacity: f32,
        /// Blends it towards white, from 0 to 1.
        flash: f32,
        flip_x: bool,
        flip_y: bool,
        /// Whether it adds light, as fire does.
        additive: bool,
    }
}

pub(super) fn sprite<const IS_HUD: bool>(
    lua: &mut Lua,
    image: ImageRef,
    x: f32,
    y: f32,
    options: Option<SpriteOptions>,
) -> LuaResult<()> {
    let ViewState { scene, assets, .. } = &mut *lua.view();
    let Some(picture) = assets::picture(assets, image) else { return Ok(()) };
    let canvas = if IS_HUD { &mut scene.hud } else { &mut scene.canvas };
    style_sprite(canvas.sprite(picture.image, vec2(x, y)), picture, options.as_ref(), scene.time)
}

/// The part of a sheet that the options choose.
pub(super) fn region_of(
    picture: &Picture,
    frame: Option<u16>,
    clip: Option<(&str, f32)>,
) -> LuaResult<Option<Rect>> {
    let Some(sheet) = &picture.sheet else {
        let is_whole = frame.is_none() && clip.is_none();
        return is_whole
            .then_some(None)
            .ok_or_else(|| fail("this image has no frames; give coinop.image a frame_width"));
    };
    let frame = match clip {
        Some((name, _)) if !sheet.clips().any(|(known, _)| known == name) => {
            let names = Vec::from_iter(sheet.clips().map(|(name, _)| name)).join(", ");
            return Err(fail(format!("this image has no clip `{name}`; it has: {names}")));
        }
        Some((name, seconds)) => sheet.frame(name, seconds),
        None => frame.unwrap_or(1).saturating_sub(1).into(),
    };
    Ok(Some(sheet.region(frame).1))
}

#[inline]
pub(super) fn style_sprite(
    sprite: &mut coinop::Sprite,
    picture: &Picture,
    options: Option<&SpriteOptions>,
    time: f32,
) -> LuaResult<()> {
    apply!(sprite, picture, filter);
    let frame = options.and_then(|options| options.frame);
    let clip =
        options.and_then(|options| Some((options.clip.as_deref()?, options.time.unwrap_or(time))));
    if let Some(region) = region_of(picture, frame, clip)? {
        sprite.region(region);
    }
    let Some(options) = options else { return Ok(()) };
    if let Some([x, y, width, height]) = options.region {
        sprite.region(Rect::new(x, y, width, height));
    }
    if let Some(side) = options.width.or(options.height) {
        sprite.size(vec2(side, options.height.unwrap_or(side)));
    }
    sprite.stretch(vec2(options.scale_x.unwrap_or(1.0), options.scale_y.unwrap_or(1.0)));
    if let Some(anchor) = &options.anchor {
        sprite.anchor(anchor.0);
    }
    apply!(sprite, options, scale, rotation, tint, opacity, flash, flip_x, flip_y, additive);
    Ok(())
}

pub(super) fn panel<const IS_HUD: bool>(
    lua: &mut Lua,
    image: ImageRef,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    border: u16,
) -> LuaResult<()> {
    let view = &mut *lua.view();
    if let Some(&Picture { image, filter, .. }) = assets::picture(&view.assets, image) {
        let panel = canvas::<IS_HUD>(view).panel(image, Rect::new(x, y, width, height), border);
        if let Some(filter) = filter {
            panel.filter(filter);
        }
    }
    Ok(())
}
