//! Opens the editor and the player's own levels, and carries out the menu commands for them.

use coinop_assets::{Error, Result};
use coinop_runtime::editing::Draft;

use crate::context::Context;
use crate::editor::{Document, Editor};
use crate::launch::EditOptions;
use crate::menu::{Destination, EditTarget, Page};
use crate::navigator::Navigator;
use crate::screens::AppScreen;
use crate::storage::LevelId;

impl Context {
    pub(crate) fn template(&self, index: usize) -> Result<Draft> {
        let mut templates = (self.game().level_editor()?.templates)().into_iter();
        Ok(templates.nth(index).ok_or_else(|| Error::new("the game has no level to start from"))?.1)
    }

    /// The address that links open. It is empty if they are to be codes.
    pub(crate) fn share_site(&self) -> &str {
        self.page_address.as_deref().unwrap_or(&self.settings.share_site)
    }
}

impl Navigator {
    pub(crate) fn edit(&mut self, target: EditTarget) -> Result<()> {
        let context = &mut self.context;
        let document = match target {
            EditTarget::Template(index) => Document::new(context, context.template(index)?, None),
            EditTarget::Stored(id) => Document::open(context, id)?,
            EditTarget::File(path, number) => Document::for_file(context, &path, number)?,
            EditTarget::Copy(number) => {
                let selection = &context.selection;
                let file = selection.file.clone();
                let level = context
                    .game()
                    .read_draft(file.as_ref(), number.unwrap_or(selection.choice.level))?;
                Document::new(context, level, file)
            }
        };
        let editor = Editor::new(document, context, self.menus.frame.screen)?;
        self.save_and_set_screen(AppScreen::Editor(Box::new(editor)));
        Ok(())
    }

    /// With nothing to open, this shows the player's levels, or a new one if there are none.
    pub(crate) fn start_editing(&mut self, options: EditOptions) -> Result<()> {
        let Context { selection, profile, .. } = &mut self.context;
        match options {
            EditOptions::File(path, number) => self.edit(EditTarget::File(path, number)),
            EditOptions::Copy(number) => self.edit(EditTarget::Copy(Some(number))),
            EditOptions::MyLevels if profile.data_dir.my_levels(selection.game()).is_empty() => {
                self.edit(EditTarget::Template(0))
            }
            EditOptions::MyLevels => self.show_my_levels(),
        }
    }

    pub(crate) fn show_my_levels(&mut self) -> Result<()> {
        self.show_title()?;
        self.push_page(Page::MyLevels);
        Ok(())
    }

    /// Plays a level as a file of its own, so that it has scores and can be continued.
    pub(crate) fn play_my_level(&mut self, id: LevelId) -> Result<()> {
        let file = Document::open(&mut self.context, id)?.to_file(&self.context)?;
        self.switch_game(self.context.selection.game_index, Some(file))?;
        self.play_or_resume()
    }

    /// `None` is the level in the editor.
    pub(crate) fn copy_link(&mut self, id: Option<LevelId>) -> Result<()> {
        match (id, &mut self.screen) {
            (Some(id), _) => Document::open(&mut self.context, id)?.copy_link(&mut self.context),
            (None, AppScreen::Editor(editor)) => editor.copy_link(&mut self.context),
            (None, _) => Ok(()),
        }
    }

    /// Renames the level whose page is open.
    pub(crate) fn rename_my_level(&mut self, title: &str) -> Result<()> {
        if let Some(Page::RenameMyLevel(id)) = self.menus.top().cloned() {
            Document::open(&mut self.context, id)?.rename(&mut self.context, title);
        }
        Ok(())
    }

    /// A race has the mode and the seed that the author played with.
    pub(crate) fn play_received(&mut self, is_racing: bool) -> Result<()> {
        let selection = &mut self.context.selection;
        if let Some(received) = &mut selection.received {
            received.is_racing = is_racing;
        }
        if let Some(ghost) = selection.received.as_ref().and_then(|received| received.ghost()) {
            selection.choice =
                selection.game().start_options_of(&*selection.game().start_replay(ghost)?);
            return self.go(Destination::Restart(None));
        }
        self.play_or_resume()
    }
}
