//! Paints the shallows and the surf around a board's own outline.

use coinop::math::{IVec2, Rect, UVec2, Vec2, ivec2, vec3};
use coinop::{Assets, Colour, Handle, Image, Material, Mesh, Model, Texture, Wrap, ease};

use super::quay::Quay;

/// Distances from the edge of the board, in cells.
const FOAM: f32 = 0.5;
const SURF: f32 = 0.75;
const SHALLOWS: f32 = 2.0;
/// The detail of the pictures: this much, unless a side would pass the limit.
const PIXELS_PER_CELL: u32 = 32;
const MOST_PIXELS: u32 = 1024;

const TURQUOISE: Colour = Colour::hex(0x8af0e0);

/// Two flat sheets at height 0, to lay on the sea.
pub(super) struct Shore {
    pub(super) shallows: Handle<Model>,
    pub(super) surf: Handle<Model>,
}

impl Shore {
    pub(super) fn new(quay: &Quay, assets: &mut Assets) -> Self {
        let field = Distances::new(quay);
        // An edge a pixel or so wide, from 0 outside to 1 inside.
        let within = |inside: f32| (0.5 + inside * field.detail as f32 * 0.8).clamp(0.0, 1.0);
        let ripple = |at: Vec2| (at.x * 4.3 + (at.y * 2.9).sin()).sin() * (at.y * 3.7 + 1.0).sin();
        let shallows = field.sheet(|distance, at| {
            let water = TURQUOISE.faded(0.85 * ease::smoothstep(1.0 - distance / SHALLOWS));
            water.mix(Colour::WHITE, 0.9 * within(FOAM + 0.04 * ripple(at) - distance))
        });
        let surf = field.sheet(|distance, at| {
            let half_width = 0.022 + 0.03 * ripple(at * 0.6);
            Colour::WHITE.faded(within(half_width - (distance - SURF - 0.04 * ripple(at)).abs()))
        });
        Self {
            shallows: assets.insert("sokoban/shallows", shallows),
            surf: assets.insert("sokoban/surf", surf),
        }
    }
}

/// How far each pixel is from the coast.
struct Distances {
    area: Rect,
    /// Pixels a cell.
    detail: u32,
    size: UVec2,
    distances: Vec<f32>,
}

impl Distances {
    fn new(quay: &Quay) -> Self {
        let area = quay.bounds.grown(SHALLOWS);
        let cells = area.size().as_uvec2();
        let detail = (MOST_PIXELS / cells.max_element()).min(PIXELS_PER_CELL);
        let size = cells * detail;
        let distances = vec![SHALLOWS; size.element_product() as usize];
        let mut field = Self { area, detail, size, distances };
        quay.coast.iter().for_each(|&cell| field.add_land(cell));
        field
    }

    fn add_land(&mut self, cell: IVec2) {
        let reach = Rect::centred(cell.as_vec2(), Vec2::ONE).grown(SHALLOWS).moved(-self.area.min);
        let [first, last] = [reach.min, reach.max].map(|at| (at * self.detail as f32).as_ivec2());
        for y in first.y..last.y {
            for x in first.x..last.x {
                let beyond = (self.place(ivec2(x, y)) - cell.as_vec2()).abs() - 0.5;
                let nearest = &mut self.distances[(y * self.size.x as i32 + x) as usize];
                *nearest = nearest.min(beyond.max(Vec2::ZERO).length());
            }
        }
    }

    fn place(&self, pixel: IVec2) -> Vec2 {
        self.area.min + (pixel.as_vec2() + 0.5) / self.detail as f32
    }

    /// A sheet painted by each pixel's distance and place.
    fn sheet(&self, paint: impl Fn(f32, Vec2) -> Colour) -> Model {
        let image = Image::from_fn(self.size, |x, y| {
            let distance = self.distances[(y * self.size.x + x) as usize];
            let is_open_sea = distance >= SHALLOWS;
            let at = self.place(ivec2(x as i32, y as i32));
            if is_open_sea { TURQUOISE.faded(0.0) } else { paint(distance, at) }
        });
        let mut texture = Texture::new(image);
        texture.wrap = [Wrap::Clamp; 2];
        let mut material = Material::default().with_texture(texture);
        (material.translucent, material.unlit) = (true, true);
        let centre = vec3(self.area.centre().x, 0.0, self.area.centre().y);
        Model::new(Mesh::plane(self.area.size()).moved(centre), material)
    }
}
