//! The browser's equivalent of the command line: URL query options, and calls for the page's scripts.

use std::str::FromStr;

use coinop_assets::{Error, File, Result, Watch};
use coinop_net::OpenTransport;
use coinop_runtime::{GameDef, Games};
use coinop_scene::backend::Target;
use serde_json::{Value, json};

use crate::app::App;
use crate::launch::LaunchOptions;
use crate::launcher::Launcher;
use crate::navigator::Navigator;
use crate::screens::AppScreen;
use crate::{commands, score_tables, storage};

impl App {
    /// Opens with the options in a URL's query, such as `game=NAME&level=1&seed=7`. It may also name
    /// `mode`, `players`, `bot`, `language`, `quality` and `backend`. If it has a mistake, that is
    /// shown and the app opens as it would with no query. `address` is the page's, without its query.
    /// Its fragment may be a link to a level, or an invitation.
    pub fn from_link(
        games: Games,
        launcher: Option<Box<dyn Launcher>>,
        open_transport: Option<OpenTransport>,
        query: &[(String, String)],
        address: &str,
    ) -> Result<Self> {
        let home = storage::default_folder();
        let default = LaunchOptions {
            opens_launcher: true,
            home,
            open_transport,
            ..LaunchOptions::default()
        };
        let from_query = apply_query(default.clone(), query, &games);
        let mut app = Self::new(games, launcher, from_query.clone().unwrap_or(default))?;
        app.nav.context.report(from_query.map(drop).map_err(|error| error.in_file("the link")));
        app.nav.context.page_address = Some(address.into());
        if commands::is_link(address) {
            commands::open_link(&mut app.nav, address);
        }
        Ok(app)
    }

    /// A JSON object with the keys of `run --json`, the `phase`, the open `menu`, the `best` score in the table, and in a
    /// lobby the number of its `members`.
    pub fn describe(&self) -> String {
        let Navigator { context, screen, .. } = &self.nav;
        let mut object = screen.session().run.result_json(context.game().name);
        object["phase"] = match screen {
            AppScreen::GameList(_) => "launcher".into(),
            AppScreen::Editor(_) => "editor".into(),
            _ => format!("{:?}", self.phase()).to_lowercase().into(),
        };
        object["screen"] = self.screen_name().into();
        object["menu"] = json!(self.page_name());
        object["best"] = json!(score_tables::current_rows(context).first().map(|row| row.score));
        if let Some(lobby) = context.online.open_lobby().filter(|lobby| !lobby.is_connecting()) {
            object["members"] = lobby.roster().members.len().into();
        }
        object.to_string()
    }

    /// A JSON array of what can be pressed, each with its `label`, its `value` and its centre in device pixels.
    pub fn describe_targets(&self) -> String {
        let scale = self.scene().screen().scale();
        let describe = |target: Target| {
            let centre = target.area.centre();
            let is_visible = target.clip.is_none_or(|clip| clip.contains(centre));
            let [x, y] = (centre * scale).to_array();
            json!({ "label": target.label, "value": target.value, "x": x, "y": y, "visible": is_visible, "focused": target.is_focused })
        };
        Value::from_iter(self.targets().into_iter().map(describe)).to_string()
    }

    /// Plays a replay through, as `replay --json` does.
    pub fn verify(&mut self, replay: &File) -> Result<String> {
        let games = &mut self.nav.context.selection.games;
        let (index, replay) = games.read_replay(replay)?;
        let run = games[index].load_replay(&replay)?;
        run.check_for_error()?;
        Ok(run.result_json(games[index].name).to_string())
    }
}

/// Sites add keys of their own to a link, so unknown ones are ignored.
fn apply_query(
    mut launch: LaunchOptions,
    query: &[(String, String)],
    games: &[GameDef],
) -> Result<LaunchOptions> {
    let text = |key: &str| {
        query.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    };
    if let Some(name) = text("game") {
        let index = games.iter().position(|game| game.name.eq_ignore_ascii_case(name));
        launch.game = index.ok_or_else(|| Error::new(format!("there is no game `{name}`")))?;
        launch.opens_launcher = false;
    }
    let game = games.get(launch.game).ok_or_else(|| Error::new("there is no game"))?;
    launch.mode = text("mode").map(|mode| game.find_mode(mode).map_err(Error::new)).transpose()?;
    launch.level = parse(text("level"), "level")?;
    launch.seed = parse(text("seed"), "seed")?.unwrap_or_default();
    let players: Option<u8> = parse(text("players"), "number of players")?;
    launch.players = players.map(|players| players.clamp(1, game.max_players));
    launch.language = parse(text("language"), "language")?;
    launch.graphics.quality = parse(text("quality"), "quality")?;
    launch.graphics.backend = parse(text("backend"), "back end")?;
    launch.bot = text("bot").is_some();
    // Reloading the page opens the same link again.
    launch.offers_continue = !launch.bot;
    let (levels, choice) = launch.load_levels(game, &Watch::default())?;
    levels.start(&choice)?;
    Ok(launch)
}

fn parse<T: FromStr>(text: Option<&str>, description: &str) -> Result<Option<T>> {
    text.map(|text| text.parse().map_err(|_| Error::new(format!("`{text}` is no {description}"))))
        .transpose()
}
