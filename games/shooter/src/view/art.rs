//! Loads the sprite sheets, and finds each object's frame on them.

use coinop::math::{Rect, UVec2, Vec2, uvec2, vec2};
use coinop::{Assets, Canvas, Clip, Colour, Handle, Image, Result, Sprite, SpriteSheet};

use super::layer;
use crate::content::{EnemyKind, PickupKind};

const TEXELS_PER_PIXEL: u32 = 2;
/// A player's plane has this many frames, from a full left bank to a full right bank.
const BANK_FRAMES: u32 = 5;
const PROPELLER_FRAMES_PER_SECOND: f32 = 24.0;
const EXPLOSION_CLIP: &str = "explosion";
pub(super) const EXPLOSION_SECONDS: f32 = 0.5;
const SHADOW_OFFSET: Vec2 = vec2(20.0, 38.0);

// These frames of the sheet of small sprites come after the bullets' frames.
const FIRST_SHOT_FRAME: u32 = 16;
pub(super) const ROTOR_FRAME: u32 = 20;
const FIRST_PICKUP_FRAME: u32 = 21;

pub(super) struct Art {
    pub(super) logo: Handle<Image>,
    players: SpriteSheet,
    enemies: SpriteSheet,
    bosses: SpriteSheet,
    small_sprites: SpriteSheet,
    explosion: SpriteSheet,
}

impl Art {
    pub(super) fn load(assets: &mut Assets) -> Result<Self> {
        let mut sheet =
            |path, size: UVec2| SpriteSheet::load(assets, path, size * TEXELS_PER_PIXEL);
        Ok(Self {
            bosses: sheet("bosses.png", uvec2(256, 176))?,
            players: sheet("planes.png", uvec2(52, 52))?,
            enemies: sheet("enemies.png", uvec2(100, 76))?,
            small_sprites: sheet("bits.png", uvec2(32, 32))?,
            explosion: sheet("blast.png", uvec2(72, 72))?
                .clip(EXPLOSION_CLIP, Clip::even(0..10, EXPLOSION_SECONDS / 10.0).once()),
            logo: assets.load("logo.png")?,
        })
    }

    /// `bank` runs from -1 for a left turn to 1 for a right turn.
    pub(super) fn player(&self, index: usize, bank: f32, time: f32) -> SheetFrame<'_> {
        let row = index as u32 * 2 + propeller_frame(time);
        let column = (bank.clamp(-1.0, 1.0) * 2.0 + 2.5) as u32;
        SheetFrame(&self.players, row * BANK_FRAMES + column)
    }

    pub(super) fn enemy(&self, kind: EnemyKind, time: f32) -> SheetFrame<'_> {
        match (kind as u32).checked_sub(EnemyKind::Midboss1 as u32) {
            Some(frame) => SheetFrame(&self.bosses, frame),
            None => SheetFrame(&self.enemies, kind as u32 * 2 + propeller_frame(time)),
        }
    }

    pub(super) fn small_sprite(&self, frame: u32) -> SheetFrame<'_> {
        SheetFrame(&self.small_sprites, frame)
    }

    pub(super) fn shot(&self, player_index: u8, is_focused: bool) -> SheetFrame<'_> {
        self.small_sprite(FIRST_SHOT_FRAME + u32::from(player_index) * 2 + u32::from(is_focused))
    }

    pub(super) fn pickup(&self, kind: PickupKind) -> SheetFrame<'_> {
        self.small_sprite(FIRST_PICKUP_FRAME + kind as u32)
    }

    pub(super) fn explosion(&self, seconds: f32) -> SheetFrame<'_> {
        SheetFrame(&self.explosion, self.explosion.frame(EXPLOSION_CLIP, seconds))
    }
}

#[derive(Clone, Copy)]
pub(super) struct SheetFrame<'a>(&'a SpriteSheet, u32);

impl SheetFrame<'_> {
    pub(super) fn draw(self, canvas: &mut Canvas, position: Vec2) -> &mut Sprite {
        let Self(sheet, frame) = self;
        sheet.draw(canvas, frame, position).scale(1.0 / TEXELS_PER_PIXEL as f32)
    }

    pub(super) fn region(self) -> (Handle<Image>, Rect) {
        self.0.region(self.1)
    }

    /// Draws the frame's shadow on the ground, and leaves the canvas on the shadow layer.
    pub(super) fn draw_shadow(self, canvas: &mut Canvas, position: Vec2) -> &mut Sprite {
        let shadow = self.draw(canvas.layer(layer::SHADOWS), position + SHADOW_OFFSET);
        shadow.scale(0.62).tint(Colour::BLACK).opacity(0.26)
    }
}

fn propeller_frame(time: f32) -> u32 {
    (time * PROPELLER_FRAMES_PER_SECOND) as u32 % 2
}
