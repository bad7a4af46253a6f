//! Windows and widgets. They work by keys, pad, mouse and touch, and the engine draws them.

use coinop::math::vec2;
use coinop::{Colour, Icon, Skin, Ui};

use super::assets::{self, FontRef, ImageRef};
use super::canvas::AnchorName;
use super::sprites::region_of;
use crate::binding::Module;
use crate::host::Phase;
use crate::view::ViewState;
use crate::vm::{Function, Lua, LuaResult, Text};

const WIDGET_COST: usize = 5000;

options! {
    struct WindowOptions {
        /// The side or corner of the screen that it goes to. The default is "centre".
        anchor: AnchorName,
        /// Puts its anchor at this point of the HUD.
        x: f32,
        y: f32,
        /// The default is 420.
        width: f32,
        /// Whether it dims the screen and takes every click.
        modal: bool,
        /// Whether it leaves the keys and the pad to the game, as a toolbar does.
        pointer_only: bool,
        frameless: bool,
        /// Whether it has a close button, and closes at Esc.
        closable: bool,
    }

    struct ButtonOptions {
        icon: ImageRef,
        /// The frame of the icon's sheet.
        frame: u16,
        /// Smaller text at its right.
        detail: Text,
        enabled: bool,
        checked: bool,
        width: f32,
        height: f32,
    }

    struct DialogueOptions {
        portrait: ImageRef,
        /// The answers to choose from.
        choices: Vec<Text>,
    }

    struct StyleOptions {
        panel: Colour,
        accent: Colour,
        text: Colour,
        focused_text: Colour,
        font: FontRef,
        text_size: f32,
        title_size: f32,
        row_height: f32,
        /// Nine-slice images, each with a border of `skin_border` pixels.
        window_skin: ImageRef,
        button_skin: ImageRef,
        focus_skin: ImageRef,
        skin_border: u16,
        skin_scale: f32,
    }
}

pub(super) fn module() -> Module {
    Module::new(
        "ui",
        "Declares widgets anew in each frame. Send what they decide with `coinop.send`.",
    )
    .only_in(&[Phase::Ui])
    .with(
        "window(title, options, contents)",
        "A window, whose widgets `contents` declares. Returns whether it is still open.",
        window,
    )
    .with("row(contents)", "Places widgets side by side.", |lua: &mut Lua, contents| {
        group(lua, contents, |ui, contents| ui.row(contents))
    })
    .with(
        "column(contents)",
        "Places widgets one under another, inside a row.",
        |lua: &mut Lua, contents| group(lua, contents, |ui, contents| ui.column(contents)),
    )
    .with(
        "list(rows, contents)",
        "A column that shows this many rows, and scrolls.",
        |lua: &mut Lua, rows: u8, contents| {
            group(lua, contents, |ui, contents| ui.list(rows.into(), contents))
        },
    )
    .with(
        "grid(columns, rows, contents)",
        "Square cells, which scroll.",
        |lua: &mut Lua, columns: u8, rows: u8, contents| {
            group(lua, contents, |ui, contents| ui.grid(columns.into(), rows.into(), contents))
        },
    )
    .with("label(text)", "", |lua: &mut Lua, text: Text| widget(lua, |ui| _ = ui.label(text.0)))
    .with("image(image, size, frame)", "", image)
    .with(
        "button(text, options)",
        "Returns whether it was pressed, and whether it has the focus.",
        button,
    )
    .with(
        "toggle(text, is_on)",
        "Returns the new value when it is flipped, or else nil.",
        |lua: &mut Lua, text: Text, is_on| widget(lua, |ui| ui.toggle(text.0, is_on)),
    )
    .with(
        "slider(text, value, low, high)",
        "Returns the new value when it is set, or else nil.",
        |lua: &mut Lua, text: Text, value, low: i32, high| {
            widget(lua, |ui| ui.slider(text.0, value, low..=high))
        },
    )
    .with(
        "selector(text, index, options)",
        "Returns the new index when it changes, or else nil.",
        selector,
    )
    .with(
        "text_field(label, text, length)",
        "Returns the new text when it is entered, or else nil.",
        |lua: &mut Lua, label: Text, text: Text, length: u8| {
            widget(lua, |ui| ui.text_field(label.0, &text.0, length.into()))
        },
    )
    .with(
        "dialogue(speaker, text, options)",
        "Types out a speech. Returns the answer's index, or 1 once it is read.",
        dialogue,
    )
    .with(
        "back_pressed()",
        "Whether Esc or the pad's B was pressed for this window.",
        |lua: &mut Lua| widget(lua, Ui::back_pressed),
    )
    .with("style(options)", "Changes the look of the windows that follow.", style)
}

fn widget<T>(lua: &mut Lua, add: impl FnOnce(&mut Ui) -> T) -> LuaResult<T> {
    lua.charge(WIDGET_COST)?;
    Ok(add(&mut lua.view().ui))
}

fn group<T>(
    lua: &mut Lua,
    contents: Function,
    add: impl FnOnce(&mut Ui, &mut dyn FnMut(&mut Ui)) -> T,
) -> LuaResult<T> {
    lua.charge(WIDGET_COST)?;
    lua.enclosed(|view| &mut view.ui, contents, add)
}

fn icon(lua: &Lua, image: Option<ImageRef>, frame: Option<u16>) -> LuaResult<Option<Icon>> {
    let view = lua.view();
    let Some(picture) = image.and_then(|image| assets::picture(&view.assets, image)) else {
        return Ok(None);
    };
    let region = region_of(picture, frame, None)?;
    Ok(Some(region.map_or(picture.image.into(), |region| (picture.image, region).into())))
}

fn window(
    lua: &mut Lua,
    title: Text,
    options: Option<WindowOptions>,
    contents: Function,
) -> LuaResult<bool> {
    let options = options.unwrap_or_default();
    // The engine tells windows apart by the line of Rust that declares them, which is always this one.
    let place = lua.stack_frames(1).pop().unwrap_or_default();
    let mut is_open = true;
    group(lua, contents, |ui, contents| {
        let mut window = ui.window(title.0).key((place.path, place.line));
        if let Some(anchor) = options.anchor {
            window = window.anchor(anchor.0);
        }
        if let Some((x, y)) = options.x.zip(options.y) {
            window = window.at(vec2(x, y));
        }
        if let Some(width) = options.width {
            window = window.width(width.max(1.0));
        }
        if options.modal == Some(true) {
            window = window.modal();
        }
        if options.pointer_only == Some(true) {
            window = window.pointer_only();
        }
        if options.frameless == Some(true) {
            window = window.frameless();
        }
        if options.closable == Some(true) {
            window = window.open(&mut is_open);
        }
        window.show(contents);
    })?;
    Ok(is_open)
}

fn image(lua: &mut Lua, image: ImageRef, size: f32, frame: Option<u16>) -> LuaResult<()> {
    let icon = icon(lua, Some(image), frame)?;
    widget(lua, |ui| _ = icon.map(|icon| ui.image(icon, size.max(1.0))))
}

fn button(lua: &mut Lua, text: Text, options: Option<ButtonOptions>) -> LuaResult<(bool, bool)> {
    let options = options.unwrap_or_default();
    let icon = icon(lua, options.icon, options.frame)?;
    widget(lua, |ui| {
        let mut button = ui.button(text.0).enabled(options.enabled != Some(false));
        if let Some(icon) = icon {
            button = button.icon(icon);
        }
        if let Some(detail) = options.detail {
            button = button.detail(detail.0);
        }
        if let Some(is_checked) = options.checked {
            button = button.checked(is_checked);
        }
        if let Some(width) = options.width {
            button = button.width(width.max(1.0));
        }
        if let Some(height) = options.height {
            button = button.height(height.max(1.0));
        }
        (button.clicked(), button.is_focused())
    })
}

fn selector(lua: &mut Lua, text: Text, index: u16, options: Vec<Text>) -> LuaResult<Option<u32>> {
    let options = Vec::from_iter(options.into_iter().map(|option| option.0));
    let chosen = widget(lua, |ui| ui.selector(text.0, index.saturating_sub(1).into(), &options))?;
    Ok(chosen.map(|index| index as u32 + 1))
}

fn dialogue(
    lua: &mut Lua,
    speaker: Text,
    text: Text,
    options: Option<DialogueOptions>,
) -> LuaResult<Option<u32>> {
    let options = options.unwrap_or_default();
    let portrait = icon(lua, options.portrait, None)?;
    let choices = Vec::from_iter(options.choices.into_iter().flatten().map(|choice| choice.0));
    let chosen = widget(lua, |ui| {
        let dialogue = ui.dialogue(&speaker.0, &text.0).choices(&choices);
        match portrait {
            Some(icon) => dialogue.portrait(icon).show(),
            None => dialogue.show(),
        }
    })?;
    Ok(chosen.map(|index| index as u32 + 1))
}

fn style(lua: &mut Lua, options: StyleOptions) -> LuaResult<()> {
    let ViewState { ui, assets, .. } = &mut *lua.view();
    let style = &mut ui.style;
    assign!(style, options, panel, accent, text, focused_text, text_size, title_size, row_height);
    for size in [&mut style.text_size, &mut style.title_size, &mut style.row_height] {
        *size = size.clamp(1.0, 500.0);
    }
    style.font = options.font.and_then(|font| assets::font(assets, font).copied()).or(style.font);
    let skins = [
        (&mut style.window_skin, options.window_skin),
        (&mut style.button_skin, options.button_skin),
        (&mut style.focus_skin, options.focus_skin),
    ];
    for (skin, image) in skins {
        if let Some(picture) = image.and_then(|image| assets::picture(assets, image)) {
            *skin = Some(
                Skin::new(picture.image, options.skin_border.unwrap_or(4))
                    .scaled(options.skin_scale.unwrap_or(1.0)),
            );
        }
    }
    Ok(())
}
