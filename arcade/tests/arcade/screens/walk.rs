//! Finds the arcade's screens by pressing whatever each one offers, and checks every one.
//!
//! Set `COINOP_SCREENS` to a folder to get a picture of each.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use coinop::internal::backend::Target;
use coinop::internal::{App, DeviceEvent, InputDevice, Language};
use coinop::prelude::*;
use coinop_maze::{Campaign, MazeChase};

use super::checks::faults;
use super::player::{DESKTOP, Player, SIDEWAYS, UPRIGHT};
use crate::files::{ONE_PUSH, demo_replay};

/// Dango Hop is first, because its runs are the quickest to end.
const TITLES: [&str; 5] = ["Dango Hop", "Puffin Pier", "Hedgelight", "Foxglove Run", "Squall Line"];
const LAUNCHER: Place = ("GameList", "");
/// Playing a run to its end is one more way to leave its screen.
const FINISH: &str = "(finish)";
const MAX_STEPS: usize = 1500;
const MAX_STEPS_TO_ONE_GOAL: usize = 12;

/// A screen, and the menu that is over it.
type Place = (&'static str, &'static str);

struct Walker {
    player: Player,
    language: Language,
    /// Where each label that has been pressed led.
    routes: BTreeMap<Place, BTreeMap<String, Place>>,
    /// The labels that each place offered when it was last seen.
    offers: BTreeMap<Place, Vec<String>>,
    /// The game that is being explored, and the places that it has shown.
    title: &'static str,
    visited: BTreeSet<Place>,
    pages_seen: BTreeSet<&'static str>,
    faults: BTreeSet<String>,
}

impl Walker {
    fn place(&self) -> Place {
        let app = &self.player.app;
        let has_keyboard =
            app.page_name().is_some() && app.targets().iter().any(|target| target.label == "Shift");
        (app.screen_name(), if has_keyboard { "Keyboard" } else { app.page_name().unwrap_or("") })
    }

    /// The labels that are worth pressing here. A row that is left out must still be within reach.
    fn labels(&mut self, place: Place, is_new: bool) -> Vec<String> {
        let targets = self.player.targets();
        let is_touch = self.player.device == InputDevice::Touch;
        let last_row = targets.iter().rposition(|target| target.clip.is_some());
        if let Some(last) = last_row.filter(|_| is_new && !place.1.is_empty()) {
            self.player.reach(last);
            self.check(place);
        }
        let is_wanted = |(index, target): &(usize, &Target)| match (place, &*target.label) {
            (_, label) if label == "Quit" || target.is_disabled => false,
            (_, "Close") => true,
            (LAUNCHER, label) => label == "Settings",
            (("Play" | "Playtest", ""), label) => label == "Pause",
            (("Replay", ""), label) => label == "Pause" || is_touch,
            // These have rows without end, which are all alike.
            ((_, "Files" | "Levels" | "Controls" | "EditorHelp"), _) => {
                *index == 0 && place.1 != "Files"
            }
            ((_, "Keyboard"), label) => label == "q" || label == "Q" || label == "Done",
            ((_, "Settings"), _) => !target.is_adjustable,
            // The only value that opens a page is the level of a game that has a level browser.
            (_, label) => !target.is_adjustable || label.starts_with("1. ") || place.1.is_empty(),
        };
        let mut labels = Vec::from_iter(
            targets.iter().enumerate().filter(is_wanted).map(|(_, target)| target.label.clone()),
        );
        match place {
            ("Play", "") => labels.insert(0, FINISH.into()),
            LAUNCHER if !self.title.is_empty() => labels.push(self.title.into()),
            _ => {}
        }
        labels
    }

    fn check(&mut self, (screen, page): Place) {
        let faults = faults(&self.player).into_iter();
        self.faults.extend(faults.map(|fault| format!("{screen} {page}: {fault}")));
    }

    fn look(&mut self) -> Place {
        let place = self.place();
        let app = &self.player.app;
        let is_new = self.visited.insert(place);
        self.pages_seen.extend(app.page_name());
        if is_new {
            let name = format!("{:?} {} {} {}", self.language, app.title(), place.0, place.1);
            self.player.save_picture(&name);
        }
        self.check(place);
        let labels = self.labels(place, is_new);
        self.offers.insert(place, labels);
        place
    }

    /// The first press on the shortest known way to a press that `is_goal`, and that last press.
    fn plan(
        &self,
        from: Place,
        is_goal: impl Fn(Place, &String) -> bool,
    ) -> Option<(String, (Place, String))> {
        let mut queue = VecDeque::from([(from, None)]);
        let mut seen = BTreeSet::from([from]);
        while let Some((place, first)) = queue.pop_front() {
            for label in self.offers.get(&place).into_iter().flatten() {
                let first = first.unwrap_or(label);
                if is_goal(place, label) {
                    return Some((first.clone(), (place, label.clone())));
                }
                let next = self.leads_to(place, label).filter(|&next| seen.insert(next));
                queue.extend(next.map(|next| (next, Some(first))));
            }
        }
        None
    }

    fn leads_to(&self, place: Place, label: &str) -> Option<Place> {
        self.routes.get(&place)?.get(label).copied()
    }

    fn take(&mut self, from: Place, label: String) -> Place {
        match &*label {
            FINISH => self.player.finish_run(),
            label => self.player.choose(label),
        };
        let to = self.look();
        self.routes.entry(from).or_default().insert(label, to);
        to
    }

    /// Presses every label that is new, visits every place that this game has not shown, and then
    /// returns to the launcher.
    fn explore(&mut self) {
        let mut place = self.look();
        let mut attempts = BTreeMap::new();
        for _ in 0..MAX_STEPS {
            let is_goal = |from: Place, label: &String| {
                let to = self.leads_to(from, label);
                let is_new = to.is_none_or(|to| !self.visited.contains(&to));
                is_new && attempts.get(&(from, label.clone())) < Some(&MAX_STEPS_TO_ONE_GOAL)
            };
            let is_way_out =
                |from: Place, label: &String| self.leads_to(from, label) == Some(LAUNCHER);
            let label = match self.plan(place, is_goal) {
                Some((label, goal)) => {
                    *attempts.entry(goal).or_insert(0) += 1;
                    label
                }
                None if place == LAUNCHER => return,
                None => {
                    self.plan(place, is_way_out)
                        .unwrap_or_else(|| {
                            panic!("{place:?} has no way out: {:?}", self.offers[&place])
                        })
                        .0
                }
            };
            place = self.take(place, label);
        }
        panic!("the walk goes round in circles at {place:?}");
    }

    fn explore_after(&mut self, event: DeviceEvent) {
        self.player.app.handle(event);
        self.player.settle();
        self.explore();
    }

    /// Drops a file on the window, and saves it again while it is being played.
    fn explore_after_saving(&mut self, name: &str, text: &str, edited: &str) {
        let path = self.player.home.path().join(name);
        std::fs::write(&path, text).unwrap();
        self.player.app.handle(DeviceEvent::FileDropped(path.clone()));
        if self.player.settle().app.screen_name() == "Title" {
            self.player.choose("Play");
        }
        self.player.steer(Direction::Left, true).wait(1, 50).steer(Direction::Left, false);
        if name.ends_with(".lua") {
            self.player.choose("Pause");
        }
        std::fs::write(&path, edited).unwrap();
        self.player.settle();
        self.explore();
    }
}

/// An earlier version of Hedgelight, whose replays no longer fit it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct OldMaze;

impl Game for OldMaze {
    const NAME: &str = "maze";
    type Content = Campaign;
    type Event = ();

    fn start(_: &Setup<Campaign>) -> Self {
        Self
    }

    fn step(&mut self, _: &mut Tick<Self>) {}
}

fn walk(device: InputDevice, size: (UVec2, u32), language: Language) {
    let mut walker = Walker {
        player: Player::new(device, size, language),
        language,
        routes: BTreeMap::new(),
        offers: BTreeMap::new(),
        title: "",
        visited: BTreeSet::new(),
        pages_seen: BTreeSet::new(),
        faults: BTreeSet::new(),
    };
    for title in TITLES {
        walker.title = title;
        walker.visited.clear();
        walker.explore();
    }

    walker.title = "";
    // The remaining screens are opened from outside: by a link, a dropped file or a saved one.
    for prefix in ["coinop-join:", "coinop:"] {
        let link = walker
            .player
            .copied
            .iter()
            .find(|text| text.starts_with(prefix))
            .expect("a link was copied");
        walker.explore_after(DeviceEvent::Pasted(link.clone()));
    }
    let mazes = demo_replay("maze").start::<MazeChase>().unwrap().setup().content.clone();
    let sim = Sim::<OldMaze>::new(Setup::new::<OldMaze>(mazes)).unwrap();
    let replay = Recorder::new(&sim).replay(&sim).to_bytes().unwrap();
    walker.explore_after(DeviceEvent::FilesUploaded(vec![("old.replay".into(), replay)]));
    let script =
        "return { name = 'tiny', start = function() return {} end, step = function() end }";
    walker.explore_after_saving("main.lua", script, &format!("{script} -- edited"));
    walker.explore_after_saving("a.xsb", ONE_PUSH, "######\n#@ $.#\n######\n");
    // A score in that file is listed among the game's other tables.
    walker.player.app.handle(DeviceEvent::FileDropped(walker.player.home.path().join("a.xsb")));
    walker
        .player
        .settle()
        .finish_run()
        .choose("Title screen")
        .choose("All games")
        .choose("Puffin Pier")
        .choose("Scores and replays");
    walker.explore();
    // Only a long run is asked about before it is dropped.
    walker
        .player
        .choose("Puffin Pier")
        .choose("Play")
        .wait(250, 250)
        .choose("Pause")
        .choose("Start again");
    walker.explore();

    let missed =
        Vec::from_iter(App::PAGE_NAMES.iter().filter(|&page| !walker.pages_seen.contains(page)));
    assert!(
        walker.faults.is_empty() && missed.is_empty(),
        "{:#?}\nnever seen: {missed:?}",
        walker.faults
    );
}

macro_rules! walks {
    ($($module:ident: $device:ident,)*) => {$(
        mod $module {
            use super::*;

            walks!(@sizes $device, upright UPRIGHT, sideways SIDEWAYS, desktop DESKTOP);
        }
    )*};
    (@sizes $device:ident, $($module:ident $size:ident),*) => {$(
        mod $module {
            use super::*;

            #[test]
            fn in_english() {
                walk(InputDevice::$device, $size, Language::English);
            }

            #[test]
            fn in_chinese() {
                walk(InputDevice::$device, $size, Language::SimplifiedChinese);
            }
        }
    )*};
}

walks! {
    by_touch: Touch,
    by_pad: Pad,
    by_keys: Keyboard,
}
