//! Making sense of the flags that `play` and `run` share.

use coinop_assets::File;

use super::Failure;
use super::args::Start;
use crate::{Cabinet, Launch, output};

pub(super) fn names(cabinets: &[Cabinet]) -> String {
    cabinets.iter().map(Cabinet::name).collect::<Vec<_>>().join(", ")
}

pub(super) fn launch(
    start: &Start,
    cabinets: &[Cabinet],
    usual: &Launch,
) -> Result<Launch, Failure> {
    let found = cabinets.iter().position(|cabinet| cabinet.name.eq_ignore_ascii_case(&start.game));
    let index = found.ok_or_else(|| {
        Failure::Usage(format!(
            "there is no game `{}`; the games are {}",
            start.game,
            names(cabinets)
        ))
    })?;
    let cabinet = &cabinets[index];
    if start.players > cabinet.most_players {
        let (name, most) = (cabinet.name, cabinet.most_players);
        return Err(Failure::Usage(format!("--players is at most {most} for {name}")));
    }
    let mode = start.mode.as_deref().map(|name| find_mode(cabinet, name)).transpose()?;
    let file = start.file.as_ref().map(File::open).transpose()?;
    if let Some(record) = &start.record {
        output::check_writable(record, start.file.as_deref().as_slice())?;
    }
    Ok(Launch {
        cabinet: index,
        file,
        level: start.level,
        mode,
        players: Some(start.players),
        seed: start.seed.unwrap_or_default(),
        record: start.record.clone(),
        ..usual.clone()
    })
}

fn find_mode(cabinet: &Cabinet, name: &str) -> Result<&'static str, Failure> {
    let known: Vec<_> = cabinet.modes.iter().map(|mode| mode.name).collect();
    known.iter().copied().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Failure::Usage(match known.as_slice() {
            [] => format!("{} has no modes", cabinet.name),
            _ => format!("there is no mode `{name}`; {} has {}", cabinet.name, known.join(", ")),
        })
    })
}
