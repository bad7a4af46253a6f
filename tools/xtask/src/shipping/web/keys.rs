//! WebDriver's codes for keys.

pub(super) const UP: char = '\u{e013}';
pub(super) const RIGHT: char = '\u{e014}';
pub(super) const DOWN: char = '\u{e015}';
pub(super) const ENTER: char = '\u{e006}';
