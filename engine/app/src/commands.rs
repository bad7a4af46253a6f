//! Carries out menu commands, and handles pasted text and uploaded files.
//! A ghost is the stored replay of a best run, which the player races against.

use coinop_assets::{Error, File, FileSet, Result};
use coinop_net::Invitation;
use coinop_runtime::{GameDef, Link};
use coinop_scene::Notice;

use crate::editor::playtest;
use crate::menu::{MenuCommand, Selector, TextTarget};
use crate::navigator::Navigator;
use crate::requests::{IS_BROWSER, PlatformRequest};
use crate::screens::AppScreen;
use crate::settings::Setting;
use crate::storage::file_name;
use crate::{last_choice, score_tables};

pub(crate) fn execute(nav: &mut Navigator, command: MenuCommand) -> Result<()> {
    let context = &mut nav.context;
    let GameDef { name, id, .. } = *context.game();
    match command {
        MenuCommand::Go(destination) => nav.transition.start(destination),
        MenuCommand::Open(page) | MenuCommand::OpenOrCycle(page, _) => nav.push_page(page),
        MenuCommand::Back => nav.pop_page(),
        MenuCommand::Cycle(selector, step) => cycle(nav, selector, step)?,
        MenuCommand::Paste => context.requests.push(PlatformRequest::PasteFromMenu),
        MenuCommand::Rewind => {
            nav.pop_page();
            if let AppScreen::Play(play) = &mut nav.screen {
                play.rewind_a_little();
            }
        }
        MenuCommand::PickFiles => context.requests.push(PlatformRequest::PickFiles),
        MenuCommand::PickFolder => context.requests.push(PlatformRequest::PickFolder),
        MenuCommand::ExportSolutions => {
            let progress = &context.profile.menu_progress;
            if let Some((name, bytes)) = context.selection.levels.export_solutions(progress) {
                context.export("exports", &file_name::portable(&name), Ok(bytes));
            }
        }
        MenuCommand::SaveReplay => {
            let replay = match &mut nav.screen {
                AppScreen::Replay(viewer) => viewer.full_replay(),
                screen => screen.session().run.replay(),
            };
            let bytes = replay.to_bytes().map_err(Error::new);
            context.export("exports", &format!("{name}.replay"), bytes);
        }
        MenuCommand::DeleteRun(file) => {
            context.profile.delete_run(file);
            nav.pop_page();
        }
        MenuCommand::CopySaves => {
            context.profile.copy_saves_from_other_copy();
            nav.refresh_title()?;
        }
        MenuCommand::DeleteOldGhosts => {
            context.profile.delete_old_ghosts();
            nav.refresh_menu();
        }
        MenuCommand::ResetControls => {
            context.settings.reset_buttons(&mut context.profile.data_dir, id);
            context.apply_settings();
            nav.refresh_menu();
        }
        MenuCommand::NotifyView(label) => {
            nav.pop_page();
            nav.screen.session_mut().notify(Notice::Chosen(label));
        }
        MenuCommand::TakeOver => {
            nav.pop_page();
            nav.screen.take_over_replay(&mut nav.context.controls);
        }
        MenuCommand::SetText(target, text) => {
            match target {
                TextTarget::Online(field) => nav.set_online_text(field, text)?,
                TextTarget::Initials => {
                    score_tables::set_initials(context, nav.screen.run_id(), text)
                }
                TextTarget::LevelTitle => nav.rename_my_level(&text)?,
                TextTarget::EditorValue => {
                    if let AppScreen::Editor(editor) = &mut nav.screen {
                        editor.set_typed_text(text, context);
                    }
                }
            }
            nav.refresh_menu();
        }
        MenuCommand::Playtest { is_from_cursor } => playtest::start(nav, is_from_cursor)?,
        MenuCommand::EndPlaytest => playtest::end(nav),
        MenuCommand::SaveLevelFile => {
            if let AppScreen::Editor(editor) = &mut nav.screen {
                editor.save_file(context)?;
            }
        }
        MenuCommand::CopyLink(id) => nav.copy_link(id)?,
        MenuCommand::ReorderMyLevel(id, step) => {
            context.profile.data_dir.reorder_my_level(context.selection.game(), &id, step);
            nav.refresh_menu();
        }
        MenuCommand::DeleteMyLevel(id) => {
            context.profile.data_dir.delete_my_level(context.selection.game(), &id);
            nav.menus.pop();
            nav.pop_page();
        }
        MenuCommand::Online(command) => nav.execute_online(command)?,
    }
    Ok(())
}

/// Moves a menu's value, such as the level or the volume, `step` places through its options.
fn cycle(nav: &mut Navigator, selector: Selector, step: i32) -> Result<()> {
    let context = &mut nav.context;
    match selector {
        Selector::Level => context.selection.cycle_level(step),
        Selector::Mode => context.selection.cycle_mode(step),
        Selector::Players => context.selection.cycle_players(step),
        Selector::Seed => context.selection.toggle_daily_seed(),
        Selector::SaveData => context.selection.uses_unassisted_data ^= true,
        Selector::Setting(setting) => {
            context.settings.adjust(&mut context.profile.data_dir, setting, step);
            if IS_BROWSER && setting == Setting::Backend {
                context.toasts.show("That applies once the page is reloaded");
            }
            context.apply_settings();
        }
    }
    nav.refresh_menu();
    match selector {
        Selector::Setting(_) => Ok(()),
        // The other values change the level that is shown behind the title menu.
        _ => {
            last_choice::remember(&mut nav.context);
            nav.refresh_title()
        }
    }
}

/// Opens pasted text as a link or a level, or else gives it to the editor or the view.
pub(crate) fn paste(nav: &mut Navigator, text: String) {
    match &mut nav.screen {
        // Ctrl+V has already pasted the editor's own clip, and the link is likely to be an old one.
        AppScreen::Editor(editor) if editor.has_clip() => return,
        _ if is_link(&text) => return open_link(nav, &text),
        AppScreen::Editor(editor) if !nav.menus.is_open() => {
            return editor.paste_text(&text, &mut nav.context);
        }
        _ => {}
    }
    let file = File::from_bytes("clipboard", text.clone());
    let games = &nav.context.selection.games;
    if nav.accepts_files() && games.iter().any(|game| game.opens_files && game.recognises(&file)) {
        let result = nav.open_file(file);
        nav.context.report(result);
    } else {
        nav.screen.session_mut().notify(Notice::Pasted(text));
    }
}

/// Whether text is a link to a level or an invitation.
pub(crate) fn is_link(text: &str) -> bool {
    Link::recognises(&Link::to_file(text)) || Invitation::recognises(text)
}

pub(crate) fn open_link(nav: &mut Navigator, text: &str) {
    let result = match Invitation::recognises(text) {
        true => nav.show_invitation(text),
        false => nav.open_file(Link::to_file(text)),
    };
    nav.context.report(result);
}

pub(crate) fn open_uploads(nav: &mut Navigator, files: Vec<(String, Vec<u8>)>) {
    let result = FileSet::from_uploads(files).and_then(|files| nav.open_files(&files));
    nav.context.report(result);
}
