//! Draws what only the editor shows over the level: the grid, markers, paths, the selection and the cursor.

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_runtime::Theme;
use coinop_runtime::editing::{Brush, Object};
use coinop_scene::{Canvas, Scene};
use glam::{Vec2, vec2};

use super::model::{Area, Tool};
use super::status::{AMBER, RED};
use super::trail::Trail;
use super::{Editor, Picture, icons};

const LAYER: i8 = 102;
/// Smaller tiles than this, in HUD units, get no grid lines.
const MIN_GRID_ZOOM: f32 = 14.0;
const MAX_MARKS: usize = 500;
/// A trail is broken where it leaps more than this many tiles, or this part of the level's height.
const MAX_TRAIL_STEP_TILES: f32 = 2.5;
const MAX_TRAIL_STEP_FRACTION: f32 = 0.1;
const SHADOW: Colour = Colour::rgba(0, 0, 0, 150);
const BOT_COLOUR: Colour = Colour::hex(0x7fd8ff);

struct Overlay<'a> {
    editor: &'a Editor,
    hud: &'a mut Canvas,
    accent: Colour,
    /// The level's tiles that are on the screen.
    visible: Area,
}

pub(super) fn draw(editor: &Editor, theme: Theme, scene: &mut Scene) {
    let Editor { model, camera, check, .. } = editor;
    let [min, max] =
        [camera.visible().min, camera.visible().max].map(|corner| model.palette.tile_at(corner));
    let visible = Area::between(model.bounds().clamp(min), model.bounds().clamp(max));
    let mut overlay =
        Overlay { editor, hud: scene.hud.layer(LAYER), accent: theme.accent, visible };
    overlay.grid();
    overlay.tile_icons();
    // The bot's path matters only where it failed.
    if check.verdict.as_ref().is_some_and(|verdict| !verdict.marks.is_empty()) {
        overlay.trail(&check.trail, BOT_COLOUR);
    }
    overlay.trail(&editor.trail, Colour::WHITE);
    for (index, object) in
        model.level().objects.iter().enumerate().filter(|&(index, _)| model.is_shown(index))
    {
        overlay.object(object, model.selected_object() == Some(index));
    }
    overlay.insert_handles();
    overlay.marks();
    if let Some(area) = model.selected_area() {
        let corners = overlay.corners(area);
        overlay.hud.polygon(corners, theme.accent.faded(0.18));
        overlay.outline(area, theme.accent);
    }
    overlay.cursor();
}

impl Overlay<'_> {
    fn to_hud(&self, point: Vec2) -> Vec2 {
        self.editor.camera.to_hud(point)
    }

    fn corners(&self, area: Area) -> [Vec2; 4] {
        // A far corner of a 3D level may be behind the camera, so the area is cut to what is seen.
        let limit = self.editor.camera.visible().grown(self.editor.model.palette.tile_size);
        let Rect { min, max } = self.editor.to_rect(area);
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
            .map(|corner| self.to_hud(corner.clamp(limit.min, limit.max)))
    }

    /// A dark edge keeps a line visible on any background.
    fn edged_line(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        self.hud.polyline(points.iter().copied(), width + 3.0, SHADOW);
        self.hud.polyline(points.iter().copied(), width, colour);
    }

    fn outline(&mut self, area: Area, colour: Colour) {
        let [a, b, c, d] = self.corners(area);
        self.edged_line(&[a, b, c, d, a], 2.5, colour);
    }

    fn icon(&mut self, brush: &Brush, point: Vec2, min_size: f32) {
        let size = (self.editor.camera.zoom * 0.8).max(min_size);
        let area = Rect::centred(self.to_hud(point), Vec2::splat(size));
        (brush.icon)(self.hud, area);
    }

    fn grid(&mut self) {
        let Editor { model, camera, .. } = self.editor;
        if camera.zoom >= MIN_GRID_ZOOM {
            let Rect { min, max } = self.editor.to_rect(self.visible);
            let step = |index: i32| index as f32 * model.palette.tile_size;
            let columns = (1..self.visible.size().x)
                .map(|x| [min, vec2(min.x, max.y)].map(|end| end + Vec2::X * step(x)));
            let rows = (1..self.visible.size().y)
                .map(|y| [min, vec2(max.x, min.y)].map(|end| end + Vec2::Y * step(y)));
            for [from, to] in columns.chain(rows) {
                self.hud.line(
                    camera.to_hud(from),
                    camera.to_hud(to),
                    1.0,
                    Colour::WHITE.faded(0.13),
                );
            }
        }
        self.outline(model.bounds(), Colour::WHITE.faded(0.7));
    }

    fn tile_icons(&mut self) {
        let model = &self.editor.model;
        let shows_all = matches!(self.editor.picture, Picture::Icons);
        if !shows_all && !model.palette.brushes.iter().any(|brush| brush.is_marker) {
            return;
        }
        for tile in self.visible.tiles() {
            let symbol = model.level().tiles[tile];
            let brush = model.palette.tile_brush(symbol).filter(|_| symbol != model.palette.empty);
            if let Some(brush) = brush.filter(|brush| shows_all || brush.is_marker) {
                self.icon(brush, model.palette.centre_of(tile), 0.0);
            }
        }
    }

    fn trail(&mut self, trail: &Trail, colour: Colour) {
        let model = &self.editor.model;
        let tiles =
            MAX_TRAIL_STEP_TILES.max(model.bounds().size().y as f32 * MAX_TRAIL_STEP_FRACTION);
        for stretch in trail.stretches(tiles * model.palette.tile_size) {
            let mut points = Vec::from_iter(stretch.map(|point| self.to_hud(point)));
            points.dedup_by(|point, kept| point.distance(*kept) < 3.0);
            let on_screen = self.editor.layout.view.grown(2.0 * tiles * self.editor.camera.zoom);
            for part in
                points.split(|&point| !on_screen.contains(point)).filter(|part| part.len() > 1)
            {
                self.edged_line(part, 2.5, colour.faded(0.85));
            }
        }
        if let Some(end) = trail.end().map(|end| self.to_hud(end)) {
            self.hud.circle(end, 8.0, SHADOW);
            self.hud.circle(end, 6.0, colour);
        }
    }

    fn object(&mut self, object: &Object, is_selected: bool) {
        let Editor { model, .. } = self.editor;
        let Some(brush) = model.palette.object_brush(&object.kind) else { return };
        let colour = if is_selected { self.accent } else { Colour::WHITE.faded(0.7) };
        let points = Vec::from_iter(object.points.iter().map(|&point| self.to_hud(point)));
        if points.len() > 1 {
            self.edged_line(&points, if is_selected { 2.0 } else { 1.2 }, colour);
            for &point in &points[usize::from(!brush.has_free_path())..] {
                let radius = if is_selected { 7.5 } else { 5.0 };
                self.hud.circle(point, radius + 2.0, SHADOW);
                self.hud.circle(point, radius, colour);
            }
        }
        if brush.is_marker || matches!(self.editor.picture, Picture::Icons) {
            self.icon(brush, object.points[0], 38.0);
        } else if is_selected {
            self.hud.circle(points[0], self.editor.camera.zoom * 0.8, colour).stroke(2.5);
        }
    }

    fn insert_handles(&mut self) {
        for (_, point) in self.editor.model.insert_handles(self.editor.grab_distance()) {
            let area = Rect::centred(self.to_hud(point), Vec2::splat(12.0));
            self.hud.circle(area.centre(), area.size().x * 0.75, SHADOW);
            icons::draw(icons::PLUS, self.hud, area, Colour::WHITE);
        }
    }

    fn marks(&mut self) {
        let Some(verdict) = &self.editor.check.verdict else { return };
        let (icon, colour) =
            if self.editor.has_fault() { (icons::CROSS, RED) } else { (icons::QUESTION, AMBER) };
        let radius = (self.editor.camera.zoom * 0.3).clamp(8.0, 16.0);
        for &mark in verdict.marks.iter().take(MAX_MARKS) {
            let centre = self.to_hud(mark);
            self.hud.circle(centre, radius + 2.0, Colour::WHITE);
            self.hud.circle(centre, radius, colour);
            icons::draw(
                icon,
                self.hud,
                Rect::centred(centre, Vec2::splat(radius * 1.15)),
                Colour::WHITE,
            );
        }
    }

    fn cursor(&mut self) {
        let Editor { model, pointer, are_toolbars_focused, camera, .. } = self.editor;
        if pointer.is_off_level || *are_toolbars_focused {
            return;
        }
        let paints = matches!(model.tool, Tool::Paint | Tool::Line | Tool::Rectangle | Tool::Fill);
        if let Some(brush) =
            model.brush().filter(|_| paints && !model.is_dragging() && !camera.screen.is_touch())
        {
            self.hud.opacity = 0.55;
            self.icon(brush, model.cursor_position(), 24.0);
            self.hud.opacity = 1.0;
        }
        self.outline(Area::between(model.cursor, model.cursor), self.accent);
    }
}
