//! What each tool does from a press to its release. The whole of that is one step to undo.

use coinop_runtime::editing::{BrushKind, Object};
use glam::IVec2;

use super::objects::{self, Handle};
use super::{Area, Model, Selection, Tool, tiles};

pub(super) enum Drag {
    /// It paints a symbol wherever the cursor goes.
    Paint(char),
    /// An eraser that starts on an object leaves the tiles, and one that starts on a tile leaves the objects.
    EraseObjects,
    /// It draws the tool's line or rectangle from a tile.
    Shape(IVec2, char),
    Select(IVec2),
    /// The cursor's tile and the selected area when the drag began.
    MoveArea(IVec2, Area),
    /// It moves one of an object's points, or with `None` all of them.
    MoveObject {
        index: usize,
        point: Option<usize>,
        from: IVec2,
        original: Object,
    },
}

impl Model {
    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Starts to use a tool at the cursor. `reach` is how near an object must be, in the view's units.
    pub(crate) fn press(&mut self, tool: Tool, reach: f32) {
        self.cancel_drag();
        let handle = self.handle_at_cursor(reach);
        if tool == Tool::Select {
            return self.press_select(handle);
        }
        self.drop_floating();
        let Some(brush) = self.brush().map(|brush| brush.kind) else { return };
        match (tool, brush, handle) {
            (Tool::Pan | Tool::Select, ..) => {}
            (Tool::Pick, ..) => self.pick(handle.map(|(index, _)| index)),
            (Tool::Erase, _, Some((index, handle))) => self.erase_handle(index, handle),
            (Tool::Erase, ..) => self.start_painting(self.palette.empty),
            (_, BrushKind::Object(_), Some((index, handle))) if handle != Handle::Body => {
                self.grab(index, handle);
            }
            (_, BrushKind::Object(_), _) => self.place_object(),
            (Tool::Paint, BrushKind::Tile(symbol), _) => self.start_painting(symbol),
            (Tool::Fill, BrushKind::Tile(symbol), _) => {
                self.paint_all(tiles::flood(&self.level().tiles, self.cursor), symbol);
            }
            (Tool::Line | Tool::Rectangle, BrushKind::Tile(symbol), _) => {
                self.drag = Some(Drag::Shape(self.cursor, symbol));
                self.paint_all([self.cursor], symbol);
            }
        }
    }

    /// Moves the cursor, and goes on with any drag.
    pub(crate) fn move_cursor(&mut self, tile: IVec2) {
        let tile = self.reach().clamp(tile);
        let last = std::mem::replace(&mut self.cursor, tile);
        match self.drag {
            _ if tile == last => {}
            None => {}
            Some(Drag::Paint(symbol)) => self.paint_all(tiles::line(last, tile).skip(1), symbol),
            Some(Drag::EraseObjects) => {
                let crossed = Vec::from_iter(tiles::line(last, tile));
                self.take_objects(|position| crossed.contains(&position));
            }
            Some(Drag::Shape(from, symbol)) => {
                self.history.revert();
                match self.tool {
                    Tool::Line => self.paint_all(tiles::line(from, tile), symbol),
                    _ => self.paint_all(Area::between(from, tile).tiles(), symbol),
                }
            }
            Some(Drag::Select(from)) => self.select_area(Area::between(from, tile)),
            Some(Drag::MoveArea(from, area)) => self.move_area_to(area.moved(tile - from)),
            Some(Drag::MoveObject { index, point, from, ref original }) => {
                let offset = (tile - from).as_vec2() * self.palette.tile_size;
                let points = &mut self.history.level_mut().objects[index].points;
                for (number, (moved, &start)) in points.iter_mut().zip(&original.points).enumerate()
                {
                    if point.is_none_or(|point| point == number) {
                        *moved = start + offset;
                    }
                }
            }
        }
    }

    pub(crate) fn release(&mut self) {
        self.drag = None;
        self.history.commit();
    }

    /// Ends a drag and drops what it changed.
    pub(crate) fn cancel_drag(&mut self) {
        if self.drag.take().is_some() {
            self.selection = None;
        }
        self.history.revert();
    }

    fn press_select(&mut self, handle: Option<(usize, Handle)>) {
        match (self.selected_area(), handle) {
            (Some(area), _) if area.contains(self.cursor) => {
                self.drag = Some(Drag::MoveArea(self.cursor, area));
            }
            (_, Some((index, handle))) => self.grab(index, handle),
            _ => {
                self.selection = None;
                self.drag = Some(Drag::Select(self.cursor));
            }
        }
    }

    fn start_painting(&mut self, symbol: char) {
        self.selection = None;
        self.drag = Some(Drag::Paint(symbol));
        self.paint_all([self.cursor], symbol);
    }

    fn paint_all(&mut self, all: impl IntoIterator<Item = IVec2>, symbol: char) {
        // Something that is unique would only end up on the last tile.
        let is_unique = self.palette.tile_brush(symbol).is_some_and(|brush| brush.is_unique);
        let all = if is_unique { vec![self.cursor] } else { Vec::from_iter(all) };
        if is_unique {
            self.history.revert();
        }
        let level = self.history.level_mut();
        for tile in all {
            tiles::paint(level, &self.palette, self.game, tile, symbol);
        }
    }

    fn pick(&mut self, object: Option<usize>) {
        let level = self.level();
        let found = self.palette.brushes.iter().position(|brush| match (brush.kind, object) {
            (BrushKind::Object(kind), Some(index)) => level.objects[index].kind == kind,
            (BrushKind::Tile(symbol), None) => level.tiles.get(self.cursor) == Some(symbol),
            _ => false,
        });
        if let Some(index) = found {
            self.choose_brush(index);
        }
    }

    /// Dragging then draws the new object's path, if it has one, and otherwise moves it.
    fn place_object(&mut self) {
        let position = self.cursor_position();
        let level = self.history.level_mut();
        objects::place(level, &self.palette.brushes[self.brush], position);
        let index = level.objects.len() - 1;
        let object = &mut level.objects[index];
        if let Some(key) = self.palette.timeline {
            objects::set_time(object, key, self.seconds);
        }
        let mut original = object.clone();
        original.points.fill(position);
        let point = Some(original.points.len() - 1);
        self.selection = Some(Selection::Object(index));
        self.drag = Some(Drag::MoveObject { index, point, from: self.cursor, original });
    }

    fn grab(&mut self, index: usize, handle: Handle) {
        let has_free_path = self.has_free_path(&self.level().objects[index]);
        let point = match handle {
            Handle::Point(point) => Some(point).filter(|&point| has_free_path || point > 0),
            Handle::Insert(point, position) => {
                self.history.level_mut().objects[index].points.insert(point, position);
                Some(point)
            }
            Handle::Body => None,
        };
        let original = self.level().objects[index].clone();
        self.selection = Some(Selection::Object(index));
        self.drag = Some(Drag::MoveObject { index, point, from: self.cursor, original });
    }

    fn erase_handle(&mut self, index: usize, handle: Handle) {
        let object = &self.level().objects[index];
        let has_spare_point = self.has_free_path(object) && object.points.len() > 2;
        let objects = &mut self.history.level_mut().objects;
        match handle {
            Handle::Point(point) if has_spare_point => _ = objects[index].points.remove(point),
            _ => {
                objects.remove(index);
                self.selection = None;
                self.drag = Some(Drag::EraseObjects);
            }
        }
    }
}
