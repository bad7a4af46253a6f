use coinop::{Levels, Outcome, Sim, embed_assets};

use super::{LATER, Rig};
use crate::Stages;
use crate::rules::{Act, Campaign, FIRE, Life, Role, Shooter, What};

const BOSS: &str =
    "[b]\ntime=0\npath=(240,150)\ntype=boss\nmind=retreat\nphase1=none,10,5\nphase2=none,10,5\n";

fn bonuses(rig: &Rig) -> Vec<u32> {
    let bonus = |what| if let What::PhaseEnded { bonus } = what { Some(bonus) } else { None };
    rig.events.iter().filter_map(|event| bonus(event.what)).collect()
}

#[test]
fn a_stage_with_no_boss_is_won_when_its_last_enemy_is_gone() {
    let mut rig = Rig::new("[a]\ntime=2.5\npath=(40,-20) (120,200) (400,260)\ncount=5");
    assert!((0..2000).any(|_| rig.wait(1).progress.act == Act::Tally));
    assert_eq!(rig.game().progress.tally.met, 5);
    assert!(rig.events.iter().all(|event| !matches!(event.what, What::Destroyed(_))));
    rig.wait(420);
    assert_eq!(rig.sim.status().outcome, Outcome::Won);
}

#[test]
fn a_phase_ends_by_damage_with_a_bonus_or_by_time_without() {
    let mut rig = Rig::new(&format!("{BOSS}{LATER}"));
    rig.hold(&[FIRE], 70);
    assert_eq!(rig.wait(800).progress.act, Act::Tally);
    assert_eq!(bonuses(&rig), [12_000, 0]);
}

#[test]
fn if_the_boss_and_the_last_plane_die_in_one_tick_the_stage_is_won() {
    for (boss_hp, outcome) in [(0, Outcome::Won), (1, Outcome::Lost)] {
        let mut rig = Rig::new(BOSS);
        rig.wait(400);
        rig.enemy().hp = boss_hp;
        let pilot = &mut rig.game().pilots[0];
        (pilot.life, pilot.spares) = (Life::Struck(1), 0);
        rig.wait(1000);
        assert_eq!(rig.sim.status().outcome, outcome);
    }
}

#[test]
fn no_phase_timer_runs_out_during_the_clear_screen() {
    let midboss = "[m]\ntime=0\npath=(90,150)\ntype=midboss\nphase1=fan,99,8\nphase2=fan,99,8";
    let mut rig = Rig::new(&format!("{BOSS}{midboss}"));
    rig.game().pilots[0].shield = 999;
    rig.wait(400);
    rig.enemy().hp = 0;
    assert_eq!(rig.wait(1).progress.act, Act::Tally);
    rig.events.clear();
    let game = rig.wait(400);
    assert_eq!((game.progress.act, game.swarm.len(), game.enemies.len()), (Act::Tally, 0, 0));
    assert!(bonuses(&rig).is_empty());
}

#[test]
fn two_players_lose_only_when_both_are_out() {
    let mut rig = Rig::with(LATER, "", "normal", 2);
    for (seat, outcome) in [(0, Outcome::Playing), (1, Outcome::Lost)] {
        let pilot = &mut rig.game().pilots[seat];
        (pilot.life, pilot.spares) = (Life::Struck(1), 0);
        rig.wait(5);
        assert_eq!(rig.sim.status().outcome, outcome);
    }
}

#[test]
fn each_built_in_stage_has_a_midboss_and_after_two_minutes_a_boss() {
    let stages = Stages::built_in(&embed_assets!()).unwrap();
    let campaign = stages.content(&crate::cabinet().default_choice()).unwrap();
    assert_eq!(campaign.stages.len(), 3);
    for stage in &campaign.stages {
        let with = |role| stage.waves.iter().find(|wave| wave.kind.role() == role).unwrap();
        assert!(with(Role::Midboss).attacks.len() >= 2 && with(Role::Boss).attacks.len() >= 3);
        assert!(with(Role::Boss).start >= 120 * 60);
    }
}

#[test]
fn a_campaign_from_a_replay_is_refused_if_it_could_break_the_rules() {
    let setup = Rig::new(BOSS).sim.setup().clone();
    let damages: [fn(&mut Campaign); 6] = [
        |campaign| campaign.stages.clear(),
        |campaign| campaign.stages[0].waves[0].attacks.clear(),
        |campaign| campaign.stages[0].waves[0].attacks[0].pattern = Some(7),
        |campaign| campaign.stages[0].waves[0].speed = f32::NAN,
        |campaign| campaign.stages[0].waves[0].count = u16::MAX,
        |campaign| campaign.tuning.points_per_plane = 0,
    ];
    for damage in damages {
        let mut setup = setup.clone();
        damage(&mut setup.content);
        assert!(Sim::<Shooter>::new(setup).is_err());
    }
}
