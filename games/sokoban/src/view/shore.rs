//! Generates the textures of the shallows and the surf that follow the island's outline.

use coinop::math::{IVec2, Rect, Vec2, ivec2, vec3};
use coinop::{Assets, Colour, Grid, Handle, Image, Material, Mesh, Model, Texture, Wrap, ease};

use super::island::Island;

/// These distances from the island's edge are in cells.
const FOAM_WIDTH: f32 = 0.5;
const SURF_DISTANCE: f32 = 0.75;
const SHALLOWS_WIDTH: f32 = 2.0;
const MAX_PIXELS_PER_CELL: u32 = 32;

const TURQUOISE: Colour = Colour::hex(0x8af0e0);

/// Builds two textured planes at height 0, which are drawn on top of the sea.
pub(super) fn shallows_and_surf(
    island: &Island,
    max_texture_side: u32,
    assets: &mut Assets,
) -> [Handle<Model>; 2] {
    let field = CoastDistanceField::new(island, max_texture_side);
    // This is an anti-aliased step, from 0 outside an edge to 1 inside it.
    let coverage =
        |inside: f32| (0.5 + inside * field.pixels_per_cell as f32 * 0.8).clamp(0.0, 1.0);
    let ripple = |at: Vec2| (at.x * 4.3 + (at.y * 2.9).sin()).sin() * (at.y * 3.7 + 1.0).sin();
    let shallows = field.plane(|distance, at| {
        let water = TURQUOISE.faded(0.85 * ease::smoothstep(1.0 - distance / SHALLOWS_WIDTH));
        water.mix(Colour::WHITE, 0.9 * coverage(FOAM_WIDTH + 0.04 * ripple(at) - distance))
    });
    let surf = field.plane(|distance, at| {
        let half_width = 0.022 + 0.03 * ripple(at * 0.6);
        Colour::WHITE
            .faded(coverage(half_width - (distance - SURF_DISTANCE - 0.04 * ripple(at)).abs()))
    });
    [assets.insert("sokoban/shallows", shallows), assets.insert("sokoban/surf", surf)]
}

struct CoastDistanceField {
    area: Rect,
    pixels_per_cell: u32,
    distances: Grid<f32>,
}

impl CoastDistanceField {
    fn new(island: &Island, max_texture_side: u32) -> Self {
        let area = island.bounds.grown(SHALLOWS_WIDTH);
        let cells = area.size().as_uvec2();
        let pixels_per_cell =
            (max_texture_side / cells.max_element()).clamp(1, MAX_PIXELS_PER_CELL);
        let distances = Grid::filled((cells * pixels_per_cell).as_ivec2(), SHALLOWS_WIDTH);
        let mut field = Self { area, pixels_per_cell, distances };
        for &cell in &island.coast {
            field.add_land(cell);
        }
        field
    }

    fn add_land(&mut self, cell: IVec2) {
        let nearby =
            Rect::centred(cell.as_vec2(), Vec2::ONE).grown(SHALLOWS_WIDTH).moved(-self.area.min);
        let [first, last] =
            [nearby.min, nearby.max].map(|at| (at * self.pixels_per_cell as f32).as_ivec2());
        for y in first.y..last.y {
            for x in first.x..last.x {
                let beyond = (self.position(ivec2(x, y)) - cell.as_vec2()).abs() - 0.5;
                let nearest = &mut self.distances[ivec2(x, y)];
                *nearest = nearest.min(beyond.max(Vec2::ZERO).length());
            }
        }
    }

    fn position(&self, pixel: IVec2) -> Vec2 {
        self.area.min + (pixel.as_vec2() + 0.5) / self.pixels_per_cell as f32
    }

    /// Builds a plane whose texture is computed from each pixel's distance and position.
    fn plane(&self, paint: impl Fn(f32, Vec2) -> Colour) -> Model {
        let image = Image::from_fn(self.distances.size().as_uvec2(), |x, y| {
            let pixel = ivec2(x as i32, y as i32);
            let distance = self.distances[pixel];
            let is_open_sea = distance >= SHALLOWS_WIDTH;
            if is_open_sea { TURQUOISE.faded(0.0) } else { paint(distance, self.position(pixel)) }
        });
        let mut texture = Texture::new(image);
        texture.wrap = [Wrap::Clamp; 2];
        let mut material = Material::default().with_texture(texture);
        material.translucent = true;
        material.unlit = true;
        let centre = vec3(self.area.centre().x, 0.0, self.area.centre().y);
        Model::new(Mesh::plane(self.area.size()).moved(centre), material)
    }
}
