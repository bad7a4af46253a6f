//! Reads the section of a stage file that describes one wave: an enemy, or several of one kind.
//! `mind` is the behaviour after the path ends, and `stay` is the time that the enemy waits there.

use coinop::math::{Vec2, vec2};
use coinop::{File, Result, TICKS_PER_SECOND};

use super::ini::{display_name, normalise_text, split};
use super::pattern_cache::PatternCache;
use super::section::{Section, parse_integer, parse_number, parse_points, parse_ticks};
use crate::content::{Attack, Behaviour, EnemyKind, Path, PickupKind, Wave, limits};

pub(crate) const KEYS: [&str; 17] = [
    "time", "path", "type", "speed", "hp", "count", "pattern", "smooth", "mind", "gap", "spacing",
    "mirror", "delay", "reload", "stay", "score", "drop",
];
pub(crate) const PHASE_KEYS: [&str; limits::MAX_PHASES] = [
    "phase1", "phase2", "phase3", "phase4", "phase5", "phase6", "phase7", "phase8", "phase9",
    "phase10", "phase11", "phase12",
];
pub(crate) const ENEMY_KINDS: &[(&str, EnemyKind)] = &[
    ("scout", EnemyKind::Scout),
    ("diver", EnemyKind::Diver),
    ("hunter", EnemyKind::Hunter),
    ("drone", EnemyKind::Drone),
    ("mine", EnemyKind::Mine),
    ("courier", EnemyKind::Courier),
    ("gunship", EnemyKind::Gunship),
    ("bomber", EnemyKind::Bomber),
    ("midboss", EnemyKind::Midboss1),
    ("midboss2", EnemyKind::Midboss2),
    ("midboss3", EnemyKind::Midboss3),
    ("boss", EnemyKind::Boss1),
    ("boss2", EnemyKind::Boss2),
    ("boss3", EnemyKind::Boss3),
];
pub(crate) const BEHAVIOURS: &[(&str, Behaviour)] = &[
    ("path", Behaviour::Path),
    ("formation", Behaviour::Formation),
    ("aim", Behaviour::Aim),
    ("dive", Behaviour::Dive),
    ("retreat", Behaviour::Retreat),
    ("sway", Behaviour::Sway),
];
pub(crate) const DROPS: &[(&str, Option<PickupKind>)] = &[
    ("medal", Some(PickupKind::Medal)),
    ("power", Some(PickupKind::Power)),
    ("bomb", Some(PickupKind::Bomb)),
    ("life", Some(PickupKind::Life)),
    ("none", None),
];
const BOOLEANS: &[(&str, bool)] = &[
    ("yes", true),
    ("no", false),
    ("true", true),
    ("false", false),
    ("on", true),
    ("off", false),
    ("1", true),
    ("0", false),
];

const DEFAULT_SPAWN_INTERVAL_TICKS: u32 = 24;
const DEFAULT_DELAY_TICKS: u32 = 30;
const DEFAULT_RELOAD_TICKS: u32 = 120;
const BOSS_RELOAD_TICKS: u32 = 30;
const DEFAULT_STAY_TICKS: u32 = 5 * TICKS_PER_SECOND;
const DEFAULT_PHASE_TICKS: u32 = 30 * TICKS_PER_SECOND;
const FORMATION_ROW_OFFSET: Vec2 = vec2(42.0, -28.0);

pub(super) fn read(section: &mut Section, file: &File, cache: &mut PatternCache) -> Result<Wave> {
    section.warn_about_bad_keys(&[&KEYS[..], &PHASE_KEYS].concat());
    let kind = section.keyword("type", ENEMY_KINDS).unwrap_or(EnemyKind::Scout);
    let is_smooth = section.keyword("smooth", BOOLEANS).unwrap_or(false);
    let start = section.require("time", parse_ticks)?;
    let path = section.require("path", |text| Path::new(parse_points(text)?, is_smooth))?;
    let attacks = read_attacks(section, kind, file, cache)?;

    let defaults = kind.defaults();
    let behaviour = section.keyword("mind", BEHAVIOURS).unwrap_or(defaults.behaviour);
    let is_formation = behaviour == Behaviour::Formation;
    let interval = if is_formation { 0 } else { DEFAULT_SPAWN_INTERVAL_TICKS };
    let spacing = if is_formation { FORMATION_ROW_OFFSET } else { Vec2::ZERO };
    let reload = if kind.is_any_boss() { BOSS_RELOAD_TICKS } else { DEFAULT_RELOAD_TICKS };
    let parse_point = |text: &str| match parse_points(text)?[..] {
        [point] => Ok(point),
        _ => Err("this should be one point, like (40,0)".into()),
    };
    let speed = section.get("speed", |text| parse_number(text, limits::SPEED_RANGE))?;
    Ok(Wave {
        name: display_name(&normalise_text(section.raw.name)),
        start,
        behaviour,
        kind,
        path,
        attacks,
        size: defaults.size,
        speed: speed.unwrap_or(defaults.speed),
        count: section.integer("count", limits::WAVE_SIZE_RANGE)?.unwrap_or(1) as u16,
        spawn_interval: section.get("gap", parse_ticks)?.unwrap_or(interval),
        member_offset: section.get("spacing", parse_point)?.unwrap_or(spacing),
        mirror: section.keyword("mirror", BOOLEANS).unwrap_or(false),
        first_volley_delay: section.get("delay", parse_ticks)?.unwrap_or(DEFAULT_DELAY_TICKS),
        reload_ticks: section.get("reload", parse_ticks)?.unwrap_or(reload),
        score: section.integer("score", limits::SCORE_RANGE)?.unwrap_or(defaults.score),
        drop: section.keyword("drop", DROPS).unwrap_or(defaults.drop),
    })
}

/// Reads a boss's phases, or else a single attack. The keys `hp` and `stay` give the defaults.
fn read_attacks(
    section: &mut Section,
    kind: EnemyKind,
    file: &File,
    cache: &mut PatternCache,
) -> Result<Vec<Attack>> {
    let hp = section.integer("hp", limits::HP_RANGE)?.unwrap_or(kind.defaults().hp);
    let default_stay = if kind.is_any_boss() { DEFAULT_PHASE_TICKS } else { DEFAULT_STAY_TICKS };
    let stay = section.get("stay", parse_ticks)?.unwrap_or(default_stay);
    let mut attacks = Vec::new();
    for key in PHASE_KEYS {
        let Some(mut rest) = section.text(key) else { continue };
        if !kind.is_any_boss() {
            section.warn(key, "only a midboss or a boss has phases, so this is ignored");
            continue;
        }
        let [pattern, phase_hp, seconds] = [(); 3].map(|()| {
            let (field, after) = split(rest, ",").unwrap_or((rest, ""));
            rest = after;
            Some(field).filter(|field| !field.is_empty())
        });
        let phase_error =
            |cause| section.error(key, format!("{cause}; write pattern, hp, seconds, name"));
        let phase_hp = phase_hp.map_or(Ok(hp), |text| parse_integer(text, limits::HP_RANGE));
        attacks.push(Attack {
            name: display_name(rest),
            pattern: cache.load(pattern, file, |cause| section.error(key, cause))?,
            hp: phase_hp.map_err(phase_error)?,
            duration_ticks: seconds.map_or(Ok(stay), parse_ticks).map_err(phase_error)?,
        });
    }
    let pattern =
        cache.load(section.text("pattern"), file, |cause| section.error("pattern", cause))?;
    if attacks.is_empty() {
        attacks.push(Attack { name: String::new(), pattern, hp, duration_ticks: stay });
    } else if pattern.is_some() {
        section.warn("pattern", "each phase names its own pattern, so this is ignored");
    }
    Ok(attacks)
}
