//! The timeline: a bar with a marker at each object's start time, which can be dragged.

use coinop_assets::Colour;
use coinop_core::TICKS_PER_SECOND;
use coinop_core::math::Rect;
use coinop_runtime::Theme;
use coinop_scene::{Anchor, Scene, ease};
use glam::{Vec2, vec2};

use super::Editor;
use super::model::Selection;
use crate::screens::MinutesSeconds;

const LAYER: i8 = 103;
const MIN_LENGTH_SECONDS: f32 = 30.0;
const MAX_LENGTH_SECONDS: f32 = 3600.0;
/// The bar goes on for at least this long after the last object, and grows in steps of this length.
const SPARE_SECONDS: f32 = 10.0;
pub(super) const SNAP_SECONDS: f32 = 0.25;
const LABEL_SECONDS: f32 = 5.0;
/// A timeline that does not fit at this many HUD units a second scrolls.
const MIN_UNITS_PER_SECOND: f32 = 20.0;
/// It scrolls when its position is within this fraction of either end of the bar.
const END_FRACTION: f32 = 0.15;
const SCROLL_HALF_LIFE_SECONDS: f32 = 0.06;
const MARKER_SIZE: f32 = 22.0;
const LANES: usize = 2;
const INSET: f32 = 24.0;
/// A marker has to be dragged this far before it moves, so that a click only selects it.
const DRAG_DISTANCE: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) enum TimelineDrag {
    Position,
    /// An object's index, its time at the press, and the pointer's x at the press.
    Marker(usize, f32, f32),
}

impl Editor {
    /// The length does not follow a drag, which would move the bar under the pointer.
    pub(super) fn timeline_length(&self) -> f32 {
        let objects = self.model.history.committed().objects.iter();
        let last = objects.filter_map(|object| self.model.time_of(object)).fold(0.0, f32::max);
        (((last / SPARE_SECONDS).ceil() + 1.0) * SPARE_SECONDS)
            .clamp(MIN_LENGTH_SECONDS, MAX_LENGTH_SECONDS)
    }

    pub(super) fn press_timeline(&mut self, position: Vec2) -> TimelineDrag {
        let reach = (MARKER_SIZE * 0.6).max(self.camera.screen.min_target_size() / 2.0);
        let near = self.markers().into_iter().filter(|(_, at)| at.distance(position) < reach);
        let Some((index, _)) = near.min_by_key(|(_, at)| at.distance(position).to_bits()) else {
            self.drag_timeline(TimelineDrag::Position, position);
            return TimelineDrag::Position;
        };
        self.model.selection = Some(Selection::Object(index));
        self.shows_level_inspector = false;
        self.model.seconds = self.model.time_of(&self.model.level().objects[index]).unwrap_or(0.0);
        TimelineDrag::Marker(index, self.model.seconds, position.x)
    }

    /// Scrolls a long timeline, so that its position stays clear of the bar's ends.
    pub(super) fn scroll_timeline(&mut self, dt: f32) {
        let shown = self.shown_seconds();
        let seconds = self.model.seconds;
        let goal = self
            .timeline_start
            .clamp(seconds - shown * (1.0 - END_FRACTION), seconds - shown * END_FRACTION);
        let goal = goal.clamp(0.0, self.timeline_length() - shown);
        self.timeline_start = ease::follow(self.timeline_start, goal, SCROLL_HALF_LIFE_SECONDS, dt);
    }

    pub(super) fn set_timeline_position(&mut self, seconds: f32) {
        self.model.seconds = self.snapped(seconds);
    }

    pub(super) fn drag_timeline(&mut self, drag: TimelineDrag, position: Vec2) {
        let seconds_from = |x: f32| (position.x - x) / self.track().size().x * self.shown_seconds();
        match drag {
            TimelineDrag::Position => self.set_timeline_position(seconds_from(self.x_of(0.0))),
            TimelineDrag::Marker(index, seconds, x) => {
                let has_moved = (position.x - x).abs() > DRAG_DISTANCE;
                self.model.drag_time(
                    index,
                    if has_moved { self.snapped(seconds + seconds_from(x)) } else { seconds },
                );
            }
        }
    }

    fn snapped(&self, seconds: f32) -> f32 {
        ((seconds / SNAP_SECONDS).round() * SNAP_SECONDS).clamp(0.0, self.timeline_length())
    }

    fn shown_seconds(&self) -> f32 {
        self.timeline_length().min(self.track().size().x / MIN_UNITS_PER_SECOND)
    }

    fn x_of(&self, seconds: f32) -> f32 {
        let track = self.track();
        track.min.x + track.size().x * (seconds - self.timeline_start) / self.shown_seconds()
    }

    fn is_on_bar(&self, x: f32) -> bool {
        (self.track().min.x - INSET / 2.0..self.track().max.x + INSET / 2.0).contains(&x)
    }

    fn track(&self) -> Rect {
        let Rect { min, max } = self.layout.timeline;
        Rect { min: min + Vec2::X * INSET, max: max - Vec2::X * INSET }
    }

    /// Each object's index and its marker's centre. A marker that would cover the last goes in another lane.
    fn markers(&self) -> Vec<(usize, Vec2)> {
        let track = self.track();
        let size = MARKER_SIZE;
        let times =
            self.model.level().objects.iter().filter_map(|object| self.model.time_of(object));
        let mut xs = Vec::from_iter(times.map(|time| self.x_of(time)).enumerate());
        xs.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut lane_ends = [f32::MIN; LANES];
        let place = |(index, x): (usize, f32)| {
            let oldest =
                (0..LANES).min_by(|&a, &b| lane_ends[a].total_cmp(&lane_ends[b])).unwrap_or(0);
            let lane = lane_ends.iter().position(|&end| x - end > size).unwrap_or(oldest);
            lane_ends[lane] = x;
            (index, vec2(x, track.max.y - size * (1.6 - lane as f32)))
        };
        xs.into_iter().map(place).filter(|(_, centre)| self.is_on_bar(centre.x)).collect()
    }
}

pub(super) fn draw(editor: &Editor, theme: Theme, scene: &mut Scene) {
    let model = &editor.model;
    if model.palette.timeline.is_none() {
        return;
    }
    let hud = scene.hud.layer(LAYER);
    let track = editor.track();
    hud.rect(editor.layout.timeline, theme.panel.mix(Colour::WHITE, 0.07));
    let labelled = (0..=(editor.timeline_length() / LABEL_SECONDS) as u32)
        .map(|step| step as f32 * LABEL_SECONDS);
    for seconds in labelled.filter(|&seconds| editor.is_on_bar(editor.x_of(seconds))) {
        let top = vec2(editor.x_of(seconds), track.min.y + 2.0);
        hud.line(
            top + Vec2::Y * 17.0,
            top.with_y(track.max.y - 3.0),
            1.0,
            Colour::WHITE.faded(0.2),
        );
        let time = MinutesSeconds(seconds as u32 * TICKS_PER_SECOND);
        hud.text(time, top).anchor(Anchor::TOP).size(14.0).opacity(0.7);
    }
    let top = vec2(editor.x_of(model.seconds).clamp(track.min.x, track.max.x), track.min.y);
    hud.line(top, top.with_y(track.max.y), 3.0, theme.accent);
    let tag = Rect::centred(top + Vec2::Y * 9.0, vec2(52.0, 19.0));
    hud.rect(tag, theme.accent).rounding(6.0);
    hud.text(format_args!("{:.2}", model.seconds), tag.centre())
        .size(15.0)
        .bold(true)
        .colour(theme.panel);
    for (index, centre) in editor.markers() {
        let area = Rect::centred(centre, Vec2::splat(MARKER_SIZE));
        let is_selected = model.selected_object() == Some(index);
        hud.rect(area, Colour::WHITE.faded(if model.is_shown(index) { 0.6 } else { 0.25 }))
            .rounding(6.0);
        if is_selected {
            hud.rect(area.grown(2.5), theme.accent).rounding(8.0).stroke(3.0);
        }
        if let Some(brush) = model.palette.object_brush(&model.level().objects[index].kind) {
            (brush.icon)(hud, area);
        }
    }
}
