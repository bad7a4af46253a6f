//! Places objects, finds the ones under the cursor, and keeps their times on a timeline.

use coinop_runtime::editing::{Brush, BrushKind, Draft, Object};
use glam::Vec2;

use super::{Model, Selection};

/// On a timeline, an object can be edited from its start until this long after it.
const SHOWN_SECONDS: f32 = 4.0;
/// Times this close count as equal, because files round them.
const TIME_TOLERANCE_SECONDS: f32 = 0.05;
/// A playtest from the timeline gives the player this long before the first object.
const LEAD_IN_SECONDS: f32 = 1.0;
/// A part of a path gets an insert handle if it is this many times as long as a handle's reach.
const MIN_INSERT_SPAN: f32 = 4.0;

/// The part of an object that is under the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Handle {
    Point(usize),
    /// It adds a point with this index, at this position.
    Insert(usize, Vec2),
    Body,
}

/// Adds an object, unless the level is full.
pub(super) fn place(level: &mut Draft, brush: &Brush, position: Vec2) {
    let BrushKind::Object(kind) = brush.kind else { return };
    level.objects.retain(|other| !(brush.is_unique && other.kind == kind));
    let mut object = Object::new(kind, position);
    object.points.extend(brush.path.iter().map(|&offset| position + offset));
    if level.objects.len() < Draft::MAX_OBJECTS {
        level.objects.push(object);
    }
}

/// Writes a time as files have it, to a hundredth of a second.
pub(super) fn set_time(object: &mut Object, key: &str, seconds: f32) {
    object.properties.set(key, (seconds.max(0.0) * 100.0).round() / 100.0);
}

impl Model {
    pub(crate) fn selected_object(&self) -> Option<usize> {
        if let Some(Selection::Object(index)) = self.selection { Some(index) } else { None }
    }

    pub(crate) fn time_of(&self, object: &Object) -> Option<f32> {
        Some(object.properties.number(self.palette.timeline?).unwrap_or(0.0))
    }

    /// Whether an object can be edited at the timeline's position.
    pub(crate) fn is_shown(&self, index: usize) -> bool {
        let is_current =
            |time| (-TIME_TOLERANCE_SECONDS..SHOWN_SECONDS).contains(&(self.seconds - time));
        self.selected_object() == Some(index)
            || self.time_of(&self.level().objects[index]).is_none_or(is_current)
    }

    /// Moves an object along the timeline, as part of a drag.
    pub(crate) fn drag_time(&mut self, index: usize, seconds: f32) {
        if let Some(key) = self.palette.timeline {
            set_time(&mut self.history.level_mut().objects[index], key, seconds);
            self.seconds = seconds;
        }
    }

    /// Selects the object that starts next after the selected one or the timeline's position, or before it.
    pub(crate) fn select_neighbour_in_time(&mut self, is_forwards: bool) {
        let objects = &self.level().objects;
        let order = |index: usize| (self.time_of(&objects[index]).unwrap_or(0.0), index + 1);
        let current = self.selected_object().map_or((self.seconds, 0), order);
        let mut all = Vec::from_iter((0..objects.len()).map(order));
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let found = match is_forwards {
            true => all.into_iter().find(|&other| other > current),
            false => all.into_iter().rfind(|&other| other < current),
        };
        if let Some((seconds, number)) = found {
            self.cancel_drag();
            self.selection = Some(Selection::Object(number - 1));
            self.seconds = seconds;
        }
    }

    pub(super) fn skip_to_timeline_position(&self, level: &mut Draft) {
        let Some(key) = self.palette.timeline else { return };
        let skipped = (self.seconds - LEAD_IN_SECONDS).max(0.0);
        level.objects.retain_mut(|object| {
            let time = object.properties.number(key).unwrap_or(0.0) - skipped;
            if skipped > 0.0 {
                set_time(object, key, time);
            }
            time >= 0.0
        });
    }

    pub(super) fn has_free_path(&self, object: &Object) -> bool {
        self.palette.object_brush(&object.kind).is_some_and(Brush::has_free_path)
    }

    /// Where points can be added to the selected object: in the middle of each part, and past its end.
    pub(crate) fn insert_handles(&self, reach: f32) -> Vec<(usize, Vec2)> {
        let Some(object) = self.selected_object().map(|index| &self.level().objects[index]) else {
            return Vec::new();
        };
        let points = &object.points;
        let brush = self.palette.object_brush(&object.kind);
        if !brush.is_some_and(|brush| brush.has_free_path() && points.len() < brush.max_points) {
            return Vec::new();
        }
        let parts = (1..points.len()).map(|end| (end, points[end - 1], points[end]));
        let long_parts = parts.filter(|&(_, from, to)| from.distance(to) > MIN_INSERT_SPAN * reach);
        let last = points[points.len() - 1];
        let heading = (last - points[points.len().saturating_sub(2)]).normalize_or(Vec2::Y);
        let handles = long_parts.map(|(end, from, to)| (end, from.midpoint(to)));
        let handles =
            handles.chain([(points.len(), last + heading * MIN_INSERT_SPAN / 1.5 * reach)]);
        let snap = |position| self.palette.centre_of(self.palette.tile_at(position));
        handles.map(|(index, position)| (index, snap(position))).collect()
    }

    /// The object within `reach` of the cursor. A point wins over a line, and then the selected
    /// object wins over the others.
    pub(super) fn handle_at_cursor(&self, reach: f32) -> Option<(usize, Handle)> {
        let cursor = self.cursor_position();
        let selected = self.selected_object();
        let mut candidates = Vec::new();
        for (index, object) in self.level().objects.iter().enumerate().rev() {
            if self.is_shown(index) {
                let points = object.points.iter().enumerate();
                candidates.extend(points.map(|(point, &at)| (index, Handle::Point(point), at)));
                let parts = object.points.windows(2).filter(|_| self.has_free_path(object));
                candidates
                    .extend(parts.map(|ends| (index, Handle::Body, nearest_on_line(ends, cursor))));
            }
        }
        for (point, at) in self.insert_handles(reach) {
            candidates.extend(selected.map(|index| (index, Handle::Insert(point, at), at)));
        }
        let in_reach =
            candidates.into_iter().filter(|(.., at)| (*at - cursor).abs().max_element() <= reach);
        let best = in_reach.min_by_key(|&(index, handle, at)| {
            (handle == Handle::Body, selected != Some(index), at.distance(cursor).to_bits())
        });
        best.map(|(index, handle, _)| (index, handle))
    }
}

fn nearest_on_line(ends: &[Vec2], point: Vec2) -> Vec2 {
    let along = ends[1] - ends[0];
    let fraction = (point - ends[0]).dot(along) / along.length_squared().max(f32::EPSILON);
    ends[0] + along * fraction.clamp(0.0, 1.0)
}
