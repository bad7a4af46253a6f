//! The sheets and their clips. `cargo xtask assets platformer` builds the files.

use coinop::math::{Rect, Vec2, uvec2};
use coinop::{Assets, Canvas, Clip, Result, Sprite, SpriteSheet};

/// The frames in one row of the fox's sheet. Each power has a row.
pub(super) const POSES: u32 = 16;

/// What looks the same in every land.
pub(super) struct Art {
    pub(super) fox: SpriteSheet,
    pub(super) creatures: SpriteSheet,
    pub(super) baron: SpriteSheet,
    pub(super) things: SpriteSheet,
}

impl Art {
    pub(super) fn load(assets: &mut Assets) -> Result<Self> {
        let breaths =
            [(0, 0.5), (1, 0.4), (0, 0.5), (1, 0.4), (0, 0.3), (2, 0.12), (0, 0.1), (1, 0.4)];
        let fox = SpriteSheet::load(assets, "fox.png", uvec2(32, 32))?
            .clip("idle", Clip::timed(breaths))
            .clip("run", Clip::even(3..9, 0.1))
            .clip("rise", Clip::still(9))
            .clip("fall", Clip::still(10))
            .clip("skid", Clip::still(11))
            .clip("land", Clip::even([1], 0.1))
            .clip("crouch", Clip::still(12))
            .clip("crawl", Clip::even(12..14, 0.15))
            .clip("hurt", Clip::still(14))
            .clip("cheer", Clip::timed([(15, 0.45), (1, 0.12)]))
            .bridge("fall", "land", "idle");
        let creatures = SpriteSheet::load(assets, "creatures.png", uvec2(24, 28))?
            .clip("beetle", Clip::even(0..4, 0.12))
            .clip("snail", Clip::even(4..8, 0.18))
            .clip("shell", Clip::still(8))
            .clip("rolling", Clip::even(8..12, 0.05))
            .clip("burr", Clip::even(12..16, 0.13))
            .clip("wasp", Clip::even(16..20, 0.04))
            .clip("eel", Clip::even(20..24, 0.11))
            .clip("tremor", Clip::even(24..28, 0.06));
        let baron = SpriteSheet::load(assets, "baron.png", uvec2(56, 52))?
            .clip("sit", Clip::even(0..2, 0.3))
            .clip("crouch", Clip::still(2))
            .clip("leap", Clip::still(3))
            .clip("reel", Clip::still(4));
        let stills = [
            ("shot", 6),
            ("spent", 12),
            ("thorns", 13),
            ("spring", 14),
            ("deep lava", 20),
            ("gate", 21),
            ("pipe", 24),
            ("berry", 28),
            ("acorn", 29),
            ("heart", 30),
            ("clock", 31),
            ("pole", 36),
            ("finial", 37),
            ("lantern", 38),
            ("lit lantern", 39),
        ];
        let things = SpriteSheet::load(assets, "things.png", uvec2(16, 16))?
            .clip(
                "coin",
                Clip::timed((0..6).map(|frame| (frame, if frame == 0 { 0.3 } else { 0.08 }))),
            )
            .clip("prize", Clip::timed([(8, 1.2), (9, 0.06), (10, 0.06), (11, 0.06)]))
            .clip("lava", Clip::even(16..20, 0.2))
            .clip("flag", Clip::even(32..36, 0.12));
        let things =
            stills.into_iter().fold(things, |it, (name, frame)| it.clip(name, Clip::still(frame)));
        Ok(Self { fox, creatures, baron, things })
    }

    /// Draws one of the 16 x 16 clips as it is at `time`.
    pub(super) fn thing<'c>(
        &self,
        canvas: &'c mut Canvas,
        clip: &str,
        time: f32,
        centre: Vec2,
    ) -> &'c mut Sprite {
        self.things.draw(canvas, self.things.frame(clip, time), centre)
    }
}

/// Cuts a sprite down to its top `rows`, for something that is partly hidden.
pub(super) fn crop(sprite: &mut Sprite, rows: f32) -> &mut Sprite {
    let [x, y, width, height] = sprite.region.map(f32::from);
    sprite.region(Rect::new(x, y, width, rows.clamp(1.0, height)))
}
