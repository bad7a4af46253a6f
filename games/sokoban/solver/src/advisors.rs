//! Rules of thumb. Each recommends at most one of a position's moves.

use crate::features::{Features, Move};

/// Ranks a move's features, given the present ones; `None` if it has nothing to say for them.
pub(crate) type Advisor = fn(Features, Features) -> Option<(u16, u16, Features)>;

pub(crate) fn advisors(approaches: bool) -> impl Iterator<Item = Advisor> {
    let usual: [Advisor; 6] = [packer, connector, unbridger, cooler, explorer, rescuer];
    usual.into_iter().chain(approaches.then_some(approacher as Advisor))
}

fn keeps_the_packing(now: Features, then: Features) -> bool {
    then.packed <= now.packed && then.late <= now.late
}

fn does_no_harm(now: Features, then: Features) -> bool {
    keeps_the_packing(now, then) && then.regions <= now.regions && then.bridges <= now.bridges
}

fn packer(now: Features, then: Features) -> Option<(u16, u16, Features)> {
    (then.packed < now.packed).then_some((0, 0, then))
}

fn connector(now: Features, then: Features) -> Option<(u16, u16, Features)> {
    (then.regions < now.regions && keeps_the_packing(now, then)).then_some((then.regions, 0, then))
}

fn unbridger(now: Features, then: Features) -> Option<(u16, u16, Features)> {
    (then.bridges < now.bridges && does_no_harm(now, then)).then_some((then.bridges, 0, then))
}

fn cooler(now: Features, then: Features) -> Option<(u16, u16, Features)> {
    (then.hotspots < now.hotspots && does_no_harm(now, then)).then_some((then.hotspots, 0, then))
}

fn explorer(now: Features, then: Features) -> Option<(u16, u16, Features)> {
    (then.shut_off < now.shut_off && keeps_the_packing(now, then)).then_some((
        then.shut_off,
        0,
        then,
    ))
}

fn rescuer(now: Features, then: Features) -> Option<(u16, u16, Features)> {
    (then.late < now.late).then_some((0, 0, then))
}

fn approacher(now: Features, then: Features) -> Option<(u16, u16, Features)> {
    (then.distance < now.distance && does_no_harm(now, then) && then.hotspots <= now.hotspots)
        .then_some((0, 0, then))
}

/// The place of the move that an advisor likes best.
pub(crate) fn favourite(advisor: Advisor, now: Features, moves: &[Move]) -> Option<usize> {
    let ranks = moves
        .iter()
        .enumerate()
        .filter_map(|(place, it)| Some((advisor(now, it.features)?, place)));
    ranks.min().map(|best| best.1)
}
