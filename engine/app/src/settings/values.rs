//! The settings that a player can change, with their ranges and defaults.

use std::collections::BTreeMap;
use std::str::FromStr;

use coinop_net::{MAX_NAME_CHARS, Preferences, check_relay};
use coinop_runtime::{CustomButtons, Link};
use coinop_scene::Button;
use coinop_scene::backend::Graphics;
use strum::{IntoStaticStr, VariantArray};

use crate::language::Language;
use crate::requests::IS_BROWSER;

/// A variant's name in snake case is its key in players' files, so it must not be renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Setting {
    Volume,
    MusicVolume,
    EffectsVolume,
    Fullscreen,
    Vsync,
    Quality,
    Backend,
    Language,
    ReduceShake,
    ReduceFlashing,
    GameSpeed,
    InputDelay,
    RelayOnly,
}

/// The settings that are text. Each is empty by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TextSetting {
    ShareSite,
    PlayerName,
    Relay,
}

impl TextSetting {
    pub(super) fn key(self) -> &'static str {
        self.into()
    }

    pub(super) fn check(self, text: &str) -> Result<(), String> {
        match self {
            _ if text.is_empty() => Ok(()),
            Self::ShareSite => Ok(Link::check_site(text)?),
            Self::Relay => Ok(check_relay(text)?),
            Self::PlayerName if text.chars().count() <= MAX_NAME_CHARS => Ok(()),
            Self::PlayerName => Err(format!("a name has at most {MAX_NAME_CHARS} characters")),
        }
    }
}

/// The range of a setting. Every value is stored as a `u8`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ValueRange {
    /// A percentage from this minimum to 100.
    Percent(u8),
    /// A number of ticks from 0 to this maximum.
    Ticks(u8),
    Flag,
    /// One of these choices, each with its name in the file and its label in the menu.
    Options(&'static [(&'static str, &'static str)]),
}

pub(crate) struct SettingSpec {
    pub(crate) label: &'static str,
    pub(crate) range: ValueRange,
    default: u8,
    /// The comment above the setting in a new file.
    pub(super) comment: &'static str,
}

const AUTO: (&str, &str) = ("auto", "Automatic");
pub(crate) const PERCENT_STEP: i32 = 10;

impl Setting {
    pub(super) fn key(self) -> &'static str {
        self.into()
    }

    /// The setting with the option whose name is parsed as `value`.
    pub(super) fn option_for<T: FromStr + PartialEq>(self, value: T) -> Option<(Self, u8)> {
        let ValueRange::Options(names) = self.spec().range else { return None };
        let index = names
            .iter()
            .position(|(name, _)| name.parse().is_ok_and(|parsed: T| parsed == value))?;
        Some((self, index as u8))
    }

    /// Whether one of its options can work on this system. A file may still name the others.
    fn offers(self, name: &str) -> bool {
        let is_mac = cfg!(target_os = "macos");
        match (self, name) {
            (Self::Backend, "vulkan") => !IS_BROWSER && !is_mac,
            (Self::Backend, "gl") => !is_mac,
            (Self::Backend, "dx12") => cfg!(windows),
            (Self::Backend, "metal") => is_mac,
            _ => true,
        }
    }

    pub(crate) fn spec(self) -> SettingSpec {
        use Setting::*;
        use ValueRange::{Flag, Options, Percent, Ticks};
        const QUALITIES: ValueRange = Options(&[AUTO, ("low", "Low"), ("high", "High")]);
        const BACKENDS: ValueRange = Options(&[
            AUTO,
            ("vulkan", "Vulkan"),
            ("gl", if IS_BROWSER { "WebGL2" } else { "OpenGL" }),
            ("dx12", "Direct3D 12"),
            ("metal", "Metal"),
        ]);
        const LANGUAGES: ValueRange = Options(&[AUTO, ("en", "English"), ("zh-CN", "简体中文")]);
        let (label, range, default, comment) = match self {
            Volume => ("Volume", Percent(0), 100, "The volume of all sound."),
            MusicVolume => ("Music", Percent(0), 100, "The volume of the music."),
            EffectsVolume => ("Effects", Percent(0), 100, "The volume of sound effects."),
            Fullscreen => ("Full screen", Flag, 0, "Fill the screen."),
            Vsync => ("Vsync", Flag, 1, "Wait for the display, so that frames do not tear."),
            Quality => ("Quality", QUALITIES, 0, "Automatic is high, or low with no GPU."),
            Backend => ("Back end", BACKENDS, 0, "The graphics API to try first."),
            Language => ("Language", LANGUAGES, 0, "Automatic follows the system."),
            ReduceShake => ("Reduce shake", Flag, 0, "Turn off camera shake."),
            ReduceFlashing => ("Reduce flashing", Flag, 0, "Turn off blinking and flashing."),
            GameSpeed => {
                ("Game speed", Percent(50), 100, "A slower run is marked in the score table.")
            }
            InputDelay => {
                ("Online input delay", Ticks(8), 2, "More ticks of delay mean fewer rollbacks.")
            }
            RelayOnly => (
                "Hide my address",
                Flag,
                0,
                "Over the internet, keep to the relay, so that other players do not learn your IP address.",
            ),
        };
        SettingSpec { label, range, default, comment }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(super) values: [u8; Setting::VARIANTS.len()],
    /// The player's custom buttons, by game name and action name.
    pub(crate) buttons: BTreeMap<(String, String), Vec<Button>>,
    /// The address of the site that shared links open. It is empty if there is none.
    pub(crate) share_site: String,
    /// The player's name in a lobby. It may be empty.
    pub(crate) player_name: String,
    /// The URL of the relay to host through. It is empty for a public one.
    pub(crate) relay: String,
}

impl Default for Settings {
    fn default() -> Self {
        let values = std::array::from_fn(|index| Setting::VARIANTS[index].spec().default);
        let [share_site, player_name, relay] = Default::default();
        Self { values, buttons: BTreeMap::new(), share_site, player_name, relay }
    }
}

impl Settings {
    pub(crate) fn value(&self, setting: Setting) -> u8 {
        self.values[setting as usize]
    }

    pub(crate) fn is_on(&self, setting: Setting) -> bool {
        self.values[setting as usize] != 0
    }

    /// A percentage setting as a fraction from 0 to 1.
    pub(crate) fn fraction(&self, setting: Setting) -> f32 {
        f32::from(self.values[setting as usize]) / 100.0
    }

    pub(crate) fn custom_buttons(&self, game: &str) -> CustomButtons {
        let of_game = self.buttons.iter().filter(|((name, _), _)| name == game);
        of_game.map(|((_, action), buttons)| (action.clone(), buttons.clone())).collect()
    }

    pub(crate) fn online_preferences(&self) -> Preferences {
        Preferences {
            input_delay: self.value(Setting::InputDelay),
            relay: self.relay.clone(),
            is_relay_only: self.is_on(Setting::RelayOnly),
        }
    }

    pub(super) fn text_mut(&mut self, setting: TextSetting) -> &mut String {
        match setting {
            TextSetting::ShareSite => &mut self.share_site,
            TextSetting::PlayerName => &mut self.player_name,
            TextSetting::Relay => &mut self.relay,
        }
    }

    pub(crate) fn graphics(&self) -> Graphics {
        let mut graphics = Graphics::default();
        graphics.backend = self.value_name(Setting::Backend).parse().ok();
        graphics.quality = self.value_name(Setting::Quality).parse().ok();
        graphics.no_vsync = !self.is_on(Setting::Vsync);
        graphics
    }

    pub(crate) fn language(&self) -> Language {
        self.value_name(Setting::Language).parse().unwrap_or_else(|_| Language::from_system())
    }

    pub(crate) fn value_label(&self, setting: Setting) -> String {
        let value = self.values[setting as usize];
        match setting.spec().range {
            ValueRange::Percent(_) => format!("{value}%"),
            ValueRange::Ticks(_) => value.to_string(),
            ValueRange::Flag => (if value == 0 { "Off" } else { "On" }).to_owned(),
            ValueRange::Options(names) => names[usize::from(value)].1.to_owned(),
        }
    }

    /// The value for the menu. An option that this system lacks leaves the choice to the engine.
    pub(crate) fn menu_label(&self, setting: Setting) -> String {
        if setting.offers(self.value_name(setting)) {
            self.value_label(setting)
        } else {
            AUTO.1.into()
        }
    }

    /// Moves a setting up or down by some steps of its slider or its arrows.
    pub(super) fn adjust(&mut self, setting: Setting, step: i32) {
        let value = i32::from(self.values[setting as usize]);
        self.values[setting as usize] = match setting.spec().range {
            ValueRange::Percent(min) => {
                ((value / PERCENT_STEP + step) * PERCENT_STEP).clamp(min.into(), 100)
            }
            ValueRange::Ticks(max) => (value + step).clamp(0, max.into()),
            ValueRange::Flag => 1 - value,
            ValueRange::Options(names) => {
                let count = names.len() as i32;
                let from = if setting.offers(self.value_name(setting)) { value } else { 0 };
                let mut next = (1..=count).map(|steps| (from + steps * step).rem_euclid(count));
                next.find(|&index| setting.offers(names[index as usize].0)).unwrap_or(0)
            }
        } as u8;
    }

    /// The name in the file of a [`ValueRange::Options`] value.
    pub(super) fn value_name(&self, setting: Setting) -> &'static str {
        match setting.spec().range {
            ValueRange::Options(names) => names[usize::from(self.values[setting as usize])].0,
            _ => "",
        }
    }
}
