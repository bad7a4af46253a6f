//! The menus that show score tables, and the stored replays that go with them.
//! An assisted run was rewound, slowed or modded. A ghost is a best run's replay, to race against.

use coinop_runtime::ScoreOrder;
use coinop_scene::TextOptions;

use super::items::{back, go, open, selector, text_entry};
use crate::context::Context;
use crate::menu::{
    Destination, Layout, Menu, MenuCommand, MenuItem, Page, ScoreTable, Selector, TextTarget,
};
use crate::score_tables;
use crate::screens::AppScreen;
use crate::storage::{ReplaySlot, backend};

const INITIALS_LENGTH: usize = 3;

/// The table of the selected level, mode and players, with a caption that names them.
pub(super) fn current_table(context: &Context, highlighted: Option<u64>) -> ScoreTable {
    let parts = Vec::from_iter(table_options(context).map(|(label, _)| label));
    ScoreTable {
        caption: parts.join(" · "),
        rows: score_tables::current_rows(context),
        highlighted,
    }
}

/// Each option that has tables of its own, with its present value.
fn table_options(context: &Context) -> impl Iterator<Item = (String, Selector)> {
    let selection = &context.selection;
    let is_per_level =
        context.game().score_order == ScoreOrder::LowerIsBetter && selection.levels.count() > 1;
    let level =
        is_per_level.then(|| (selection.level_label(selection.choice.level), Selector::Level));
    let mode = selection.mode_label().map(|label| (label.into(), Selector::Mode));
    let players = selection.players_label().map(|label| (label, Selector::Players));
    [level, mode, players].into_iter().flatten()
}

pub(super) fn scores(context: &mut Context, screen: &AppScreen) -> Menu {
    let mut items = Vec::new();
    // Changing an option replaces the run that is behind the menu.
    if let AppScreen::Title(_) = screen {
        items.extend(table_options(context).map(|(label, option)| selector(label, option)));
    }
    let first_focus = items.len();
    for (label, slot) in [
        ("Watch the best run", ReplaySlot::Best(score_tables::current_name(context))),
        ("Watch the latest run", ReplaySlot::Latest),
        ("Watch the latest assisted run", ReplaySlot::LatestAssisted),
    ] {
        items.extend(watch_item(context, label, slot));
    }
    if context.selection.levels.export_solutions(&context.profile.menu_progress).is_some() {
        items.push(MenuItem::new("Export solutions", MenuCommand::ExportSolutions));
    }
    if !context.profile.unfinished_runs().is_empty() {
        items.push(open("Unfinished runs", Page::UnfinishedRuns));
    }
    if !score_tables::other_tables(context).is_empty() {
        items.push(open("Other versions and files", Page::OtherScoreTables));
    }
    let is_full = context.profile.has_pending_writes() || backend::background_error().is_some();
    if context.game().has_seeded_levels && is_full {
        items.push(MenuItem::new("Drop old ghosts to make room", MenuCommand::DeleteOldGhosts));
    }
    items.push(back());
    let scores = Some(current_table(context, None));
    Menu { scores, first_focus, ..Menu::new(Layout::SidePanel, "Replays", items) }
}

pub(super) fn other_tables(context: &Context) -> Menu {
    let items = score_tables::other_tables(context).into_iter().map(|table| {
        open(&table.label, Page::ScoreTable(table.name)).with_value(format!("Score {}", table.best))
    });
    Menu::new(Layout::Wide, "Other versions and files", items.chain([back()]))
}

pub(super) fn table(context: &mut Context, name: &str) -> Menu {
    let best = watch_item(context, "Watch the best run", ReplaySlot::Best(name.to_owned()));
    let table = score_tables::other_tables(context).into_iter().find(|table| table.name == name);
    Menu {
        scores: Some(ScoreTable {
            caption: table.map(|table| table.label).unwrap_or_default(),
            rows: score_tables::rows(context, name),
            highlighted: None,
        }),
        ..Menu::new(Layout::SidePanel, "Replays", best.into_iter().chain([back()]))
    }
}

pub(super) fn initials(context: &Context, run_id: Option<u64>) -> Menu {
    let initials = score_tables::row_of_run(context, run_id).unwrap_or_default().initials;
    let filter = |letter: char| letter.is_ascii_alphanumeric().then(|| letter.to_ascii_uppercase());
    let options = TextOptions { max_chars: INITIALS_LENGTH, filter };
    let items = text_entry(TextTarget::Initials, options, &initials, MenuCommand::Back);
    Menu {
        body_text: "Up to three letters or digits".into(),
        scores: Some(current_table(context, run_id)),
        ..Menu::new(Layout::SidePanel, "Your initials", items)
    }
}

/// An item that plays the replay in a slot, if there is one.
fn watch_item(context: &mut Context, label: &str, slot: ReplaySlot) -> Option<MenuItem> {
    context.profile.replay(&slot).map(|_| go(label, Destination::Watch(slot)))
}
