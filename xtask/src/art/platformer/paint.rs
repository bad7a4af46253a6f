//! A small paint box for pixel art: hard-edged shapes, shaded in a few tones from the top left.

use anyhow::Result;
use coinop_assets::{Colour, Image};
use glam::{IVec2, Vec2, ivec2, vec2, vec3};

/// Four tones as `0xRRGGBB`, from shadow to highlight.
pub(super) type Ramp = [u32; 4];

pub(super) const INK: u32 = 0x2a1a2e;
pub(super) const CREAM: Ramp = [0xc9a284, 0xe8cfae, 0xfff4dc, 0xffffff];
pub(super) const GOLD: Ramp = [0xb5651d, 0xe89b26, 0xffd23f, 0xfff6b0];
pub(super) const TEAL: Ramp = [0x14606e, 0x1b8f8c, 0x2fc4ae, 0x9af5d8];
pub(super) const WOOD: Ramp = [0x5a3328, 0x8a5232, 0xbd7f45, 0xe8b873];
pub(super) const IRON: Ramp = [0x33344f, 0x565a7c, 0x8c92b0, 0xd0d6e8];
pub(super) const PINK: Ramp = [0x7e2a63, 0xbc3f7c, 0xec6c9c, 0xffc0d0];

/// A picture in the making.
#[derive(Clone)]
pub(super) struct Paint {
    pub(super) size: IVec2,
    pixels: Vec<Colour>,
    /// Whether what runs off one side comes back on the other.
    wraps: bool,
}

impl Paint {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let pixels = vec![Colour::CLEAR; (width * height) as usize];
        Self { size: ivec2(width, height), pixels, wraps: false }
    }

    /// A picture that will repeat from side to side.
    pub(super) fn wrapping(width: i32, height: i32) -> Self {
        Self { wraps: true, ..Self::new(width, height) }
    }

    /// A picture from the colour, if any, of each pixel.
    pub(super) fn from_fn(
        width: i32,
        height: i32,
        colour: impl Fn(i32, i32) -> Option<u32>,
    ) -> Self {
        let mut paint = Self::new(width, height);
        paint.fill(colour);
        paint
    }

    /// The frames of a pixel grid, row after row.
    pub(super) fn frames(name: &str, source: &str, width: i32, height: i32) -> Result<Vec<Self>> {
        let sheet = kit::pixel_sheet(name, source)?;
        let (columns, rows) = (sheet.size().x as i32 / width, sheet.size().y as i32 / height);
        let frame = |index: i32| {
            let corner = ivec2(index % columns * width, index / columns * height);
            let pixel = |at: IVec2| sheet.pixel((corner + at).x as u32, (corner + at).y as u32);
            let blank = Self::new(width, height);
            Self { pixels: blank.places().map(pixel).collect(), ..blank }
        };
        Ok((0..columns * rows).map(frame).collect())
    }

    /// Frames of one size, packed into rows.
    pub(super) fn sheet(columns: usize, frames: &[Self]) -> Self {
        let size = frames[0].size;
        let mut sheet =
            Self::new(size.x * columns as i32, size.y * frames.len().div_ceil(columns) as i32);
        for (index, frame) in frames.iter().enumerate() {
            sheet.stamp(
                frame,
                (index % columns) as i32 * size.x,
                (index / columns) as i32 * size.y,
            );
        }
        sheet
    }

    pub(super) fn image(&self) -> Image {
        Image::from_fn(self.size.as_uvec2(), |x, y| self.get(ivec2(x as i32, y as i32)))
    }

    pub(super) fn has(&self, x: i32, y: i32) -> bool {
        self.get(ivec2(x, y)).a > 0
    }

    pub(super) fn dot(&mut self, x: i32, y: i32, rgb: u32) -> &mut Self {
        self.put(ivec2(x, y), Colour::hex(rgb));
        self
    }

    pub(super) fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, rgb: u32) -> &mut Self {
        for index in 0..width.max(0) * height.max(0) {
            self.dot(x + index % width, y + index / width, rgb);
        }
        self
    }

    /// A rectangle that is lit along its top and left and shaded along its bottom and right.
    pub(super) fn slab(
        &mut self,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        ramp: Ramp,
    ) -> &mut Self {
        self.rect(x, y, width, height, ramp[1]).rect(x, y, width - 1, height - 1, ramp[2]);
        self.rect(x, y, width - 1, 1, ramp[3]).rect(x + 1, y + height - 1, width - 1, 1, ramp[0])
    }

    /// Paints each pixel for which `colour` has one.
    pub(super) fn fill(&mut self, colour: impl Fn(i32, i32) -> Option<u32>) -> &mut Self {
        for at in self.places() {
            if let Some(rgb) = colour(at.x, at.y) {
                self.dot(at.x, at.y, rgb);
            }
        }
        self
    }

    /// A shaded ellipse.
    pub(super) fn ball(&mut self, x: f32, y: f32, across: f32, down: f32, ramp: Ramp) -> &mut Self {
        let (centre, radii) = (vec2(x, y), vec2(across, down));
        let (first, last) = ((centre - radii).floor().as_ivec2(), (centre + radii).as_ivec2());
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))) {
            let out = (at.as_vec2() + 0.5 - centre) / radii;
            if out.length_squared() < 1.0 {
                let normal = out.extend((1.0 - out.length_squared()).sqrt());
                let light = normal.dot(vec3(-0.42, -0.7, 0.58));
                self.dot(
                    at.x,
                    at.y,
                    ramp[[0.0, 0.45, 0.92].iter().filter(|&&it| light > it).count()],
                );
            }
        }
        self
    }

    /// A line through some points, drawn with a round brush.
    pub(super) fn stroke(&mut self, points: &[(f32, f32)], radius: f32, rgb: u32) -> &mut Self {
        for pair in points.windows(2) {
            let (from, to) = (Vec2::from(pair[0]), Vec2::from(pair[1]));
            let steps = (from.distance(to) * 2.0).ceil().max(1.0);
            for at in (0..=steps as i32).map(|step| from.lerp(to, step as f32 / steps)) {
                match radius > 0.5 {
                    true => self.ball(at.x, at.y, radius, radius, [rgb; 4]),
                    false => self.dot(at.x as i32, at.y as i32, rgb),
                };
            }
        }
        self
    }

    pub(super) fn stamp(&mut self, other: &Self, x: i32, y: i32) -> &mut Self {
        for at in other.places().filter(|at| other.has(at.x, at.y)) {
            self.put(at + ivec2(x, y), other.get(at));
        }
        self
    }

    /// Paints something with a rim of its own, over what is there.
    pub(super) fn part(
        &mut self,
        rim: u32,
        draw: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let mut part = Self { wraps: self.wraps, ..Self::new(self.size.x, self.size.y) };
        let shape = draw(&mut part).clone();
        let touches = |x, y| {
            [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|by| shape.has(x + by.0, y + by.1))
        };
        self.fill(|x, y| touches(x, y).then_some(rim)).stamp(&shape, 0, 0)
    }

    /// A copy with an ink line round it.
    pub(super) fn outlined(&self) -> Self {
        let mut copy = Self::new(self.size.x, self.size.y);
        copy.part(INK, |it| it.stamp(self, 0, 0));
        copy
    }

    /// A copy of another size, each of whose pixels is taken from where `source` says.
    pub(super) fn resampled(
        &self,
        width: i32,
        height: i32,
        source: impl Fn(IVec2) -> IVec2,
    ) -> Self {
        let blank = Self::new(width, height);
        Self { pixels: blank.places().map(|at| self.get(source(at))).collect(), ..blank }
    }

    pub(super) fn mirrored(&self) -> Self {
        self.resampled(self.size.x, self.size.y, |at| ivec2(self.size.x - 1 - at.x, at.y))
    }

    pub(super) fn upturned(&self) -> Self {
        self.resampled(self.size.x, self.size.y, |at| ivec2(at.x, self.size.y - 1 - at.y))
    }

    fn places(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        let x = if self.wraps { at.x.rem_euclid(self.size.x) } else { at.x };
        ((0..self.size.x).contains(&x) && (0..self.size.y).contains(&at.y))
            .then(|| (at.y * self.size.x + x) as usize)
    }

    fn get(&self, at: IVec2) -> Colour {
        self.index(at).map_or(Colour::CLEAR, |index| self.pixels[index])
    }

    fn put(&mut self, at: IVec2, colour: Colour) {
        if let Some(index) = self.index(at) {
            self.pixels[index] = colour;
        }
    }
}

/// A number from 0 to 1 that looks random and is always the same for the same two.
pub(super) fn scatter(a: i32, b: i32) -> f32 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b1)
        ^ (b as u32).wrapping_add(77).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}
