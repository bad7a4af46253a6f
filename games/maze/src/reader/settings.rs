//! The `key = value` lines of a maze file.

use coinop::TICKS_PER_SECOND;

use crate::rules::{Campaign, MAX_LIVES, Maze, Speed, Tuning};

const KEYS: &str =
    "title, player_speed, ghost_speed, frightened_speed, tunnel_speed, fright_time, lives, levels";
const MAX_FRIGHT_SECONDS: f32 = 600.0;
const MAX_LEVELS: u8 = 255;
/// The chaser's two gears are this many percent above a ghost's usual speed.
const RAGE_BOOSTS: [u8; 2] = [5, 10];

/// What is left unset follows the arcade's tables.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) title: Option<String>,
    player: Option<Speed>,
    ghost: Option<Speed>,
    frightened: Option<Speed>,
    tunnel: Option<Speed>,
    fright_ticks: Option<u16>,
    lives: Option<u8>,
    levels: Option<u8>,
}

impl Settings {
    /// Takes one setting, and returns a warning if it is unknown.
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<Option<String>, String> {
        let value =
            value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
        let figure = |unit: &str, least: f32, most: f32| {
            let bare = value.split([';', '#']).next().unwrap_or_default().trim();
            let number = bare.trim_end_matches(unit.trim()).trim().replace(',', ".").parse().ok();
            let wanted = format!("{key} must be from {least} to {most}{unit}, not `{value}`");
            number.filter(|number| (least..=most).contains(number)).ok_or(wanted)
        };
        let whole = |unit, least: u8, most: u8| {
            figure(unit, least.into(), most.into()).map(|number: f32| Some(number.round() as u8))
        };
        let speed = || whole("%", Speed::LEAST.0, Speed::MOST.0).map(|percent| percent.map(Speed));
        match key.to_lowercase().replace([' ', '_', '-'], "").as_str() {
            "title" => self.title = Some(value.to_owned()),
            "playerspeed" => self.player = speed()?,
            "ghostspeed" => self.ghost = speed()?,
            "frightenedspeed" => self.frightened = speed()?,
            "tunnelspeed" => self.tunnel = speed()?,
            "frighttime" => {
                let seconds = figure(" s", 0.0, MAX_FRIGHT_SECONDS)?;
                self.fright_ticks = Some((seconds * TICKS_PER_SECOND as f32).round() as u16);
            }
            "lives" => self.lives = whole("", 1, MAX_LIVES)?,
            "levels" => self.levels = whole("", 1, MAX_LEVELS)?,
            _ => return Ok(Some(format!("`{key}` is ignored; the settings are {KEYS}"))),
        }
        Ok(None)
    }

    pub(super) fn campaign(&self, maze: Maze) -> Campaign {
        let mut campaign = Campaign::arcade(vec![maze], self.levels.unwrap_or(1).into());
        campaign.lives = self.lives.unwrap_or(campaign.lives);
        campaign.levels.iter_mut().for_each(|tuning| self.adjust(tuning));
        campaign
    }

    fn adjust(&self, tuning: &mut Tuning) {
        if let Some(speed) = self.player {
            (tuning.player, tuning.player_in_fright) = (speed, speed);
        }
        if let Some(speed) = self.ghost {
            tuning.ghost = speed;
            for ((_, gear), boost) in tuning.rage.iter_mut().zip(RAGE_BOOSTS) {
                *gear = Speed((speed.0 + boost).min(Speed::MOST.0));
            }
        }
        if let Some(ticks) = self.fright_ticks {
            (tuning.fright_ticks, tuning.flashes) = (ticks, Tuning::arcade(1).flashes);
        }
        tuning.frightened = self.frightened.unwrap_or(tuning.frightened);
        tuning.tunnel = self.tunnel.unwrap_or(tuning.tunnel);
    }
}
