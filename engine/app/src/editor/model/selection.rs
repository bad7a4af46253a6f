//! Selects, moves, copies, pastes and mirrors a part of the level.

use coinop_core::Grid;
use coinop_runtime::editing::{Draft, Object};
use glam::{IVec2, Vec2};

use super::{Area, Model, Tool, objects, tiles};

pub(crate) enum Selection {
    Object(usize),
    Area(Area, Option<Box<Floating>>),
}

/// An area that has been moved or pasted. It can move on without harming what it has covered.
pub(crate) struct Floating {
    clip: Clip,
    /// The level without the clip.
    under: Draft,
}

/// Tiles and objects that have been taken from a level.
#[derive(Clone)]
pub(super) struct Clip {
    /// Where they were taken from. The objects' points are still for that place.
    area: Area,
    /// A tile that was outside the level is `None`. A lone object has no tiles.
    tiles: Grid<Option<char>>,
    objects: Vec<Object>,
}

impl Model {
    pub(crate) fn selected_area(&self) -> Option<Area> {
        if let Some(Selection::Area(area, _)) = self.selection { Some(area) } else { None }
    }

    pub(crate) fn select_area(&mut self, area: Area) {
        self.selection = Some(Selection::Area(area, None));
    }

    pub(crate) fn has_clip(&self) -> bool {
        self.clipboard.is_some()
    }

    pub(crate) fn copy(&mut self) {
        self.cancel_drag();
        if let Some(clip) = self.cut_selection() {
            self.clipboard = Some(clip);
        }
        self.history.revert();
    }

    /// Erases the selection. A floating one leaves what it covered.
    pub(crate) fn delete(&mut self) {
        self.cancel_drag();
        self.cut_selection();
        self.selection = None;
        self.history.commit();
    }

    /// Pastes at the cursor. On a timeline, the objects keep their places and start at its position.
    pub(crate) fn paste(&mut self) {
        let Some(mut clip) = self.clipboard.clone() else { return };
        let times = clip.objects.iter().filter_map(|object| self.time_of(object));
        let first_time = times.fold(f32::INFINITY, f32::min);
        for object in &mut clip.objects {
            object.id.clear();
            if let Some((key, time)) = self.palette.timeline.zip(self.time_of(object)) {
                objects::set_time(object, key, time - first_time + self.seconds);
            }
        }
        self.paste_clip(clip);
    }

    /// Pastes text as rows of tiles, and returns whether it holds only the palette's symbols.
    pub(crate) fn paste_text(&mut self, text: &str) -> bool {
        let is_known =
            |symbol| symbol == self.palette.empty || self.palette.tile_brush(symbol).is_some();
        let rows = text.trim_matches(['\r', '\n']).lines();
        let width = rows.clone().map(str::len).max().unwrap_or(0);
        if !(1..=Draft::MAX_TILES).contains(&width.saturating_mul(rows.clone().count()))
            || !rows.clone().flat_map(str::chars).all(is_known)
        {
            return false;
        }
        let symbols = Draft::from_rows(rows, self.palette.empty).tiles;
        let tiles = Grid::from_fn(symbols.size(), |tile| Some(symbols[tile]));
        let area = Area::between(IVec2::ZERO, tiles.size() - 1);
        self.paste_clip(Clip { area, tiles, objects: Vec::new() });
        true
    }

    /// Mirrors the selection, or else the whole level. Axis 0 swaps left and right.
    pub(crate) fn mirror(&mut self, axis: usize) {
        self.cancel_drag();
        let middle = self.middle_of(self.bounds());
        if let Some(index) = self.selected_object() {
            let object = &self.level().objects[index];
            let pivot = if self.has_free_path(object) { middle } else { object.points[0] };
            reflect(&mut self.history.level_mut().objects[index], axis, pivot);
        } else {
            let area = self.selected_area().unwrap_or(self.reach());
            let was_selected = self.selection.is_some();
            let mut floating = self.lift(area);
            let pivot = self.middle_of(floating.clip.area);
            floating.clip.mirror(axis, pivot, self.palette.mirrored[axis]);
            self.float(floating, area);
            self.selection.take_if(|_| !was_selected);
        }
        self.history.commit();
    }

    pub(super) fn move_area_to(&mut self, destination: Area) {
        if let Some(area) = self.selected_area() {
            let floating = self.lift(area);
            self.float(floating, destination);
        }
    }

    /// Makes a floating area part of the level, before something else changes the level.
    pub(super) fn drop_floating(&mut self) {
        if let Some(Selection::Area(_, floating)) = &mut self.selection {
            *floating = None;
        }
    }

    /// Removes and returns the shown objects whose position is on a tile that passes `test`.
    pub(super) fn take_objects(&mut self, test: impl Fn(IVec2) -> bool) -> Vec<Object> {
        let objects = self.level().objects.iter().enumerate();
        let is_taken = objects.map(|(index, object)| {
            self.is_shown(index) && test(self.reach().clamp(self.palette.tile_at(object.points[0])))
        });
        let mut is_taken = Vec::from_iter(is_taken).into_iter();
        self.history.level_mut().objects.extract_if(.., |_| is_taken.next() == Some(true)).collect()
    }

    fn middle_of(&self, area: Area) -> Vec2 {
        self.palette.centre_of(area.min).midpoint(self.palette.centre_of(area.max))
    }

    /// Takes the selection out of the level, but leaves it selected.
    fn cut_selection(&mut self) -> Option<Clip> {
        match self.selection.as_ref()? {
            &Selection::Object(index) => {
                let object = self.history.level_mut().objects.remove(index);
                let tile = self.palette.tile_at(object.points[0]);
                Some(Clip {
                    area: Area::between(tile, tile),
                    tiles: Grid::default(),
                    objects: vec![object],
                })
            }
            Selection::Area(_, Some(floating)) => {
                self.history.level_mut().clone_from(&floating.under);
                Some(floating.clip.clone())
            }
            &Selection::Area(area, None) => Some(self.cut_area(area)),
        }
    }

    fn cut_area(&mut self, area: Area) -> Clip {
        let objects = self.take_objects(|tile| area.contains(tile));
        let level = self.history.level_mut();
        let tiles = Grid::from_fn(area.size(), |offset| {
            let tile = area.min + offset;
            level
                .tiles
                .contains(tile)
                .then(|| std::mem::replace(&mut level.tiles[tile], self.palette.empty))
        });
        Clip { area, tiles, objects }
    }

    fn lift(&mut self, area: Area) -> Box<Floating> {
        if let Some(Selection::Area(_, Some(floating))) = self.selection.take() {
            return floating;
        }
        let clip = self.cut_area(area);
        Box::new(Floating { clip, under: self.level().clone() })
    }

    fn paste_clip(&mut self, clip: Clip) {
        self.cancel_drag();
        let corner = if self.palette.timeline.is_some() { clip.area.min } else { self.cursor };
        let area = clip.area.moved(corner - clip.area.min);
        let is_lone_object = clip.tiles.size() == IVec2::ZERO;
        self.float(Box::new(Floating { clip, under: self.level().clone() }), area);
        if is_lone_object {
            self.selection = self.level().objects.len().checked_sub(1).map(Selection::Object);
        }
        self.tool = Tool::Select;
        self.history.commit();
    }

    /// Shows the clip at `area`, over what is under it. Whatever is then outside the level is left out.
    fn float(&mut self, floating: Box<Floating>, area: Area) {
        let Floating { clip, under } = &*floating;
        let reach = self.reach();
        let palette = &self.palette;
        let level = self.history.level_mut();
        level.clone_from(under);
        for offset in clip.tiles.tiles() {
            let tile = area.min + offset;
            if let Some(symbol) = clip.tiles[offset].filter(|_| level.tiles.contains(tile)) {
                level.tiles[tile] = symbol;
                tiles::remove_duplicates_of(tile, level, palette);
            }
        }
        let offset = area.min - clip.area.min;
        for mut object in clip.objects.iter().cloned() {
            let is_inside = reach.contains(reach.clamp(palette.tile_at(object.points[0])) + offset);
            for point in &mut object.points {
                *point += offset.as_vec2() * palette.tile_size;
            }
            if is_inside && level.objects.len() < Draft::MAX_OBJECTS {
                let is_unique =
                    palette.object_brush(&object.kind).is_some_and(|brush| brush.is_unique);
                level.objects.retain(|other| !(is_unique && other.kind == object.kind));
                level.objects.push(object);
            }
        }
        self.selection = Some(Selection::Area(area, Some(floating)));
    }
}

impl Clip {
    fn mirror(&mut self, axis: usize, pivot: Vec2, pairs: &str) {
        let pairs = Vec::from_iter(pairs.chars());
        let swapped = |symbol| {
            let partner =
                pairs.iter().position(|&own| own == symbol).and_then(|at| pairs.get(at ^ 1));
            partner.copied().unwrap_or(symbol)
        };
        let size = self.tiles.size();
        self.tiles = Grid::from_fn(size, |mut tile| {
            tile[axis] = size[axis] - 1 - tile[axis];
            self.tiles[tile].map(swapped)
        });
        for object in &mut self.objects {
            reflect(object, axis, pivot);
        }
    }
}

fn reflect(object: &mut Object, axis: usize, pivot: Vec2) {
    for point in &mut object.points {
        point[axis] = 2.0 * pivot[axis] - point[axis];
    }
}
