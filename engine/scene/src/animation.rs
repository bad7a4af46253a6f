//! Sprite animation: named clips from a sheet, and a small state machine that chooses among them.

use coinop_assets::{Assets, Flipbook, Handle, Image, Result, Slice, SliceKey};
use coinop_core::math::Rect;
use glam::{UVec2, Vec2, uvec2};

use crate::{Canvas, Sprite};

/// A sequence of frames, each with its own duration. It loops by default.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Each entry is a frame's index in the sheet, and its duration in seconds.
    frames: Vec<(u32, f32)>,
    loops: bool,
}

impl Clip {
    /// A clip whose frames all last the same `seconds`. Frames are numbered from 0, row by row.
    pub fn even(frames: impl IntoIterator<Item = u32>, seconds: f32) -> Self {
        Self::timed(frames.into_iter().map(|frame| (frame, seconds)))
    }

    /// A clip from pairs of a frame and its duration in seconds.
    pub fn timed(frames: impl IntoIterator<Item = (u32, f32)>) -> Self {
        Self { frames: frames.into_iter().collect(), loops: true }
    }

    /// A clip of a single frame.
    pub fn still(frame: u32) -> Self {
        Self::even([frame], 1.0)
    }

    /// Returns the clip set to stop on its last frame.
    pub fn once(self) -> Self {
        Self { loops: false, ..self }
    }

    fn duration(&self) -> f32 {
        self.frames.iter().map(|frame| frame.1).sum()
    }

    fn frame_at(&self, seconds: f32) -> u32 {
        let mut remaining = if self.loops { seconds.rem_euclid(self.duration()) } else { seconds };
        for &(frame, duration) in &self.frames {
            remaining -= duration;
            if remaining < 0.0 {
                return frame;
            }
        }
        self.frames.last().map_or(0, |&(frame, _)| frame)
    }
}

/// An image cut into frames of one size, with its clips.
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    image: Handle<Image>,
    frame_size: UVec2,
    columns: u32,
    clips: Vec<(String, Clip)>,
    slices: Vec<Slice>,
    /// Each entry names the old clip, the transition clip to play in between, and the new clip.
    transitions: Vec<[&'static str; 3]>,
}

impl SpriteSheet {
    /// The clip that has every frame, in a sheet from [`load_animated`](Self::load_animated).
    pub const ALL: &str = "all";

    /// Loads an image whose frames are `frame_size` pixels, with no gaps.
    pub fn load(assets: &mut Assets, path: &str, frame_size: UVec2) -> Result<Self> {
        let image = assets.load::<Image>(path)?;
        let frame_size = frame_size.max(UVec2::ONE);
        let columns = (assets.get(image).size().x / frame_size.x).max(1);
        let slices = assets.get(image).slices().to_vec();
        Ok(Self { image, frame_size, columns, clips: Vec::new(), slices, transitions: Vec::new() })
    }

    /// Loads a GIF, an animated PNG, an Aseprite file, or the JSON of a sheet that Aseprite
    /// exported. Each tag is a clip, and so is [`ALL`](Self::ALL), which loops as the file says.
    pub fn load_animated(assets: &mut Assets, path: &str) -> Result<Self> {
        let handle = assets.load::<Flipbook>(path)?;
        let frame_size = assets.get(handle).frame_size;
        let mut sheet = Self::load(assets, &format!("{path}#frames"), frame_size)?;
        let flipbook = assets.get(handle);
        let seconds = &flipbook.frame_durations;
        for tag in [&flipbook.whole_animation(Self::ALL)].into_iter().chain(&flipbook.tags) {
            let frames = tag.frames.iter().map(|&frame| (frame, seconds[frame as usize]));
            sheet = sheet.clip(&tag.name, Clip { frames: frames.collect(), loops: tag.loops });
        }
        Ok(sheet)
    }

    /// Adds a clip, replacing any clip with the same name.
    pub fn clip(mut self, name: &str, clip: Clip) -> Self {
        self.clips.retain(|clip| clip.0 != name);
        self.clips.push((name.to_owned(), clip));
        self
    }

    /// Each clip's name, and its length in seconds.
    pub fn clips(&self) -> impl Iterator<Item = (&str, f32)> {
        self.clips.iter().map(|(name, clip)| (name.as_str(), clip.duration()))
    }

    /// The size of a frame in pixels.
    pub fn frame_size(&self) -> UVec2 {
        self.frame_size
    }

    /// Adds a transition: an [`Animator`] plays `via` once when it changes from `from` to `to`.
    #[doc(alias = "transition")]
    pub fn bridge(mut self, from: &'static str, via: &'static str, to: &'static str) -> Self {
        self.transitions.push([from, via, to]);
        self
    }

    /// The frame that a clip shows `seconds` after it began, or 0 if there is no such clip.
    pub fn frame(&self, clip: &str, seconds: f32) -> u32 {
        self.find_clip(clip).map_or(0, |clip| clip.frame_at(seconds))
    }

    /// Where the slice of this name is in a frame, or `None` if it is missing or hidden then.
    pub fn slice(&self, name: &str, frame: u32) -> Option<SliceKey> {
        self.slices.iter().find(|slice| slice.name == name)?.at(frame)
    }

    /// Draws one frame, centred on `position`.
    pub fn draw<'c>(&self, canvas: &'c mut Canvas, frame: u32, position: Vec2) -> &'c mut Sprite {
        let (image, region) = self.region(frame);
        canvas.sprite(image, position).region(region)
    }

    /// The image and the part of it that hold a frame, as a widget's icon takes them.
    pub fn region(&self, frame: u32) -> (Handle<Image>, Rect) {
        let cell = uvec2(frame % self.columns, frame / self.columns);
        let min = cell.saturating_mul(self.frame_size).as_vec2();
        (self.image, Rect { min, max: min + self.frame_size.as_vec2() })
    }

    fn find_clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.0 == name).map(|clip| &clip.1)
    }
}

/// Tracks one character's current clip and playback time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Animator {
    target: &'static str,
    /// The target clip, or the transition clip that leads to it.
    playing: &'static str,
    seconds_in_clip: f32,
}

impl Animator {
    /// Advances by `dt` seconds in the clip `target`. A clip restarts only when `target` changes.
    pub fn update(&mut self, sheet: &SpriteSheet, target: &'static str, dt: f32) {
        if target != self.target {
            let matches = |[from, _, to]: &&[&str; 3]| *from == self.target && *to == target;
            let playing = sheet.transitions.iter().find(matches).map_or(target, |[_, via, _]| via);
            *self = Self { target, playing, seconds_in_clip: 0.0 };
        }
        self.seconds_in_clip += dt;
        let length = sheet.find_clip(self.playing).map_or(0.0, Clip::duration);
        if self.playing != target && self.seconds_in_clip >= length {
            self.playing = target;
            self.seconds_in_clip -= length;
        }
    }

    /// The frame to draw.
    pub fn frame(&self, sheet: &SpriteSheet) -> u32 {
        sheet.frame(self.playing, self.seconds_in_clip)
    }
}

#[cfg(test)]
mod tests {
    use coinop_assets::{Colour, Source};

    use super::*;

    fn sheet() -> SpriteSheet {
        let mut assets = Assets::default();
        assets.insert("a.png", Image::from_fn(uvec2(32, 16), |_, _| Colour::WHITE));
        (SpriteSheet::load(&mut assets, "a.png", uvec2(8, 8)).unwrap())
            .clip("idle", Clip::timed([(0, 1.0), (1, 0.25)]))
            .clip("fall", Clip::even(2..4, 0.5).once())
            .clip("land", Clip::even([6], 0.5))
            .bridge("fall", "land", "idle")
    }

    #[test]
    fn each_frame_lasts_for_its_duration_and_a_clip_loops_or_stops() {
        let sheet = sheet();
        assert_eq!([0.9, 1.1, 1.3].map(|seconds| sheet.frame("idle", seconds)), [0, 1, 0]);
        assert_eq!([0.4, 0.6, 9.2].map(|seconds| sheet.frame("fall", seconds)), [2, 3, 3]);
        assert_eq!(sheet.draw(&mut Canvas::default(), 6, Vec2::ZERO).region, [16, 8, 8, 8]);
    }

    #[test]
    fn the_tags_of_an_aseprite_sheet_become_clips() {
        let frame = |x, ms| format!(r#"{{"frame":{{"x":{x},"w":8,"h":8}},"duration":{ms}}}"#);
        let frames = [frame(16, 500), frame(8, 100), frame(0, 200)].join(",");
        let meta = r#"{"image":"a.png","frameTags":[{"name":"hit","from":1,"to":2,"repeat":"1"}]}"#;
        let json = format!(r#"{{"frames":[{frames}],"meta":{meta}}}"#).into_bytes();
        let png = Image::from_fn(uvec2(24, 8), |x, _| Colour::hex(x)).to_png();
        let mut assets = Assets::new(Source::memory([("a.json", json), ("a.png", png)]));

        let sheet = SpriteSheet::load_animated(&mut assets, "a.json").unwrap();
        assert_eq!([0.4, 0.55, 0.7, 0.9].map(|at| sheet.frame(SpriteSheet::ALL, at)), [0, 1, 2, 0]);
        assert_eq!([0.05, 0.15, 9.05].map(|at| sheet.frame("hit", at)), [1, 2, 2]);
        assert_eq!(assets.get(sheet.image).pixel(0, 0), Colour::hex(16));
    }

    #[test]
    fn a_slice_is_found_by_name_and_frame() {
        let key =
            |frame, x| format!(r#"{{"frame":{frame},"bounds":{{"x":{x},"y":0,"w":2,"h":3}}}}"#);
        let slices = format!(r#"[{{"name":"hit","keys":[{},{}]}}]"#, key(1, 4), key(2, 5));
        let frames = [r#"{"frame":{"w":8,"h":8}}"#; 3].join(",");
        let json =
            format!(r#"{{"frames":[{frames}],"meta":{{"image":"a.png","slices":{slices}}}}}"#);
        let png = Image::from_fn(uvec2(8, 8), |_, _| Colour::WHITE).to_png();
        let mut assets = Assets::new(Source::memory([("a.json", json.into()), ("a.png", png)]));

        let sheet = SpriteSheet::load_animated(&mut assets, "a.json").unwrap();
        let bounds = [0, 1, 2].map(|frame| sheet.slice("hit", frame).map(|key| key.bounds));
        let at = |x| Some(Rect::new(x, 0.0, 2.0, 3.0));
        assert_eq!(bounds, [None, at(4.0), at(5.0)]);
    }

    #[test]
    fn a_transition_plays_between_two_states_and_can_be_interrupted() {
        let sheet = sheet();
        let mut animator = Animator::default();
        let frames = ["fall", "fall", "idle", "idle", "fall", "idle", "fall"].map(|state| {
            animator.update(&sheet, state, 0.3);
            animator.frame(&sheet)
        });
        assert_eq!(frames, [2, 3, 6, 0, 2, 6, 2]);
    }
}
