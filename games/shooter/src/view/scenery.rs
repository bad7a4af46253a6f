//! What scrolls past: the ground, two decks of cloud with their shadows, and the wind.

use coinop::math::{Rect, Vec2, uvec2, vec2};
use coinop::{Anchor, Assets, Canvas, Colour, Handle, Image, Result, Rng, SpriteSheet, ease};

use super::layer;
use super::palette::INK;
use crate::rules::{FIELD, Land};

/// The size of a ground picture on the field.
const TILE: Vec2 = vec2(FIELD.max.x, FIELD.max.x * 1280.0 / 540.0);
/// In pixels a second.
const GROUND_SPEED: f32 = 46.0;
const PACE_HALF_LIFE: f32 = 0.7;

/// Things strewn one to a cell of a grid that moves down the field.
struct Deck {
    seed: u64,
    cell: Vec2,
    /// Against the ground's.
    speed: f32,
    /// How far a thing reaches outside its cell.
    reach: f32,
}

const LOW_CLOUD: Deck = Deck { seed: 1, cell: vec2(480.0, 330.0), speed: 1.7, reach: 130.0 };
const HIGH_CLOUD: Deck = Deck { seed: 2, cell: vec2(480.0, 900.0), speed: 3.6, reach: 200.0 };
const WIND: Deck = Deck { seed: 3, cell: vec2(160.0, 260.0), speed: 11.0, reach: 60.0 };

pub(super) struct Scenery {
    grounds: [Handle<Image>; 3],
    clouds: SpriteSheet,
    /// How far the ground has moved.
    travelled: f32,
    pace: f32,
}

impl Scenery {
    pub(super) fn load(assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            grounds: [assets.load("sea.png")?, assets.load("canyon.png")?, assets.load("ice.png")?],
            clouds: SpriteSheet::load(assets, "clouds.png", uvec2(240, 130))?,
            travelled: 0.0,
            pace: 1.0,
        })
    }

    /// `pace` is the speed to ease towards, against the usual one.
    pub(super) fn update(&mut self, pace: f32, dt: f32) {
        self.pace = ease::follow(self.pace, pace, PACE_HALF_LIFE, dt);
        self.travelled += GROUND_SPEED * self.pace * dt;
    }

    /// Covers `visible`. `light` tints the ground.
    pub(super) fn draw(&self, land: Land, light: Colour, visible: Rect, canvas: &mut Canvas) {
        canvas.layer(layer::GROUND);
        for (_, corner) in cells(TILE, self.travelled, visible) {
            let ground = canvas.sprite(self.grounds[land as usize], corner);
            ground.anchor(Anchor::TOP_LEFT).size(TILE + 0.05).tint(light);
        }
        let haze = Colour::hex(match land {
            Land::Sea => 0xe8f4ff,
            Land::Canyon => 0xffc9a0,
            Land::Ice => 0x8cf0dc,
        });
        for (place, mut rng) in LOW_CLOUD.things(self.travelled, visible) {
            let (frame, is_flipped, size) = (rng.below(3), rng.chance(0.5), rng.float(0.55..0.9));
            for (offset, tint, opacity) in [(vec2(26.0, 48.0), INK, 0.2), (Vec2::ZERO, haze, 0.42)]
            {
                let cloud = self.clouds.draw(canvas, frame, place + offset);
                cloud.flip_x(is_flipped).scale(size).tint(tint).opacity(opacity);
            }
        }
        for (place, mut rng) in HIGH_CLOUD.things(self.travelled, visible) {
            self.clouds.draw(canvas, rng.below(3), place).scale(1.5).tint(haze).opacity(0.24);
        }
        for (place, mut rng) in WIND.things(self.travelled, visible) {
            let streak = Rect::centred(place, vec2(1.2, rng.float(24.0..50.0) * self.pace));
            canvas.rect(streak, haze.faded(0.0)).gradient(haze.faded(0.3));
        }
    }
}

impl Deck {
    /// Each thing in sight, with a generator that is always the same for it.
    fn things(&self, travelled: f32, visible: Rect) -> impl Iterator<Item = (Vec2, Rng)> {
        cells(self.cell, travelled * self.speed, visible.grown(self.reach)).map(|(id, corner)| {
            let mut rng = Rng::new(id ^ self.seed << 56);
            (corner + vec2(rng.fraction(), rng.fraction()) * self.cell, rng)
        })
    }
}

/// The number and top left corner of each cell in sight, of a grid that has moved down.
fn cells(size: Vec2, moved: f32, visible: Rect) -> impl Iterator<Item = (u64, Vec2)> {
    let shift = Vec2::Y * moved;
    let [first, last] =
        [visible.min, visible.max - 0.01].map(|at| ((at - shift) / size).floor().as_ivec2());
    (first.y..=last.y).flat_map(move |row| {
        (first.x..=last.x).map(move |column| {
            let id = u64::from(row as u32) << 16 | u64::from(column as u16);
            (id, vec2(column as f32, row as f32) * size + shift)
        })
    })
}
