//! What the editor tells a designer about whether a level can be finished.

use std::fmt::Display;

use coinop_core::math::Vec2;

/// A search that can be resumed. Each call does up to about a millisecond of work, and the last
/// returns the verdict.
pub type Checker = Box<dyn FnMut() -> Option<Verdict>>;

/// Whether a level can be finished, with the reason.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// How certain it is.
    pub kind: VerdictKind,
    /// One line for the designer.
    pub text: String,
    /// The places that the line is about, in the view's units.
    pub marks: Vec<Vec2>,
}

/// How certain a verdict is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictKind {
    /// A way to finish was found.
    Solvable,
    /// No way was found, but there may be one.
    Unknown,
    /// The level has a certain fault.
    Faulty,
}

impl Verdict {
    /// A verdict with no marks.
    pub fn new(kind: VerdictKind, text: impl Display) -> Self {
        Self { kind, text: text.to_string(), marks: Vec::new() }
    }

    /// A checker that reports a certain fault at once, and marks these places.
    pub fn fault(text: impl Display, marks: impl IntoIterator<Item = Vec2>) -> Checker {
        let verdict = Self { marks: Vec::from_iter(marks), ..Self::new(VerdictKind::Faulty, text) };
        Box::new(move || Some(verdict.clone()))
    }
}
