//! Baron Bullfrog sits, crouches and leaps at the hero, and grows quicker as he is hurt.

use coinop::math::Vec2;

use super::{Actor, Event, Scope};

pub(crate) const HEALTH: u8 = 12;
/// A stomp is worth this many acorns.
pub(crate) const STOMP_DAMAGE: u8 = 4;
/// How long he reels from a stomp.
pub(super) const DAZE_TICKS: u8 = 80;
/// He takes no notice of a hero who is more pixels than this from his home.
const SIGHT: f32 = 240.0;
/// He never aims further than this many pixels from home.
const LEASH: f32 = 150.0;
const LEAP_SPEED: f32 = 7.0;
const LEAP_TICKS: f32 = 48.0;
const FASTEST_LEAP: f32 = 2.75;

/// The ticks he sits for between leaps.
pub(crate) fn patience(boss: &Actor) -> u16 {
    40 + 5 * u16::from(boss.health)
}

/// Whether he has seen a hero at this place.
pub(crate) fn is_roused(boss: &Actor, hero: Vec2) -> bool {
    (hero - boss.route.from).abs().max_element() < SIGHT
}

/// Decides on a leap, and returns his speed across.
pub(super) fn think(boss: &mut Actor, hero: Vec2, scope: &mut Scope<'_, '_>) -> f32 {
    if !boss.body.grounded {
        return boss.body.velocity.x.abs();
    }
    let (home, feet) = (boss.route.from, boss.body.feet);
    let across = hero.x.clamp(home.x - LEASH, home.x + LEASH) - feet.x;
    if boss.daze > 0 || !is_roused(boss, hero) {
        boss.age = 0;
        return 0.0;
    }
    boss.facing = across.signum();
    if boss.age < patience(boss) {
        return 0.0;
    }
    boss.body.velocity.y = -LEAP_SPEED;
    scope.emit(Event::BossLeapt(feet));
    (across.abs() / LEAP_TICKS).min(FASTEST_LEAP)
}
