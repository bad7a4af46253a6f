//! The sprite sheets, and where each picture is on them.

use coinop::math::{UVec2, Vec2, uvec2};
use coinop::{Assets, Canvas, Clip, Handle, Image, Result, Sprite, SpriteSheet};

use crate::rules::{Kind, Prize};

/// Pixels of a sheet to one of the field.
const DENSITY: u32 = 2;
const BANKS: u32 = 5;
/// How many times a second a propeller's two frames alternate.
const PROPELLER_RATE: f32 = 24.0;
const BLAST: &str = "blast";
pub(super) const BLAST_SECONDS: f32 = 0.5;

/// The frames of `bits.png` that follow the bullets.
const FIRST_SHOT: u32 = 16;
pub(super) const ROTOR: u32 = 20;
const FIRST_PRIZE: u32 = 21;

pub(super) struct Art {
    pub(super) logo: Handle<Image>,
    planes: SpriteSheet,
    enemies: SpriteSheet,
    bosses: SpriteSheet,
    bits: SpriteSheet,
    blast: SpriteSheet,
}

impl Art {
    pub(super) fn load(assets: &mut Assets) -> Result<Self> {
        let mut sheet = |path, cell: UVec2| SpriteSheet::load(assets, path, cell * DENSITY);
        Ok(Self {
            bosses: sheet("bosses.png", uvec2(256, 176))?,
            planes: sheet("planes.png", uvec2(52, 52))?,
            enemies: sheet("enemies.png", uvec2(100, 76))?,
            bits: sheet("bits.png", uvec2(32, 32))?,
            blast: sheet("blast.png", uvec2(72, 72))?
                .clip(BLAST, Clip::even(0..10, BLAST_SECONDS / 10.0).once()),
            logo: assets.load("logo.png")?,
        })
    }

    /// `bank` is from -1, left, to 1.
    pub(super) fn plane<'c>(
        &self,
        canvas: &'c mut Canvas,
        seat: usize,
        bank: f32,
        time: f32,
        place: Vec2,
    ) -> &'c mut Sprite {
        let column = (bank.clamp(-1.0, 1.0) * 2.0 + 2.5) as u32;
        draw(&self.planes, canvas, (seat as u32 * 2 + propeller(time)) * BANKS + column, place)
    }

    pub(super) fn enemy<'c>(
        &self,
        canvas: &'c mut Canvas,
        kind: Kind,
        time: f32,
        place: Vec2,
    ) -> &'c mut Sprite {
        match (kind as u32).checked_sub(Kind::Midboss1 as u32) {
            Some(boss) => draw(&self.bosses, canvas, boss, place),
            None => draw(&self.enemies, canvas, kind as u32 * 2 + propeller(time), place),
        }
    }

    /// A bullet, by the index of its look, or another small thing.
    pub(super) fn bit<'c>(
        &self,
        canvas: &'c mut Canvas,
        frame: u32,
        place: Vec2,
    ) -> &'c mut Sprite {
        draw(&self.bits, canvas, frame, place)
    }

    pub(super) fn shot<'c>(
        &self,
        canvas: &'c mut Canvas,
        seat: u8,
        is_focused: bool,
        place: Vec2,
    ) -> &'c mut Sprite {
        self.bit(canvas, FIRST_SHOT + u32::from(seat) * 2 + u32::from(is_focused), place)
    }

    pub(super) fn prize<'c>(
        &self,
        canvas: &'c mut Canvas,
        prize: Prize,
        place: Vec2,
    ) -> &'c mut Sprite {
        self.bit(canvas, FIRST_PRIZE + prize as u32, place)
    }

    pub(super) fn blast<'c>(
        &self,
        canvas: &'c mut Canvas,
        seconds: f32,
        place: Vec2,
    ) -> &'c mut Sprite {
        draw(&self.blast, canvas, self.blast.frame(BLAST, seconds), place)
    }
}

fn draw<'c>(
    sheet: &SpriteSheet,
    canvas: &'c mut Canvas,
    frame: u32,
    place: Vec2,
) -> &'c mut Sprite {
    sheet.draw(canvas, frame, place).scale(1.0 / DENSITY as f32)
}

fn propeller(time: f32) -> u32 {
    (time * PROPELLER_RATE) as u32 % 2
}
