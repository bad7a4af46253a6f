//! Shaping and line breaking, with the results remembered.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;

use cosmic_text::{
    Attrs, Buffer, CacheKey, CacheKeyFlags, Family, FontSystem, Metrics, Shaping, SwashCache,
    fontdb,
};
use glam::{Vec2, vec2};

use super::{Font, GlyphBitmap};
use crate::{Handle, printable};

/// Text is shaped once at this size and scaled, so an animated size costs nothing.
const SHAPING_SIZE: f32 = 64.0;
const LINE_HEIGHT: f32 = 1.25;
/// More than fits on any screen. The rest of an enormous title is not shaped.
const MAX_CHARACTERS: usize = 4096;
const MAX_REMEMBERED: usize = 2048;

/// Which side of a paragraph its lines keep to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextAlign {
    /// The left.
    #[default]
    Left,
    /// The middle.
    Centre,
    /// The right.
    Right,
}

/// What to lay out. Lengths are in ems: multiples of the text's size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paragraph<'a> {
    /// Plain text. Only `\n` has a meaning.
    pub text: &'a str,
    /// The font to try first, if not the built-in one.
    pub font: Option<&'a Font>,
    /// The width at which lines break.
    pub wrap: Option<f32>,
    /// How lines of different lengths line up.
    pub align: TextAlign,
    /// From one baseline to the next, if not 1.25.
    pub line_height: Option<f32>,
}

/// A shaped paragraph, in ems from its top left.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Layout {
    /// What to draw.
    pub glyphs: Vec<Glyph>,
    /// The box around all lines.
    pub size: Vec2,
    /// How many characters no font could draw.
    pub missing: usize,
}

/// One placed glyph.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// Which shape.
    pub id: GlyphId,
    /// Its origin on the baseline.
    pub position: Vec2,
}

/// Names one shape in one font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphId {
    font: fontdb::ID,
    weight: fontdb::Weight,
    index: u16,
}

/// Lays out text in any script. Clones share their fonts and what they remember.
///
/// System fonts are slow to list, so they are read only once some text needs them.
#[derive(Clone, Default)]
pub struct Typesetter {
    workshop: Rc<RefCell<Option<Workshop>>>,
    /// By the index of their handles, for measuring where there is no cache to ask.
    loaded: Rc<RefCell<HashMap<usize, Font>>>,
}

impl Typesetter {
    /// Shapes a paragraph, or finds it already shaped.
    pub fn lay_out(&self, paragraph: Paragraph<'_>) -> Rc<Layout> {
        self.workshop.borrow_mut().get_or_insert_with(Workshop::new).lay_out(paragraph)
    }

    /// The font behind a handle from this typesetter's cache.
    pub fn font(&self, handle: Handle<Font>) -> Option<Font> {
        self.loaded.borrow().get(&handle.index()).cloned()
    }

    /// Hears of every asset that the cache stores, and keeps the fonts.
    pub(crate) fn note(&self, index: usize, asset: &dyn Any) {
        if let Some(font) = asset.downcast_ref::<Font>() {
            self.loaded.borrow_mut().insert(index, font.clone());
        }
    }

    /// Whether any text so far has needed more than the built-in and loaded fonts.
    pub fn has_needed_system_fonts(&self) -> bool {
        self.workshop.borrow().as_ref().is_some_and(|workshop| workshop.has_system_fonts)
    }

    /// Draws a glyph `size` pixels to the em, thickened by `spread` pixels and moved right by
    /// `shift`, a fraction of a pixel. A space gives `None`.
    pub fn rasterise(
        &self,
        glyph: GlyphId,
        size: f32,
        spread: f32,
        shift: f32,
    ) -> Option<GlyphBitmap> {
        let mut workshop = self.workshop.borrow_mut();
        let Workshop { fonts, rasteriser, .. } = workshop.get_or_insert_with(Workshop::new);
        let flags = CacheKeyFlags::DISABLE_HINTING;
        let (key, ..) =
            CacheKey::new(glyph.font, glyph.index, size, (shift, 0.0), glyph.weight, flags);
        GlyphBitmap::new(rasteriser.get_image_uncached(fonts, key)?, spread)
    }
}

struct Workshop {
    fonts: FontSystem,
    rasteriser: SwashCache,
    built_in: Font,
    added: Vec<Font>,
    has_system_fonts: bool,
    hasher: RandomState,
    remembered: HashMap<u64, Rc<Layout>>,
}

impl Workshop {
    fn new() -> Self {
        let built_in = Font::built_in();
        let mut database = fontdb::Database::new();
        database.push_face_info((*built_in.face).clone());
        Self {
            // The locale only chooses between regional forms of Chinese characters.
            fonts: FontSystem::new_with_locale_and_db("zh-CN".into(), database),
            rasteriser: SwashCache::new(),
            built_in,
            added: Vec::new(),
            has_system_fonts: false,
            hasher: RandomState::new(),
            remembered: HashMap::new(),
        }
    }

    fn lay_out(&mut self, paragraph: Paragraph<'_>) -> Rc<Layout> {
        let Paragraph { text, font, wrap, align, line_height } = paragraph;
        let font_identity = font.map(|font| Arc::as_ptr(&font.face));
        let lengths = [wrap, line_height].map(|ems| ems.map(f32::to_bits));
        let key = self.hasher.hash_one((text, font_identity, lengths, align));
        if let Some(layout) = self.remembered.get(&key) {
            return layout.clone();
        }
        if let Some(font) = font {
            self.add(font);
        }
        let mut layout = self.shape(paragraph);
        if layout.missing > 0 && !self.has_system_fonts {
            self.has_system_fonts = true;
            self.change_fonts(fontdb::Database::load_system_fonts);
            layout = self.shape(paragraph);
        }
        if self.remembered.len() >= MAX_REMEMBERED {
            self.remembered.clear();
        }
        self.remembered.entry(key).or_insert(Rc::new(layout)).clone()
    }

    fn add(&mut self, font: &Font) {
        if !self.added.iter().any(|added| Arc::ptr_eq(&added.face, &font.face)) {
            self.added.push(font.clone());
            self.change_fonts(|database| {
                database.push_face_info((*font.face).clone());
            });
        }
    }

    /// A font system indexes its fonts when it is made, so it is made again.
    fn change_fonts(&mut self, change: impl FnOnce(&mut fontdb::Database)) {
        let mut database = self.fonts.db().clone();
        change(&mut database);
        self.fonts = FontSystem::new_with_locale_and_db(self.fonts.locale().into(), database);
    }

    fn shape(&mut self, paragraph: Paragraph<'_>) -> Layout {
        let font = paragraph.font.unwrap_or(&self.built_in);
        let attributes = Attrs::new()
            .family(Family::Name(font.family()))
            .weight(font.face.weight)
            .style(font.face.style)
            .stretch(font.face.stretch);
        let text: String = paragraph.text.chars().take(MAX_CHARACTERS).collect();
        let text = text.split('\n').map(printable).collect::<Vec<_>>().join("\n");

        let line_height = paragraph.line_height.filter(|ems| ems.is_normal() && *ems > 0.0);
        let metrics = Metrics::relative(SHAPING_SIZE, line_height.unwrap_or(LINE_HEIGHT));
        let mut buffer = Buffer::new_empty(metrics);
        buffer.set_size(paragraph.wrap.map(|ems| ems * SHAPING_SIZE), None);
        buffer.set_text(&text, &attributes, Shaping::Advanced, Some(cosmic_text::Align::Left));
        buffer.shape_until_scroll(&mut self.fonts, false);

        let width = buffer.layout_runs().map(|line| line.line_w).fold(0.0, f32::max);
        let mut layout = Layout::default();
        for line in buffer.layout_runs() {
            let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let indent = match paragraph.align {
                TextAlign::Left => 0.0,
                TextAlign::Centre => (width - line.line_w) / 2.0,
                TextAlign::Right => width - line.line_w,
            };
            for glyph in line.glyphs {
                let origin = vec2(glyph.x - left + indent, line.line_y + glyph.y) / SHAPING_SIZE;
                layout.missing += usize::from(glyph.glyph_id == 0);
                layout.glyphs.push(Glyph {
                    id: GlyphId {
                        font: glyph.font_id,
                        weight: glyph.font_weight,
                        index: glyph.glyph_id,
                    },
                    position: origin + vec2(glyph.x_offset, -glyph.y_offset),
                });
            }
            layout.size = vec2(width, line.line_top + line.line_height) / SHAPING_SIZE;
        }
        layout
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Asset, File};

    fn plain(text: &str) -> Paragraph<'_> {
        Paragraph { text, ..Paragraph::default() }
    }

    #[test]
    fn english_accents_and_common_chinese_need_no_system_font() {
        let mut workshop = Workshop::new();
        let layout = workshop.lay_out(plain("François × 12 … 推箱子，暂停！"));
        assert_eq!((layout.missing, workshop.has_system_fonts), (0, false));
    }

    #[test]
    fn a_missing_glyph_brings_in_the_system_fonts() {
        let mut workshop = Workshop::new();
        workshop.lay_out(plain("مرحبا"));
        assert!(workshop.has_system_fonts);
    }

    #[test]
    fn markup_and_control_characters_are_drawn_as_plain_text() {
        let typesetter = Typesetter::default();
        let ids = |text| -> Vec<GlyphId> {
            typesetter.lay_out(plain(text)).glyphs.iter().map(|glyph| glyph.id).collect()
        };
        assert_eq!(ids("<b>\x1b\u{202e}x").len(), 6);
        assert_eq!(ids("<b>\x1b\u{202e}x"), ids("<b>??x"));
    }

    #[test]
    fn lines_wrap_and_centre() {
        let paragraph =
            Paragraph { wrap: Some(5.0), align: TextAlign::Centre, ..plain("warehouse I\nI") };
        let layout = Typesetter::default().lay_out(paragraph);
        assert!(layout.size.x <= 5.0 && layout.size.y >= 2.0 * LINE_HEIGHT);
        let last = layout.glyphs.last().unwrap().position.x;
        assert!((last - layout.size.x / 2.0).abs() < 0.25, "{last} in {}", layout.size);
    }

    #[test]
    fn a_loaded_font_is_used_and_a_cut_one_is_refused() {
        let bytes = include_bytes!("../../fonts/CoinopSans.ttf");
        let font = Font::decode(&File::from_bytes("a.ttf", &bytes[..])).unwrap();
        let typesetter = Typesetter::default();
        let layout = typesetter.lay_out(Paragraph { font: Some(&font), ..plain("A") });
        let size = |spread| {
            typesetter.rasterise(layout.glyphs[0].id, 40.0, spread, 0.0).unwrap().image.size()
        };
        assert_eq!(size(3.0), size(0.0) + 6);
        assert!(Font::decode(&File::from_bytes("a.ttf", &bytes[..500])).is_err());
    }
}
