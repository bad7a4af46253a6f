//! Where each cell of a Tiled map is drawn.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::document::Document;
use crate::Result;
use crate::map::Orientation;
use crate::map::loading::MOST_PIXELS;

pub(super) const LARGEST_TILE: i32 = 8192;

pub(super) struct Grid {
    pub(super) orientation: Orientation,
    /// Columns and rows. They do not bound an infinite map.
    pub(super) cells: IVec2,
    pub(super) cell_size: IVec2,
    /// The length of a hexagon's straight sides.
    side: i32,
    shifts_columns: bool,
    /// Whether the odd (1) or even (0) rows or columns are the shifted ones.
    shifted_parity: i32,
    /// -1 on an axis that is drawn backwards.
    order: IVec2,
}

impl Grid {
    pub(super) fn read(document: &Document) -> Result<Self> {
        let map = &document.root;
        let orientation = match map.attribute("orientation").unwrap_or("orthogonal") {
            "orthogonal" => Orientation::Orthogonal,
            "isometric" => Orientation::Isometric,
            "staggered" => Orientation::Staggered,
            "hexagonal" => Orientation::Hexagonal,
            other => return Err(document.error(map, format!("`{other}` maps are not read"))),
        };
        let order = map.attribute("renderorder").unwrap_or_default();
        let sign = |backwards: &str| if order.contains(backwards) { -1 } else { 1 };
        let side = document.number(map, "hexsidelength", 0.0)? as i32;
        let grid = Self {
            orientation,
            cells: document.size(map, ["width", "height"], MOST_PIXELS)?,
            cell_size: document.size(map, ["tilewidth", "tileheight"], LARGEST_TILE)?,
            side: if orientation == Orientation::Hexagonal {
                side.clamp(0, LARGEST_TILE)
            } else {
                0
            },
            shifts_columns: map.attribute("staggeraxis") == Some("x"),
            shifted_parity: (map.attribute("staggerindex") != Some("even")).into(),
            order: ivec2(sign("left"), sign("up")),
        };
        grid.check(grid.cells).map_err(|cause| document.error(map, cause))?;
        Ok(grid)
    }

    /// Refuses a cell so far out that its pixels are past the limit.
    pub(super) fn check(&self, cell: IVec2) -> Result<(), String> {
        let reach = cell.abs().saturating_mul(self.cell_size + self.side).max_element();
        if reach > MOST_PIXELS {
            Err(format!("a map reaches at most {MOST_PIXELS} pixels each way"))
        } else {
            Ok(())
        }
    }

    /// The top left of the box around a cell.
    pub(super) fn corner(&self, cell: IVec2) -> IVec2 {
        let size = self.box_size();
        match self.orientation {
            Orientation::Orthogonal => cell * size,
            Orientation::Isometric => {
                let halves = ivec2(cell.x - cell.y + self.cells.y - 1, cell.x + cell.y);
                (halves.as_vec2() * size.as_vec2() / 2.0).clamp_length_max(1e8).floor().as_ivec2()
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let pitch = (size - self.side) / 2 + self.side;
                let is_shifted = |index: i32| i32::from(index & 1 == self.shifted_parity);
                match self.shifts_columns {
                    true => {
                        ivec2(cell.x * pitch.x, cell.y * size.y + is_shifted(cell.x) * (size.y / 2))
                    }
                    false => {
                        ivec2(cell.x * size.x + is_shifted(cell.y) * (size.x / 2), cell.y * pitch.y)
                    }
                }
            }
        }
    }

    /// The size of the box around a cell. Tiled rounds a staggered one down to even.
    pub(super) fn box_size(&self) -> IVec2 {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Isometric => self.cell_size,
            Orientation::Staggered | Orientation::Hexagonal => self.cell_size & !1,
        }
    }

    /// Cells with a lesser key are drawn first.
    pub(super) fn drawing_key(&self, cell: IVec2) -> (i32, i32) {
        let place = if self.orientation == Orientation::Orthogonal {
            cell * self.order
        } else {
            self.corner(cell)
        };
        (place.y, place.x)
    }

    /// The least and greatest pixel of a block of cells, given its first and last.
    pub(super) fn bounds(&self, first: IVec2, last: IVec2) -> (IVec2, IVec2) {
        // Any outermost cell is in a corner, or next to one where rows are shifted.
        let near_ends = |first: i32, last: i32| {
            [first, first + 1, last - 1, last].map(|index| index.clamp(first, last))
        };
        let cells = near_ends(first.x, last.x)
            .into_iter()
            .flat_map(|x| near_ends(first.y, last.y).map(|y| ivec2(x, y)));
        let boxes =
            cells.map(|cell| self.corner(cell)).map(|corner| (corner, corner + self.box_size()));
        boxes.fold((IVec2::MAX, IVec2::MIN), |all, each| (all.0.min(each.0), all.1.max(each.1)))
    }

    /// Where an object's coordinates are drawn. An isometric map measures both in cell heights.
    pub(super) fn project(&self, point: Vec2) -> Vec2 {
        if self.orientation != Orientation::Isometric {
            return point;
        }
        let cell = point / self.cell_size.y as f32;
        vec2(cell.x - cell.y + self.cells.y as f32, cell.x + cell.y) * self.cell_size.as_vec2()
            / 2.0
    }
}
