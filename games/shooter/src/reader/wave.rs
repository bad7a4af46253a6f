//! A section that describes an enemy or a formation.

use coinop::math::{Vec2, vec2};
use coinop::{File, Result, TICKS_PER_SECOND};

use super::ini::{plain_text, split};
use super::name;
use super::patterns::Shelf;
use super::section::{Section, number, points, ticks, whole};
use crate::rules::{Attack, Kind, Mind, Path, Prize, Wave, limits};

const KEYS: [&str; 17] = [
    "time", "path", "type", "speed", "hp", "count", "pattern", "smooth", "mind", "gap", "spacing",
    "mirror", "delay", "reload", "stay", "score", "drop",
];
const PHASE_KEYS: [&str; limits::PHASES] = [
    "phase1", "phase2", "phase3", "phase4", "phase5", "phase6", "phase7", "phase8", "phase9",
    "phase10", "phase11", "phase12",
];
const KINDS: &[(&str, Kind)] = &[
    ("scout", Kind::Scout),
    ("diver", Kind::Diver),
    ("hunter", Kind::Hunter),
    ("drone", Kind::Drone),
    ("mine", Kind::Mine),
    ("courier", Kind::Courier),
    ("gunship", Kind::Gunship),
    ("bomber", Kind::Bomber),
    ("midboss", Kind::Midboss1),
    ("midboss2", Kind::Midboss2),
    ("midboss3", Kind::Midboss3),
    ("boss", Kind::Boss1),
    ("boss2", Kind::Boss2),
    ("boss3", Kind::Boss3),
];
const MINDS: &[(&str, Mind)] = &[
    ("path", Mind::Path),
    ("formation", Mind::Formation),
    ("aim", Mind::Aim),
    ("dive", Mind::Dive),
    ("retreat", Mind::Retreat),
    ("sway", Mind::Sway),
];
const PRIZES: &[(&str, Option<Prize>)] = &[
    ("medal", Some(Prize::Medal)),
    ("power", Some(Prize::Power)),
    ("bomb", Some(Prize::Bomb)),
    ("life", Some(Prize::Plane)),
    ("none", None),
];
const SWITCH: &[(&str, bool)] = &[
    ("yes", true),
    ("no", false),
    ("true", true),
    ("false", false),
    ("on", true),
    ("off", false),
    ("1", true),
    ("0", false),
];

// What a section gets if it does not say, in ticks.
const GAP: u32 = 24;
const DELAY: u32 = 30;
const RELOAD: u32 = 120;
const BOSS_RELOAD: u32 = 30;
const STAY: u32 = 5 * TICKS_PER_SECOND;
const PHASE: u32 = 30 * TICKS_PER_SECOND;
/// From a formation's leader to the next in each wing, in pixels.
const WING_SPACING: Vec2 = vec2(42.0, -28.0);

const PREVIEW_PLACE: Vec2 = vec2(240.0, 170.0);
const PREVIEW_TICKS: u32 = 600 * TICKS_PER_SECOND;

pub(super) fn read(section: &mut Section<'_>, file: &File, shelf: &mut Shelf<'_>) -> Result<Wave> {
    section.expect(&[&KEYS[..], &PHASE_KEYS].concat());
    let kind = section.choice("type", KINDS).unwrap_or(Kind::Scout);
    let is_smooth = section.choice("smooth", SWITCH).unwrap_or(false);
    let start = section.require("time", ticks)?;
    let path = section.require("path", |text| Path::new(points(text)?, is_smooth))?;
    let usual = Wave::usual(kind, path, attacks(section, kind, file, shelf)?);

    let mind = section.choice("mind", MINDS).unwrap_or(usual.mind);
    let (gap, spacing) =
        if mind == Mind::Formation { (0, WING_SPACING) } else { (GAP, Vec2::ZERO) };
    let one_point = |text: &str| match points(text)?[..] {
        [point] => Ok(point),
        _ => Err("this should be one point, like (40,0)".into()),
    };
    Ok(Wave {
        name: name(&plain_text(section.name())),
        start,
        mind,
        speed: section.get("speed", |text| number(text, limits::SPEED))?.unwrap_or(usual.speed),
        count: section.get("count", |text| whole(text, limits::COUNT))?.unwrap_or(1) as u16,
        gap: section.get("gap", ticks)?.unwrap_or(gap),
        spacing: section.get("spacing", one_point)?.unwrap_or(spacing),
        mirror: section.choice("mirror", SWITCH).unwrap_or(false),
        delay: section.get("delay", ticks)?.unwrap_or(usual.delay),
        reload: section.get("reload", ticks)?.unwrap_or(usual.reload),
        score: section.get("score", |text| whole(text, limits::SCORE))?.unwrap_or(usual.score),
        prize: section.choice("drop", PRIZES).unwrap_or(usual.prize),
        ..usual
    })
}

/// One enemy that stays put and fires `pattern` from the first tick.
pub(super) fn preview(pattern: u16) -> Result<Wave, String> {
    let attack =
        Attack { name: String::new(), pattern: Some(pattern), hp: 1, ticks: PREVIEW_TICKS };
    let usual = Wave::usual(Kind::Gunship, Path::new(vec![PREVIEW_PLACE], false)?, vec![attack]);
    Ok(Wave { delay: 0, reload: BOSS_RELOAD, ..usual })
}

/// The phases, if there are any. What one leaves out comes from `hp` and `stay`.
fn attacks(
    section: &mut Section<'_>,
    kind: Kind,
    file: &File,
    shelf: &mut Shelf<'_>,
) -> Result<Vec<Attack>> {
    let hp = section.get("hp", |text| whole(text, limits::HP))?.unwrap_or(kind.traits().hp);
    let stay = section.get("stay", ticks)?.unwrap_or(if kind.has_phases() { PHASE } else { STAY });
    let mut attacks = Vec::new();
    for key in PHASE_KEYS {
        let Some(mut rest) = section.text(key) else { continue };
        if !kind.has_phases() {
            section.warn(key, "only a midboss or a boss has phases, so this is ignored");
            continue;
        }
        let [pattern, own_hp, seconds] = [(); 3].map(|()| {
            let field;
            (field, rest) = split(rest, ",").unwrap_or((rest, ""));
            Some(field).filter(|field| !field.is_empty())
        });
        let on_line =
            |cause| section.error(key, format!("{cause}; write pattern, hp, seconds, name"));
        attacks.push(Attack {
            name: name(rest),
            pattern: shelf.find(pattern, file, |cause| section.error(key, cause))?,
            hp: own_hp.map_or(Ok(hp), |text| whole(text, limits::HP)).map_err(on_line)?,
            ticks: seconds.map_or(Ok(stay), ticks).map_err(on_line)?,
        });
    }
    let pattern =
        shelf.find(section.text("pattern"), file, |cause| section.error("pattern", cause))?;
    if attacks.is_empty() {
        attacks.push(Attack { name: String::new(), pattern, hp, ticks: stay });
    } else if pattern.is_some() {
        section.warn("pattern", "each phase names its own pattern, so this is ignored");
    }
    Ok(attacks)
}

impl Wave {
    /// One enemy, as its kind has it.
    fn usual(kind: Kind, path: Path, attacks: Vec<Attack>) -> Self {
        let traits = kind.traits();
        Self {
            name: String::new(),
            start: 0,
            kind,
            mind: traits.mind,
            path,
            speed: traits.speed,
            size: traits.size,
            count: 1,
            gap: 0,
            spacing: Vec2::ZERO,
            mirror: false,
            delay: DELAY,
            reload: if kind.has_phases() { BOSS_RELOAD } else { RELOAD },
            score: traits.score,
            prize: traits.prize,
            attacks,
        }
    }
}
