//! From the ids in a map to kinds of tile.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{IVec2, Vec2, ivec2};

use super::document::{Document, class, properties};
use super::grid::{Grid, LARGEST_TILE};
use crate::map::loading::{Loading, read_colour, region};
use crate::map::{Orientation, Tile, TileKind};
use crate::{Element, Result};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// Swaps the axes; on a hexagonal map, turns by 60 degrees.
const DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
pub(super) const ID_BITS: u32 = TURN_120 - 1;

/// The tilesets that one map or template numbers its tiles by: first id, and index in [`Tilesets`].
pub(super) type Numbering = Vec<(u32, usize)>;

struct Tileset {
    document: Rc<Document>,
    element: Element,
    /// The place of each tile's own element among the tileset's children.
    described: HashMap<u32, usize>,
    offset: Vec2,
}

/// A tile, and what its tileset says about placing it.
pub(super) struct Resolved {
    pub(super) tile: Tile,
    pub(super) offset: Vec2,
    /// The pivot of a tile object.
    pub(super) alignment: Vec2,
}

#[derive(Default)]
pub(super) struct Tilesets {
    sets: Vec<Tileset>,
    /// By tileset and the tile's id in it.
    kinds: HashMap<(usize, u32), u32>,
}

impl Tilesets {
    pub(super) fn add_all(
        &mut self,
        owner: &Rc<Document>,
        loading: &mut Loading,
    ) -> Result<Numbering> {
        let mut numbering = Numbering::new();
        for reference in owner.root.all("tileset") {
            let (document, element) = match reference.attribute("source") {
                Some(path) => {
                    let document = Document::read(loading.open(&owner.file, path)?, "tileset")?;
                    let root = document.root.clone();
                    (Rc::new(document), root)
                }
                None => (owner.clone(), reference.clone()),
            };
            let tiles = element.children.iter().enumerate().filter(|(_, child)| child.is("tile"));
            let described =
                tiles.map(|(place, tile)| Ok((document.id(tile, "id")?.unwrap_or(0), place)));
            let offset = element
                .child("tileoffset")
                .map(|offset| document.pair(offset, ["x", "y"], Vec2::ZERO));
            let (described, offset) =
                (described.collect::<Result<_>>()?, offset.transpose()?.unwrap_or_default());
            numbering.push((owner.id(reference, "firstgid")?.unwrap_or(1), self.sets.len()));
            self.sets.push(Tileset { document, element, described, offset });
        }
        numbering.sort_unstable();
        Ok(numbering)
    }

    /// The tile that an id with its flip bits stands for, or `None` if no tileset has it.
    pub(super) fn resolve(
        &mut self,
        id: u32,
        numbering: &Numbering,
        grid: &Grid,
        loading: &mut Loading,
    ) -> Result<Option<Resolved>> {
        let earlier = numbering.partition_point(|&(first, _)| first <= id & ID_BITS);
        let Some(&(first, set)) = numbering[..earlier].last() else { return Ok(None) };
        let kind = self.animated_kind(set, (id & ID_BITS) - first, grid, loading)?;

        let has = |bit: u32| id & bit != 0;
        let mut tile = Tile {
            flip_x: has(FLIP_X),
            flip_y: has(FLIP_Y),
            ..Tile::new(kind, IVec2::ZERO, IVec2::ZERO)
        };
        if grid.orientation == Orientation::Hexagonal {
            tile.turn = 60 * u8::from(has(DIAGONAL)) + 120 * u8::from(has(TURN_120));
        } else if has(DIAGONAL) {
            (tile.turn, tile.flip_x, tile.flip_y) = (90, has(FLIP_Y), !has(FLIP_X));
        }
        let Tileset { element, offset, .. } = &self.sets[set];
        Ok(Some(Resolved { tile, offset: *offset, alignment: alignment(element, grid) }))
    }

    /// A frame shows its tile's picture and never that tile's own animation, so this goes one deep.
    fn animated_kind(
        &mut self,
        set: usize,
        id: u32,
        grid: &Grid,
        loading: &mut Loading,
    ) -> Result<u32> {
        let kind = self.kind(set, id, grid, loading)?;
        let tileset = &self.sets[set];
        let animation = tileset.tile(id).and_then(|tile| tile.child("animation"));
        let Some(animation) =
            animation.filter(|_| loading.map.kinds[kind as usize].frames.is_empty())
        else {
            return Ok(kind);
        };
        let number = |frame, name| Ok(tileset.document.id(frame, name)?.unwrap_or(0));
        let frames = animation
            .all("frame")
            .map(|frame| Ok((number(frame, "tileid")?, number(frame, "duration")?)));
        for (shown, milliseconds) in frames.collect::<Result<Vec<_>>>()? {
            let shown = self.kind(set, shown, grid, loading)?;
            loading.map.kinds[kind as usize].frames.push((shown, milliseconds));
        }
        Ok(kind)
    }

    fn kind(&mut self, set: usize, id: u32, grid: &Grid, loading: &mut Loading) -> Result<u32> {
        if let Some(&known) = self.kinds.get(&(set, id)) {
            return Ok(known);
        }
        let kind = self.sets[set].describe(id, grid, loading)?;
        loading.map.kinds.push(kind);
        Ok(*self.kinds.entry((set, id)).or_insert(loading.map.kinds.len() as u32 - 1))
    }
}

impl Tileset {
    fn tile(&self, id: u32) -> Option<&Element> {
        self.described.get(&id).map(|&place| &self.element.children[place])
    }

    fn describe(&self, id: u32, grid: &Grid, loading: &mut Loading) -> Result<TileKind> {
        let (document, tile) = (&self.document, self.tile(id));
        let own_image = tile.and_then(|tile| Some((tile, tile.child("image")?)));
        let image = own_image.map(|(_, image)| image).or(self.element.child("image"));
        let source = image.and_then(|image| {
            Some((image.attribute("source")?, image.attribute("trans").and_then(read_colour)))
        });
        let mut sheet = source
            .map(|(path, clear)| loading.sheet(&document.file, path, clear))
            .transpose()?
            .flatten();
        let whole = sheet.map(|sheet| loading.sheet_size(sheet));

        let (corner, size) = match own_image {
            Some((tile, _)) => {
                let size = document.pair(
                    tile,
                    ["width", "height"],
                    whole.unwrap_or(grid.cell_size).as_vec2(),
                )?;
                (document.pair(tile, ["x", "y"], Vec2::ZERO)?.as_ivec2(), size.as_ivec2())
            }
            None => self.cut_from_sheet(id, whole.unwrap_or(IVec2::ONE))?,
        };
        if whole.is_some_and(|whole| corner.cmpge(whole).any()) || image.is_none() {
            loading.warn(
                document.error(
                    &self.element,
                    format!("the map uses tile {id}, which this tileset lacks"),
                ),
            );
            sheet = None;
        }
        Ok(TileKind {
            id,
            sheet,
            region: region(corner, size),
            size: if self.element.attribute("tilerendersize") == Some("grid") {
                grid.cell_size
            } else {
                size
            },
            class: tile.and_then(class).unwrap_or_default().to_owned(),
            fields: tile.map(properties).unwrap_or_default(),
            frames: Vec::new(),
        })
    }

    /// Columns are counted from the image itself, as Tiled does after the image is resized.
    fn cut_from_sheet(&self, id: u32, whole: IVec2) -> Result<(IVec2, IVec2)> {
        let size = self.document.size(&self.element, ["tilewidth", "tileheight"], LARGEST_TILE)?;
        let [margin, spacing] = self
            .document
            .pair(&self.element, ["margin", "spacing"], Vec2::ZERO)?
            .max(Vec2::ZERO)
            .as_ivec2()
            .to_array();
        let columns = ((whole.x - margin + spacing) / (size.x + spacing)).max(1) as u32;
        let cell = ivec2((id % columns) as i32, (id / columns).min(ID_BITS) as i32);
        Ok((cell.saturating_mul(size + spacing).saturating_add(IVec2::splat(margin)), size))
    }
}

fn alignment(tileset: &Element, grid: &Grid) -> Vec2 {
    let usual = if grid.orientation == Orientation::Isometric { "bottom" } else { "bottomleft" };
    let name =
        tileset.attribute("objectalignment").filter(|&name| name != "unspecified").unwrap_or(usual);
    let along = |low: &str, high: &str| {
        0.5 + (f32::from(name.contains(high)) - f32::from(name.contains(low))) / 2.0
    };
    Vec2::new(along("left", "right"), along("top", "bottom"))
}
