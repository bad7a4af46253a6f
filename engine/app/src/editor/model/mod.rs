//! The level that is being edited, and what the tools do to it. Nothing here knows of the screen.

mod area;
mod drag;
mod history;
mod objects;
mod resize;
mod selection;
mod tiles;

use coinop_runtime::editing::{Brush, BrushKind, Draft, EditorDef, Palette, Properties};
use glam::{IVec2, Vec2};

pub(super) use area::Area;
use drag::Drag;
pub(super) use history::History;
use selection::Clip;
pub(super) use selection::Selection;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Paint,
    Erase,
    Line,
    Rectangle,
    Fill,
    Pick,
    Select,
    /// Dragging moves the camera.
    Pan,
}

pub(super) struct Model {
    pub(super) history: History,
    pub(super) palette: Palette,
    pub(super) game: EditorDef,
    pub(super) tool: Tool,
    /// An index into the palette's brushes.
    pub(super) brush: usize,
    /// The tile that the tools act on.
    pub(super) cursor: IVec2,
    pub(super) selection: Option<Selection>,
    /// The timeline's position, if the palette has one.
    pub(super) seconds: f32,
    clipboard: Option<Clip>,
    drag: Option<Drag>,
}

impl Model {
    pub(super) fn new(level: Draft, palette: Palette, game: EditorDef) -> Self {
        let mut model = Self {
            cursor: level.tiles.size() / 2,
            history: History::new(level),
            palette,
            game,
            tool: Tool::Paint,
            brush: 0,
            selection: None,
            seconds: 0.0,
            clipboard: None,
            drag: None,
        };
        model.cursor = model.start_tile().unwrap_or(model.cursor);
        if model.palette.timeline.is_some() {
            model.select_neighbour_in_time(true);
        }
        model
    }

    pub(super) fn level(&self) -> &Draft {
        self.history.level()
    }

    pub(super) fn brush(&self) -> Option<&Brush> {
        self.palette.brushes.get(self.brush)
    }

    /// Choosing a brush also chooses a tool that uses it.
    pub(super) fn choose_brush(&mut self, index: usize) {
        self.brush = index;
        let places_objects =
            matches!(self.brush().map(|brush| brush.kind), Some(BrushKind::Object(_)));
        if places_objects || !matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Fill) {
            self.tool = Tool::Paint;
        }
        self.selection = None;
    }

    /// The level's tiles.
    pub(super) fn bounds(&self) -> Area {
        Area::between(IVec2::ZERO, self.level().tiles.size() - 1)
    }

    /// The tiles that the cursor and the objects can be on.
    pub(super) fn reach(&self) -> Area {
        self.bounds().grown(self.palette.margin)
    }

    pub(super) fn cursor_position(&self) -> Vec2 {
        self.palette.centre_of(self.cursor)
    }

    /// Undoes the last change, or redoes it.
    pub(super) fn undo(&mut self, is_redo: bool) {
        self.cancel_drag();
        self.selection = None;
        if is_redo {
            self.history.redo()
        } else {
            self.history.undo()
        }
        self.cursor = self.reach().clamp(self.cursor);
    }

    /// The values of an object, or with `None` those of the level.
    pub(super) fn properties(&self, object: Option<usize>) -> &Properties {
        object.map_or(&self.level().properties, |index| &self.level().objects[index].properties)
    }

    pub(super) fn set_property(&mut self, object: Option<usize>, key: &str, value: &str) {
        self.cancel_drag();
        self.drop_floating();
        let level = self.history.level_mut();
        match object {
            Some(index) => level.objects[index].properties.set(key, value),
            None => level.properties.set(key, value),
        }
        self.history.commit();
    }

    /// A copy of the level that starts at the cursor, or at the timeline's position.
    pub(super) fn level_from_cursor(&self) -> Option<Draft> {
        let mut level = self.level().clone();
        if self.palette.timeline.is_some() {
            self.skip_to_timeline_position(&mut level);
            return Some(level);
        }
        let start = self.palette.brushes.iter().find(|brush| brush.is_start)?;
        let under = self.palette.tile_brush(level.tiles.get(self.cursor)?);
        if under.is_some_and(|brush| brush.is_solid) {
            return None;
        }
        match start.kind {
            BrushKind::Tile(symbol) => {
                tiles::paint(&mut level, &self.palette, self.game, self.cursor, symbol)
            }
            BrushKind::Object(_) if self.start_tile() == Some(self.cursor) => {}
            BrushKind::Object(_) => objects::place(&mut level, start, self.cursor_position()),
        }
        Some(level)
    }

    fn start_tile(&self) -> Option<IVec2> {
        let level = self.level();
        match self.palette.brushes.iter().find(|brush| brush.is_start)?.kind {
            BrushKind::Tile(symbol) => level.tiles.tiles_where(|other| other == symbol).next(),
            BrushKind::Object(kind) => {
                let start = level.objects.iter().find(|object| object.kind == kind)?;
                Some(self.reach().clamp(self.palette.tile_at(start.points[0])))
            }
        }
    }
}
