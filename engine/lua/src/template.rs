//! The files of a new game.

use coinop::internal::backend::include_dir::{self, Dir, DirEntry};

use crate::editor_definitions;

const TEMPLATE: Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/template");

/// The template is a game that runs as it is, so its own name and title are what gets replaced.
pub(crate) fn files(name: &str, title: &str) -> Vec<(String, Vec<u8>)> {
    let mut files = vec![("definitions/coinop.lua".to_owned(), editor_definitions().into_bytes())];
    let mut entries: Vec<_> = TEMPLATE.entries().iter().collect();
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        let DirEntry::File(file) = entry else { continue };
        let substitute =
            |text: &str| text.replace("template-game", name).replace("Template Game", title).into();
        let bytes = file.contents_utf8().map_or(file.contents().into(), substitute);
        files.push((file.path().to_string_lossy().replace("dot-", "."), bytes));
    }
    files
}
