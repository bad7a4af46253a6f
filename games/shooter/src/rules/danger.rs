//! How enemies hurt players: bullets and collisions.

use coinop::collision::polygon_contains;
use coinop::math::{Vec2, vec2};

use super::shots::first_touch;
use super::{Act, FIELD, Life, Pickup, Pilot, Prize, Shooter, Tick, Tuning, What};
use crate::bulletml::Bullet;

/// How far outside the field a bullet lives, in pixels.
const BULLET_MARGIN: f32 = 24.0;
const GRAZE_POINTS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Brush {
    Miss,
    Graze,
    Hit,
}

impl Shooter {
    pub(super) fn endanger_pilots(&mut self, tick: &mut Tick<'_>) {
        self.lose_struck_planes(tick);
        self.fly_bullets(tick);
        self.ram_pilots(tick);
        if self.pilots.iter().all(|pilot| pilot.life == Life::Out) {
            self.progress.begin(Act::Lost);
        }
    }

    fn fly_bullets(&mut self, tick: &mut Tick<'_>) {
        let (tuning, bounds) = (&tick.setup.content.tuning, FIELD.grown(BULLET_MARGIN));
        let ways = self.pilots.map(|pilot| (pilot.position, pilot.velocity));
        let mut meet = |bullet: &mut Bullet| {
            for pilot in self.pilots.iter_mut().filter(|pilot| pilot.can_be_hit()) {
                match brush(bullet, pilot, tuning) {
                    Brush::Hit if !tuning.is_preview => {
                        strike(pilot, tick);
                        return false;
                    }
                    Brush::Graze if !bullet.is_grazed => {
                        bullet.is_grazed = true;
                        self.progress.tally.grazes += 1;
                        self.progress.award(GRAZE_POINTS);
                        What::Grazed.at(bullet.position.midpoint(pilot.position), tick);
                    }
                    _ => {}
                }
            }
            true
        };
        self.swarm.fly(
            #[inline(always)]
            |bullet| {
                // The hull lies within the graze radius, and nearly every bullet is far outside both.
                let is_near = |(position, velocity): (Vec2, Vec2)| {
                    let reach = tuning.graze_radius + (bullet.velocity - velocity).abs();
                    let apart = (bullet.position - position).abs();
                    (apart.x <= reach.x) & (apart.y <= reach.y)
                };
                (!(is_near(ways[0]) | is_near(ways[1])) || meet(bullet))
                    && bounds.contains(bullet.position)
            },
        );
    }

    /// An ordinary enemy does not survive the crash either.
    fn ram_pilots(&mut self, tick: &mut Tick<'_>) {
        let (stage, tuning) = (self.stage(tick.setup), &tick.setup.content.tuning);
        for pilot in self.pilots.iter_mut().filter(|pilot| pilot.can_be_hit() && !tuning.is_preview)
        {
            let before = pilot.body(tuning).moved(-pilot.velocity);
            let rammed = self.enemies.iter_mut().find(|(_, enemy)| {
                let solid = enemy.body(stage).moved(-enemy.velocity);
                first_touch(before, pilot.velocity - enemy.velocity, solid).is_some()
            });
            if let Some((_, enemy)) = rammed {
                if !enemy.wave(stage).kind.has_phases() {
                    enemy.hp = 0;
                }
                strike(pilot, tick);
            }
        }
    }

    fn lose_struck_planes(&mut self, tick: &mut Tick<'_>) {
        for seat in 0..self.pilots.len() {
            match self.pilots[seat].life {
                Life::Struck(..=1) => self.lose_plane(seat, tick),
                Life::Struck(ticks) => self.pilots[seat].life = Life::Struck(ticks - 1),
                _ => {}
            }
        }
    }

    /// The level of power that is lost with a plane is thrown clear, to be caught again.
    fn lose_plane(&mut self, seat: usize, tick: &mut Tick<'_>) {
        let pilot = &mut self.pilots[seat];
        What::PlaneLost.at(pilot.position, tick);
        pilot.life = match pilot.spares {
            0 => Life::Out,
            _ => Life::Down(tick.setup.content.tuning.respawn_ticks),
        };
        pilot.spares = pilot.spares.saturating_sub(1);
        if pilot.power > 1 {
            pilot.power -= 1;
            let place = pilot.position.midpoint(FIELD.centre());
            self.pickups.push(Pickup::thrown(Prize::Power, place, vec2(0.0, -4.0)));
        }
        self.progress.tally.planes_lost += 1;
        self.forfeit_phase_bonus();
    }
}

fn strike(pilot: &mut Pilot, tick: &mut Tick<'_>) {
    pilot.life = Life::Struck(tick.setup.content.tuning.rescue_ticks);
    What::Struck.at(pilot.position, tick);
}

/// Follows the bullet's centre over the whole tick, as seen from the moving plane.
#[inline]
fn brush(bullet: &Bullet, pilot: &Pilot, tuning: &Tuning) -> Brush {
    let (to, step) = (bullet.position - pilot.position, bullet.velocity - pilot.velocity);
    let reach = tuning.graze_radius;
    if enters(&tuning.hull, to - step, to) {
        Brush::Hit
    } else if to.length_squared() < reach * reach {
        Brush::Graze
    } else {
        Brush::Miss
    }
}

/// Whether a point that goes straight `from` one place `to` another ends in or crosses a polygon.
fn enters(hull: &[Vec2], from: Vec2, to: Vec2) -> bool {
    let straddle = |a: Vec2, b: Vec2, c: Vec2, d: Vec2| {
        ((b - a).perp_dot(c - a) > 0.0) != ((b - a).perp_dot(d - a) > 0.0)
    };
    let mut edges = hull.iter().zip(hull.iter().cycle().skip(1));
    polygon_contains(hull, to)
        || edges.any(|(&a, &b)| straddle(a, b, from, to) && straddle(from, to, a, b))
}
