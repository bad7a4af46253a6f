//! Parses the `key = value` lines of a maze file.

use coinop::{TICKS_PER_SECOND, ascii_lookalike};

use crate::rules::{Campaign, MAX_LIVES, Maze, Speed, Tuning};

const KNOWN_KEYS: &str =
    "title, player_speed, ghost_speed, frightened_speed, tunnel_speed, fright_time, lives, levels";
const MAX_FRIGHT_SECONDS: f32 = 600.0;
const MAX_LEVELS: u8 = 255;
/// As the dots run out, the first ghost speeds up twice, to this many percentage points faster.
const BOOST_PERCENTS: [u8; 2] = [5, 10];

/// A maze file's settings. Unset values follow the original game's tuning.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) title: Option<String>,
    player_speed: Option<Speed>,
    ghost_speed: Option<Speed>,
    frightened_speed: Option<Speed>,
    tunnel_speed: Option<Speed>,
    fright_ticks: Option<u16>,
    lives: Option<u8>,
    level_count: Option<u8>,
}

impl Settings {
    /// Stores one setting, and returns a warning if its key is unknown.
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<Option<String>, String> {
        let value = unquoted(value);
        let decimal = |unit: &str, min: f32, max: f32| {
            let number = number_in(value, &Vec::from_iter(unit.chars()));
            let error = format!("{key} must be from {min} to {max}{unit}, not `{value}`");
            number.filter(|number| (min..=max).contains(number)).ok_or(error)
        };
        let integer = |unit, min: u8, max: u8| {
            decimal(unit, min.into(), max.into()).map(|number: f32| Some(number.round() as u8))
        };
        let speed = || integer("%", Speed::MIN.0, Speed::MAX.0).map(|percent| percent.map(Speed));
        match key_for_matching(key).as_str() {
            "title" => self.title = Some(value.to_owned()),
            "playerspeed" => self.player_speed = speed()?,
            "ghostspeed" => self.ghost_speed = speed()?,
            "frightenedspeed" => self.frightened_speed = speed()?,
            "tunnelspeed" => self.tunnel_speed = speed()?,
            "frighttime" => {
                let seconds = decimal(" s", 0.0, MAX_FRIGHT_SECONDS)?;
                self.fright_ticks = Some((seconds * TICKS_PER_SECOND as f32).round() as u16);
            }
            "lives" => self.lives = integer("", 1, MAX_LIVES)?,
            "levels" => self.level_count = integer("", 1, MAX_LEVELS)?,
            _ => return Ok(Some(format!("`{key}` is ignored; the settings are {KNOWN_KEYS}"))),
        }
        Ok(None)
    }

    pub(super) fn build_campaign(&self, maze: Maze) -> Campaign {
        let mut campaign =
            Campaign::with_defaults(vec![maze], self.level_count.unwrap_or(1).into());
        campaign.lives = self.lives.unwrap_or(campaign.lives);
        for tuning in &mut campaign.levels {
            if let Some(speed) = self.player_speed {
                tuning.player_speed = speed;
                tuning.player_speed_in_fright = speed;
            }
            if let Some(speed) = self.ghost_speed {
                tuning.ghost_speed = speed;
                for ((_, boosted), extra) in tuning.speed_boosts.iter_mut().zip(BOOST_PERCENTS) {
                    *boosted = Speed((speed.0 + extra).min(Speed::MAX.0));
                }
            }
            if let Some(ticks) = self.fright_ticks {
                tuning.fright_ticks = ticks;
                tuning.flashes = Tuning::original(1).flashes;
            }
            tuning.frightened_speed = self.frightened_speed.unwrap_or(tuning.frightened_speed);
            tuning.tunnel_speed = self.tunnel_speed.unwrap_or(tuning.tunnel_speed);
        }
        campaign
    }
}

pub(crate) fn key_for_matching(key: &str) -> String {
    to_ascii(key).to_lowercase().replace([' ', '_', '-'], "")
}

/// The number in a value, which may have a unit and a comment after it.
pub(crate) fn number_in(value: &str, units: &[char]) -> Option<f32> {
    let value = to_ascii(unquoted(value));
    let text = value.split([';', '#']).next().unwrap_or_default().trim();
    text.trim_end_matches(units).trim().replace(',', ".").parse().ok()
}

fn to_ascii(text: &str) -> String {
    text.chars().map(ascii_lookalike).collect()
}

pub(crate) fn unquoted(value: &str) -> &str {
    let is_quote = |character| ascii_lookalike(character) == '"';
    value.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote)).unwrap_or(value)
}
