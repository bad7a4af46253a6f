//! Grids of tiles: their values, collision, lines of sight, paths and flow fields.

use coinop::math::{IVec2, Rect, Vec2, ivec2, vec2};
use coinop::{CollisionGrid, FlowField, Grid, Neighbours, Pathfinder};
use serde::{Deserialize, Serialize};

use super::map::LevelRef;
use crate::binding::Module;
use crate::object::{Class, New, Ref};
use crate::vm::{Keyed, Lua, LuaResult, fail};

const MAX_TILES: i64 = 1 << 20;

/// A whole number for each tile. Those above 0 are solid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TileGrid {
    pub(super) values: Grid<i32>,
    pub(super) walls: CollisionGrid,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Flow {
    field: FlowField,
    tile_count: u32,
}

impl Class for TileGrid {
    const NAME: &str = "Grid";

    fn bytes(&self) -> usize {
        5 * self.tile_count()
    }
}

impl Class for Flow {
    const NAME: &str = "Flow";

    fn bytes(&self) -> usize {
        5 * self.tile_count.min(MAX_TILES as u32) as usize
    }
}

impl TileGrid {
    fn new(values: Grid<i32>, tile_size: Option<f32>) -> LuaResult<New<Self>> {
        let tile_size = tile_size.unwrap_or(1.0);
        if !(1e-3..=1e6).contains(&tile_size) {
            return Err(fail("a tile's size must be above 0"));
        }
        let solid = Grid::from_fn(values.size(), |tile| values[tile] > 0);
        Ok(New(Self { values, walls: CollisionGrid::new(solid, Vec2::splat(tile_size)) }))
    }

    pub(super) fn tile_count(&self) -> usize {
        self.values.size().element_product() as usize
    }

    /// The most tiles that a box of this size can touch.
    pub(super) fn tiles_under(&self, size: Vec2) -> usize {
        let tiles = (size.abs() / self.walls.rect_of(IVec2::ZERO).size() + 2.0).element_product();
        (tiles as usize).min(self.tile_count())
    }

    /// Charges for looking at every tile that a box may touch as it moves.
    fn charge_area(&self, lua: &mut Lua, size: Vec2) -> LuaResult<()> {
        lua.charge(8 * self.tiles_under(size))
    }
}

/// A script counts columns and rows from 1.
fn tile(column: i32, row: i32) -> IVec2 {
    ivec2(column, row).saturating_sub(IVec2::ONE)
}

fn column_and_row(tile: IVec2) -> (i32, i32) {
    tile.saturating_add(IVec2::ONE).into()
}

fn checked_size(columns: usize, rows: usize) -> LuaResult<IVec2> {
    let [columns, rows] = [columns, rows].map(|side| side as i64);
    if columns.min(rows) == 0 || columns.saturating_mul(rows) > MAX_TILES {
        return Err(fail(format!("a grid has 1 to {MAX_TILES} tiles")));
    }
    Ok(ivec2(columns as i32, rows as i32))
}

records! {
    struct Tile {
        column: i32,
        row: i32,
    }

    /// Where a ray meets a solid tile.
    struct TileHit {
        column: i32,
        row: i32,
        x: f32,
        y: f32,
        normal_x: f32,
        normal_y: f32,
    }
}

impl From<IVec2> for Tile {
    fn from(tile: IVec2) -> Self {
        let (column, row) = column_and_row(tile);
        Self { column, row }
    }
}

options! {
    struct PathOptions {
        /// Whether a path may step diagonally. The default is false.
        diagonal: bool,
        /// The cost of entering a tile of each value, up to 255, where 0 blocks it. An open tile costs 1.
        costs: Keyed<i32, u8>,
    }
}

impl PathOptions {
    fn neighbours(&self) -> Neighbours {
        if self.diagonal == Some(true) { Neighbours::Eight } else { Neighbours::Four }
    }

    fn cost(&self, grid: &TileGrid, tile: IVec2) -> u8 {
        let value = grid.values.get(tile).unwrap_or(1);
        let costs = self.costs.as_ref().map_or(&[][..], |costs| &costs.0);
        costs
            .binary_search_by_key(&value, |entry| entry.0)
            .map_or((value <= 0).into(), |index| costs[index].1)
    }
}

pub(super) fn module() -> Module {
    Module::new(
        "grid",
        "Makes grids. A tile holds a whole number, and is solid if that is above 0.",
    )
    .with(
        "new(columns, rows, tile_size)",
        "A grid of zeros. The tile size is 1 by default.",
        |_: &mut Lua, columns: u32, rows: u32, tile_size| {
            TileGrid::new(
                Grid::filled(checked_size(columns as usize, rows as usize)?, 0),
                tile_size,
            )
        },
    )
    .with(
        "parse(text, legend, tile_size)",
        "A grid from lines of text and a table such as `{[\"#\"] = 1}`. Other characters are 0.",
        parse,
    )
    .with(
        "from_map(level, layer)",
        "A map's layer: its IntGrid values, or else each tile's id plus 1.",
        from_map,
    )
}

fn parse(
    lua: &mut Lua,
    text: String,
    legend: Keyed<String, i32>,
    tile_size: Option<f32>,
) -> LuaResult<New<TileGrid>> {
    lua.charge(text.len())?;
    let mut values = std::collections::BTreeMap::new();
    for (key, value) in legend.0 {
        let character: char =
            key.parse().map_err(|_| fail(format!("`{key:.20}` is not one character")))?;
        values.insert(character, value);
    }
    // Spaces at the end of a line or of the text cannot be seen, so they do not count.
    let lines =
        Vec::from_iter(text.trim_end().lines().map(|line| Vec::from_iter(line.trim_end().chars())));
    let size = checked_size(lines.iter().map(Vec::len).max().unwrap_or(0), lines.len())?;
    let value_at =
        |tile: IVec2| lines[tile.y as usize].get(tile.x as usize).and_then(|key| values.get(key));
    TileGrid::new(Grid::from_fn(size, |tile| value_at(tile).copied().unwrap_or(0)), tile_size)
}

fn from_map(lua: &mut Lua, level: LevelRef, layer: String) -> LuaResult<New<TileGrid>> {
    let (map, index) = level.map_and_index(lua)?;
    let walls = map.collision_grid(index, &layer).map_err(fail)?;
    checked_size(walls.size().x as usize, walls.size().y as usize)?;
    let values = map.grid(index, &layer, |cell| match (cell.value, cell.kind) {
        (0, Some(kind)) => (kind.id as i32).saturating_add(1),
        (value, _) => value,
    });
    let values = values.map_err(fail)?;
    let values =
        Grid::from_fn(
            walls.size(),
            |tile| if walls.is_open(tile) { 0 } else { values[tile].max(1) },
        );
    lua.charge(10 * values.size().element_product() as usize)?;
    Ok(New(TileGrid { values, walls }))
}

pub(super) type This = Ref<TileGrid>;

pub(super) fn grid_class() -> Module {
    Module::class(TileGrid::NAME, "A grid, which may be kept in the state. Columns and rows count from 1, and outside is solid.")
        .with("get(self, column, row)", "The tile's value, or nil outside the grid.", |_: &mut Lua, grid: This, column, row| {
            Ok(grid.get().values.get(tile(column, row)))
        })
        .with("set(self, column, row, value)", "", set)
        .with("size(self)", "The number of columns and of rows.", |_: &mut Lua, grid: This| {
            Ok(<(i32, i32)>::from(grid.get().values.size()))
        })
        .with("find(self, value)", "Every tile with this value, row by row.", |lua: &mut Lua, grid: This, wanted: i32| {
            let grid = grid.get();
            lua.charge(grid.tile_count())?;
            Ok(Vec::from_iter(grid.values.tiles_where(|value| value == wanted).map(Tile::from)))
        })
        .with("tile_at(self, x, y)", "The column and row at a point.", |_: &mut Lua, grid: This, x, y| {
            Ok(column_and_row(grid.get().walls.tile_at(vec2(x, y))))
        })
        .with("centre(self, column, row)", "The point in the middle of a tile.", |_: &mut Lua, grid: This, column, row| {
            Ok(<(f32, f32)>::from(grid.get().walls.centre_of(tile(column, row))))
        })
        .with("overlaps(self, x, y, width, height)", "Whether a box, centred on a point, touches a solid tile.", |lua: &mut Lua, grid: This, x, y, width, height| {
            grid.get().charge_area(lua, vec2(width, height))?;
            Ok(grid.get().walls.overlaps(Rect::centred(vec2(x, y), vec2(width, height).abs())))
        })
        .with(
            "slide(self, x, y, width, height, dx, dy)",
            "Moves a centred box along the walls. Returns its new x and y, and on each axis the side that hit: -1, 0 or 1.",
            slide,
        )
        .with("ray(self, x1, y1, x2, y2)", "The first solid tile between two points, or nil if they see each other.", ray)
        .with("path(self, column, row, goal_column, goal_row, options)", "The cheapest way to a tile, or nil.", path)
        .with("flow(self, goals, options)", "Finds the way from every tile to the nearest of a list of `{column, row}`.", flow)
}

fn set(lua: &mut Lua, grid: This, column: i32, row: i32, value: i32) -> LuaResult<()> {
    let tile = tile(column, row);
    match grid.get().values.get(tile) {
        None => return Err(fail(format!("column {column}, row {row} is outside the grid"))),
        Some(old) if old == value => return Ok(()),
        Some(_) => {}
    }
    grid.change(lua, |grid| {
        grid.values[tile] = value;
        grid.walls.set_solid(tile, value > 0);
    })
}

#[expect(clippy::too_many_arguments, reason = "Lua passes coordinates singly")]
fn slide(
    lua: &mut Lua,
    grid: This,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    dx: f32,
    dy: f32,
) -> LuaResult<(f32, f32, i32, i32)> {
    let grid = grid.get();
    let size = vec2(width, height).abs();
    grid.charge_area(lua, size + vec2(dx, dy).abs())?;
    let mut hit = IVec2::ZERO;
    let body = grid.walls.slide(Rect::centred(vec2(x, y), size), vec2(dx, dy), |_, side| {
        let towards_wall = -side.normal().as_ivec2();
        hit = IVec2::select(towards_wall.cmpne(IVec2::ZERO), towards_wall, hit);
    });
    Ok((body.centre().x, body.centre().y, hit.x, hit.y))
}

fn ray(
    lua: &mut Lua,
    grid: This,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
) -> LuaResult<Option<TileHit>> {
    let grid = grid.get();
    grid.charge_area(lua, vec2((x2 - x1).abs() + (y2 - y1).abs(), 0.0))?;
    Ok(grid.walls.raycast(vec2(x1, y1), vec2(x2, y2)).map(|hit| {
        let (column, row) = column_and_row(hit.tile);
        TileHit {
            column,
            row,
            x: hit.point.x,
            y: hit.point.y,
            normal_x: hit.normal.x,
            normal_y: hit.normal.y,
        }
    }))
}

fn path(
    lua: &mut Lua,
    grid: This,
    column: i32,
    row: i32,
    goal_column: i32,
    goal_row: i32,
    options: Option<PathOptions>,
) -> LuaResult<Option<Vec<Tile>>> {
    let grid = grid.get();
    let options = options.unwrap_or_default();
    lua.charge(4 * grid.tile_count())?;
    let mut finder = Pathfinder::new(options.neighbours());
    let found =
        finder.find(grid.values.size(), tile(column, row), tile(goal_column, goal_row), |tile| {
            options.cost(&grid, tile)
        });
    Ok(found.map(|tiles| tiles.iter().copied().map(Tile::from).collect()))
}

fn flow(
    lua: &mut Lua,
    grid: This,
    goals: Vec<Vec2>,
    options: Option<PathOptions>,
) -> LuaResult<New<Flow>> {
    let grid = grid.get();
    let options = options.unwrap_or_default();
    lua.charge(2000 + 4 * grid.tile_count())?;
    let mut field = FlowField::new(options.neighbours());
    let goals = goals.iter().map(|goal| tile(goal.x as i32, goal.y as i32));
    field.compute(grid.values.size(), goals, |tile| options.cost(&grid, tile));
    // A clone leaves out the search's queue, which is far larger than a small field.
    Ok(New(Flow { field: field.clone(), tile_count: grid.tile_count() as u32 }))
}

pub(super) fn flow_class() -> Module {
    Module::class(Flow::NAME, "The way to a goal from every tile. It may be kept in the state.")
        .with(
            "next(self, column, row)",
            "The column and row to step to, or nil.",
            |_: &mut Lua, flow: Ref<Flow>, column, row| {
                Ok(flow.get().field.next_tile(tile(column, row)).map(column_and_row).unzip())
            },
        )
        .with(
            "distance(self, column, row)",
            "The cost of reaching a goal, or nil.",
            |_: &mut Lua, flow: Ref<Flow>, column, row| {
                Ok(flow.get().field.distance(tile(column, row)))
            },
        )
        .with(
            "steer(self, grid, x, y, width, height)",
            "The direction for a centred box to move in, or 0 and 0.",
            |lua: &mut Lua, flow: Ref<Flow>, grid: This, x, y, width, height| {
                let size = vec2(width, height).abs();
                grid.get().charge_area(lua, 4.0 * size)?;
                let direction =
                    flow.get().field.steer(&grid.get().walls, Rect::centred(vec2(x, y), size));
                Ok(<(f32, f32)>::from(direction.unwrap_or_default()))
            },
        )
}
