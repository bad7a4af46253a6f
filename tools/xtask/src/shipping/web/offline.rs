//! Starts the site with no connection, and again after it has been replaced by a new release.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::site::Site;
use crate::browser::{FileServer, devtools};

const NEXT_RELEASE: &str = "release-next";
/// Holds when this page's release is cached whole, and is the only one that is.
const IS_CACHED: &str = "navigator.serviceWorker.ready.then(async ({ scope }) => (await caches.keys()).length == 1 && \
    Boolean((await (await caches.match(scope))?.text())?.includes(document.querySelector('canvas').dataset.files)))";

pub(super) fn wait_until_cached(site: &Site) -> Result<()> {
    site.browser.wait_until(IS_CACHED)
}

pub(super) fn can_be_installed(site: &Site) -> Result<()> {
    site.visit("")?;
    wait_until_cached(site)?;
    let session = site.browser.driver.session();
    let report = devtools(session, "Page.getInstallabilityErrors", json!({}))?;
    ensure!(report["installabilityErrors"] == json!([]), "{report}");
    Ok(())
}

pub(super) fn starts_one_whole_release(site: &Site) -> Result<()> {
    let server = FileServer::start(&site.folder)?;
    let address = server.address();
    // The game that runs must be the one named, with every file from that release's folder.
    let starts = |page: &str, release: &str| {
        site.browser.go_to("about:blank")?;
        site.browser.go_to(&format!("{address}{page}?game=hop&level=1&bot"))?;
        site.browser.wait_until("window.coinop?.status().ticks > 0")?;
        let loaded = "performance.getEntriesByType('resource').map(entry => entry.name)";
        let loaded: Vec<String> = serde_json::from_value(site.browser.evaluate(loaded)?)?;
        let is_whole =
            loaded.iter().all(|name| !name.contains("release-") || name.contains(release));
        ensure!(is_whole, "the page is not all of {release}: {loaded:#?}");
        Ok(())
    };
    let next = tempfile::tempdir()?;
    let first = write_next_page(&site.folder, next.path())?;
    starts("", &first)?;
    wait_until_cached(site)?;
    server.replace_folder(None);
    starts("", &first)?;
    starts("index.html", &first)?;

    // An upload that is half done has the new page and none of its files.
    server.replace_folder(Some(next.path()));
    site.browser.go_to(&address)?;
    ensure!(site.browser.evaluate("'coinopPage' in window")? == false, "old files were used");
    server.replace_folder(None);
    starts("", &first)?;

    copy_files(&site.folder.join(&first), &next.path().join(NEXT_RELEASE))?;
    server.replace_folder(Some(next.path()));
    starts("", NEXT_RELEASE)?;
    wait_until_cached(site)?;
    server.stop();
    starts("", NEXT_RELEASE)
}

/// Copies a site's own files, with a page that names another release. Returns the first one's name.
fn write_next_page(site: &Path, next: &Path) -> Result<String> {
    copy_files(site, next)?;
    let page = std::fs::read_to_string(site.join("index.html"))?;
    let release = page.split(['"', '?']).find(|part| part.starts_with("release-"));
    let release = release.context("the page names no release")?;
    std::fs::write(next.join("index.html"), page.replace(release, NEXT_RELEASE))?;
    Ok(release.into())
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    std::fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        if entry.path().is_file() {
            std::fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
