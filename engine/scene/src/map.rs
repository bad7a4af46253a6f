//! Drawing a tile map.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use coinop_assets::{Assets, Colour, Entity, Handle, Image, MapLayer, Picture, Tile, TileMap};
use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use crate::{Anchor, Canvas, Screen, Sprite};

/// How many tiles or boxes one box of the culling tree holds.
const BRANCHING: usize = 16;
/// A tiny picture that repeats is not drawn more often than this each way.
const MOST_REPEATS: i32 = 256;

/// One level of a [`TileMap`], ready to draw. Only what the camera can see is drawn.
#[derive(Clone, Debug, Default)]
pub struct MapView {
    sheets: Vec<Handle<Image>>,
    /// The size, and each frame's picture with the millisecond at which it ends.
    kinds: Vec<(Vec2, Vec<(Look, u64)>)>,
    layers: Vec<(MapLayer, CullingTree)>,
    parallax_origin: Vec2,
}

/// A sheet and a region of it; `None` where the image is missing.
type Look = Option<(Handle<Image>, [u16; 4])>;

impl MapView {
    /// Prepares one level, by its place from 0. If there is no such level, nothing is drawn.
    pub fn new(map: &TileMap, level: usize, assets: &mut Assets) -> Self {
        let Some(level) = map.levels.get(level) else { return Self::default() };
        let sheets: Vec<_> = map.sheets.iter().map(|sheet| share(sheet, assets)).collect();
        let look = |kind: u32| {
            let kind = map.kinds.get(kind as usize)?;
            Some((*sheets.get(kind.sheet? as usize)?, kind.region))
        };
        let kinds = (0..).zip(&map.kinds).map(|(index, kind)| {
            let frames = if kind.frames.is_empty() { &[(index, 1)][..] } else { &kind.frames };
            let timed = frames.iter().scan(0, |end, &(shown, milliseconds)| {
                *end += u64::from(milliseconds.max(1));
                Some((look(shown), *end))
            });
            (kind.size.as_vec2(), timed.collect())
        });
        let mut view = Self {
            kinds: kinds.collect(),
            sheets,
            layers: Vec::new(),
            parallax_origin: level.parallax_origin,
        };
        let culled = |layer: &MapLayer| {
            (layer.clone(), CullingTree::new(layer.tiles.iter().map(|tile| view.reach(tile))))
        };
        view.layers = level.layers.iter().map(culled).collect();
        view
    }

    /// Draws the pictures and tiles of each visible layer that `wanted` accepts, back to front.
    ///
    /// Set the canvas's camera first. `time`, in seconds, drives animated tiles.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        screen: Screen,
        time: f32,
        wanted: impl Fn(&MapLayer) -> bool,
    ) {
        for (place, (layer, _)) in self.layers.iter().enumerate() {
            if layer.visible && wanted(layer) {
                self.draw_layer(canvas, screen, time, place, false);
            }
        }
    }

    /// Draws one layer by its place from the back; with `entities`, those that have a tile too.
    #[doc(hidden)]
    pub fn draw_layer(
        &self,
        canvas: &mut Canvas,
        screen: Screen,
        time: f32,
        place: usize,
        entities: bool,
    ) {
        let Some((layer, tree)) = self.layers.get(place) else { return };
        let visible = canvas.camera.placement(screen).visible;
        let shift =
            layer.offset + (canvas.camera.centre - self.parallax_origin) * (1.0 - layer.parallax);
        let sight = Rect {
            min: (visible.min - shift) / layer.scale,
            max: (visible.max - shift) / layer.scale,
        };
        let mut pen =
            Pen { view: self, canvas, layer, shift, sight, now: (f64::from(time) * 1000.0) as u64 };
        layer.picture.iter().for_each(|picture| pen.picture(picture));
        tree.visit(sight, &mut |range| layer.tiles[range].iter().for_each(|tile| pen.tile(tile)));
        layer
            .entities
            .iter()
            .filter(|entity| entities && !entity.hidden)
            .for_each(|entity| pen.entity(entity));
    }

    /// A box that holds the tile however it is turned.
    fn reach(&self, tile: &Tile) -> Rect {
        let size = self.kinds.get(tile.kind as usize).map_or(Vec2::ZERO, |kind| kind.0);
        let span = if tile.turn == 0 { size } else { Vec2::splat(size.length()) };
        Rect::centred(tile.position.as_vec2() + size / 2.0, span)
    }
}

/// Sheets are named by their pixels, so every view of a map shares one copy of each.
fn share(sheet: &Image, assets: &mut Assets) -> Handle<Image> {
    let mut hasher = DefaultHasher::new();
    (sheet.size().x, sheet.rgba()).hash(&mut hasher);
    let name = format!("coinop/map sheet {:016x}", hasher.finish());
    assets.find(&name).unwrap_or_else(|| assets.insert(&name, sheet.clone()))
}

/// Draws the things of one layer.
struct Pen<'a> {
    view: &'a MapView,
    canvas: &'a mut Canvas,
    layer: &'a MapLayer,
    shift: Vec2,
    /// What can be seen, in the layer's own pixels.
    sight: Rect,
    now: u64,
}

impl Pen<'_> {
    fn picture(&mut self, picture: &Picture) {
        let Some(&sheet) = self.view.sheets.get(picture.sheet as usize) else { return };
        let copies = |axis: usize| {
            let copy_at =
                |edge: Vec2| ((edge - picture.position) / picture.size)[axis].floor() as i32;
            let (first, last) = (copy_at(self.sight.min), copy_at(self.sight.max));
            if picture.repeat[axis] {
                first..=last.min(first.saturating_add(MOST_REPEATS))
            } else {
                0..=0
            }
        };
        let (columns, rows) = (copies(0), copies(1));
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let corner = picture.position + vec2(column as f32, row as f32) * picture.size;
            self.sprite(sheet, corner, picture.size).anchor(Anchor::TOP_LEFT);
        }
    }

    fn tile(&mut self, tile: &Tile) {
        let (reach, Some(&(size, _))) =
            (self.view.reach(tile), self.view.kinds.get(tile.kind as usize))
        else {
            return;
        };
        if reach.overlaps(self.sight) {
            self.stamp(tile, reach.centre(), size, Anchor::CENTRE, 0.0);
        }
    }

    fn entity(&mut self, entity: &Entity) {
        let reach = Rect::centred(
            entity.position,
            Vec2::splat(entity.size.length() * 2.0 * entity.pivot.abs().max_element().max(1.0)),
        );
        let Some(tile) = entity.tile.filter(|_| reach.overlaps(self.sight)) else { return };
        match tile.turn {
            0 => self.stamp(
                &tile,
                entity.position,
                entity.size,
                Anchor(entity.pivot),
                entity.rotation,
            ),
            _ => {
                let to_middle =
                    Vec2::from_angle(entity.rotation).rotate((0.5 - entity.pivot) * entity.size);
                self.stamp(
                    &tile,
                    entity.position + to_middle,
                    entity.size,
                    Anchor::CENTRE,
                    entity.rotation,
                );
            }
        }
    }

    fn stamp(&mut self, tile: &Tile, position: Vec2, size: Vec2, anchor: Anchor, rotation: f32) {
        let Some((_, frames)) = self.view.kinds.get(tile.kind as usize) else { return };
        let moment = self.now % frames[frames.len() - 1].1;
        let Some((sheet, region)) = frames[frames.partition_point(|frame| frame.1 <= moment)].0
        else {
            return;
        };
        let sprite = self
            .sprite(sheet, position, size)
            .anchor(anchor)
            .flip_x(tile.flip_x)
            .flip_y(tile.flip_y);
        sprite.rotation(rotation + f32::from(tile.turn).to_radians());
        sprite.region = region;
        sprite.tint = sprite.tint * Colour { a: tile.alpha, ..Colour::WHITE };
    }

    fn sprite(&mut self, sheet: Handle<Image>, position: Vec2, size: Vec2) -> &mut Sprite {
        let scale = self.layer.scale;
        self.canvas
            .sprite(sheet, position * scale + self.shift)
            .size(size * scale)
            .tint(self.layer.tint)
    }
}

/// Boxes around runs of tiles, then around runs of those. Walking it keeps the drawing order.
#[derive(Clone, Debug)]
struct CullingTree {
    tiles: usize,
    /// The first tier is around tiles, and the last has one box at most.
    tiers: Vec<Vec<Rect>>,
}

impl CullingTree {
    fn new(tiles: impl Iterator<Item = Rect>) -> Self {
        let join = |a: Rect, b: Rect| Rect { min: a.min.min(b.min), max: a.max.max(b.max) };
        let gather = |boxes: &[Rect]| -> Vec<Rect> {
            boxes.chunks(BRANCHING).filter_map(|run| run.iter().copied().reduce(join)).collect()
        };
        let tiles: Vec<_> = tiles.collect();
        let tiers = std::iter::successors(Some(gather(&tiles)), |tier| {
            (tier.len() > 1).then(|| gather(tier))
        });
        Self { tiles: tiles.len(), tiers: tiers.collect() }
    }

    /// Calls `found` with each run of tiles that may be in sight, in order.
    fn visit(&self, sight: Rect, found: &mut impl FnMut(Range<usize>)) {
        self.descend(self.tiers.len(), 0, sight, found);
    }

    fn descend(
        &self,
        height: usize,
        parent: usize,
        sight: Rect,
        found: &mut impl FnMut(Range<usize>),
    ) {
        let children = |count: usize| parent * BRANCHING..count.min((parent + 1) * BRANCHING);
        let Some(tier) = height.checked_sub(1).map(|below| &self.tiers[below]) else {
            return found(children(self.tiles));
        };
        for child in children(tier.len()).filter(|&child| tier[child].overlaps(sight)) {
            self.descend(height - 1, child, sight, found);
        }
    }
}

#[cfg(test)]
mod tests {
    use coinop_assets::{Asset, Source};
    use glam::uvec2;

    use super::*;
    use crate::{Camera2d, Item};

    /// 200 x 200 cells of 8 pixels, all of one tile that shows two pictures in turn.
    fn sprites(layer_attributes: &str, centre: Vec2, time: f32) -> Vec<Sprite> {
        let tmx = format!(
            "<map width='200' height='200' tilewidth='8' tileheight='8'>
             <tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/><tile id='0'><animation>
             <frame tileid='0' duration='100'/><frame tileid='1' duration='300'/></animation></tile></tileset>
             <layer width='200' height='200' {layer_attributes}><data encoding='csv'>{}</data></layer></map>",
            "1,".repeat(40_000)
        );
        let png = Image::from_fn(uvec2(16, 8), |_, _| Colour::WHITE).to_png();
        let file =
            Source::memory([("a.tmx", tmx.into_bytes()), ("a.png", png)]).read("a.tmx").unwrap();
        let view = MapView::new(&TileMap::decode(&file).unwrap(), 0, &mut Assets::default());
        let mut canvas = Canvas::default();
        canvas.camera = Camera2d::new(centre, vec2(80.0, 40.0));
        view.draw(&mut canvas, Screen::new(uvec2(800, 400)), time, |_| true);
        canvas
            .items()
            .filter_map(|item| if let Item::Sprite(sprite) = item { Some(*sprite) } else { None })
            .collect()
    }

    #[test]
    fn only_what_is_on_screen_is_drawn_and_in_order() {
        let drawn = sprites("", vec2(803.0, 901.0), 0.0);
        assert_eq!(drawn.len(), 11 * 6);
        assert!(drawn.is_sorted_by_key(|sprite| (sprite.position.y, sprite.position.x)));
        assert!(sprites("", vec2(-500.0, 0.0), 0.0).is_empty());
    }

    #[test]
    fn animated_tiles_keep_their_frame_times() {
        let lefts = [0.05, 0.15, 0.39, 0.45].map(|time| sprites("", Vec2::ZERO, time)[0].region[0]);
        assert_eq!(lefts, [0, 8, 8, 0]);
    }

    #[test]
    fn a_distant_layer_scrolls_slowly_and_still_fills_the_screen() {
        // At half speed the layer's 1600 pixels last until the camera is at 3200.
        let drawn = sprites("parallaxx='0.5'", vec2(3000.0, 100.0), 0.0);
        assert_eq!((drawn.len(), drawn[0].position.x), (11 * 5, 2960.0));
    }
}
