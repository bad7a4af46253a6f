//! The debug overlay, which F3 opens: a graph of frame times, the colliders, and the game's state.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_scene::backend::{WheelSteps, game_scene_mut};
use coinop_scene::{Anchor, Canvas, Scene};
use glam::{Vec2, vec2};

use super::state_tree::{self, Line};
use crate::screens::Session;

const LAYER: i8 = 105;
const PANEL: Rect = Rect::new(10.0, 10.0, 320.0, 640.0);
const GRAPH: Rect = Rect::new(20.0, 92.0, 300.0, 70.0);
const GRAPH_FRAMES: usize = 100;
const TREE_TOP: f32 = 196.0;
const LINE_HEIGHT: f32 = 20.0;
const VISIBLE_LINES: usize = 22;
const GRAPH_SERIES: [(&str, Colour); 3] = [
    ("Rules", Colour::hex(0xffd23f)),
    ("View", Colour::hex(0x5fd3a0)),
    ("Render", Colour::hex(0x6fa8ff)),
];

#[derive(Default)]
pub(crate) struct DebugOverlay {
    pub(crate) is_open: bool,
    pub(crate) simulation_time: Duration,
    pub(crate) view_time: Duration,
    pub(crate) render_time: Duration,
    /// The simulation, view and render times of each recent frame.
    history_ms: VecDeque<[f32; 3]>,
    expanded_paths: BTreeSet<String>,
    lines: Vec<Line>,
    first_line: usize,
    wheel: WheelSteps,
}

impl DebugOverlay {
    pub(crate) fn toggle(&mut self, session: &mut Session) {
        self.is_open = !self.is_open;
        session.is_frozen = false;
    }

    /// Expands or collapses the line under the pointer. Returns whether the click hit the overlay.
    pub(crate) fn click(&mut self, pointer: Option<Vec2>) -> bool {
        let pointer = pointer.filter(|&pointer| self.is_open && PANEL.contains(pointer));
        let Some(Vec2 { y, .. }) = pointer else { return false };
        let row = ((y - TREE_TOP) / LINE_HEIGHT) as usize;
        let line = self.lines.get(self.first_line + row).filter(|_| y >= TREE_TOP);
        if let Some(path) = line.and_then(|line| line.path.clone())
            && !self.expanded_paths.remove(&path)
        {
            self.expanded_paths.insert(path);
        }
        true
    }

    pub(crate) fn draw(&mut self, session: &Session, scene: &mut Scene) {
        if !self.is_open {
            return;
        }
        let times = [self.simulation_time, self.view_time, self.render_time];
        self.history_ms.push_back(times.map(|time| time.as_secs_f32() * 1000.0));
        self.history_ms.drain(..self.history_ms.len().saturating_sub(GRAPH_FRAMES));
        self.lines = state_tree::lines(&session.run.state_json(), "", 0, &self.expanded_paths);
        let devices = session.frame.devices;
        let is_hovered = devices
            .pointer
            .is_some_and(|pointer| PANEL.contains(session.viewport.to_window(pointer)));
        let scroll = self.wheel.add(if is_hovered { -3.0 * devices.wheel } else { 0.0 });
        let max_first_line = self.lines.len().saturating_sub(VISIBLE_LINES);
        self.first_line = self.first_line.saturating_add_signed(scroll).min(max_first_line);

        let game_scene = game_scene_mut(scene);
        game_scene.canvas.layer(i8::MAX);
        game_scene.hud.layer(LAYER - 1);
        session.run.draw_colliders(&session.frame, game_scene);
        let hud = scene.hud.layer(LAYER);
        hud.rect(PANEL, Colour::hex(0x10121f).faded(0.86)).rounding(10.0);
        let tick = session.run.status().ticks;
        let draw_calls = session.frame.last_frame.draw_calls;
        let status = format_args!("Tick {tick} · {draw_calls} draw calls");
        hud.text(status, vec2(GRAPH.min.x, 30.0)).anchor(Anchor::LEFT).size(19.0).bold(true);
        let f5_action = if session.is_frozen { "Resume" } else { "Pause" };
        let help = hud.text(format_args!("F5: {f5_action} · F6: Step"), vec2(GRAPH.min.x, 178.0));
        help.anchor(Anchor::LEFT).size(16.0).colour(GRAPH_SERIES[0].1);
        self.draw_graph(hud);
        for (row, line) in self.lines.iter().skip(self.first_line).take(VISIBLE_LINES).enumerate() {
            let x = GRAPH.min.x + line.depth as f32 * 12.0;
            let label = hud.text(&line.text, vec2(x, TREE_TOP + row as f32 * LINE_HEIGHT));
            label.anchor(Anchor::TOP_LEFT).size(16.0).fit(GRAPH.max.x - x).verbatim(true);
        }
    }

    fn draw_graph(&self, hud: &mut Canvas) {
        let tick_ms = 1000.0 / 60.0;
        let max_ms =
            self.history_ms.iter().map(|times| times.iter().sum()).fold(tick_ms * 1.2, f32::max);
        let height_per_ms = GRAPH.size().y / max_ms;
        let width = GRAPH.size().x / GRAPH_FRAMES as f32;
        for (column, times) in self.history_ms.iter().enumerate() {
            let mut top = GRAPH.max.y;
            for (milliseconds, (_, colour)) in times.iter().zip(GRAPH_SERIES) {
                let height = milliseconds * height_per_ms;
                top -= height;
                let left = GRAPH.min.x + column as f32 * width;
                hud.rect(Rect::new(left, top, width, height), colour);
            }
        }
        // A line marks the length of one tick, which is a frame's budget.
        let y = GRAPH.max.y - tick_ms * height_per_ms;
        hud.line(vec2(GRAPH.min.x, y), vec2(GRAPH.max.x, y), 1.0, Colour::WHITE);
        for (series, (name, colour)) in GRAPH_SERIES.into_iter().enumerate() {
            let total: f32 = self.history_ms.iter().map(|times| times[series]).sum();
            let mean = total / self.history_ms.len() as f32;
            let position = vec2(GRAPH.min.x + series as f32 * 104.0, 46.0);
            let label = hud.text(format_args!("{name}\n{mean:.2} ms"), position);
            label.anchor(Anchor::TOP_LEFT).size(16.0).colour(colour);
        }
    }
}
