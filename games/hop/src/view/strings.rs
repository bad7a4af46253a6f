//! All the text that the game shows.

pub(crate) const TITLE: &str = "Dango Hop";
pub(crate) const CLASSIC: &str = "Classic";
pub(crate) const WILD: &str = "Wild";
pub(super) const JUMP: &str = "Hold, then let go to jump";
pub(super) const POWER_BAR: &str = "Power bar";
pub(super) const PAUSE: &str = "Pause";
pub(super) const CENTRE: &str = "Centre";
pub(super) const WAIT: &str = "Wait for it…";
pub(super) const BEST: &str = "Best";
pub(super) const SCORE: &str = "Score";
pub(super) const PLATFORMS: &str = "Platforms";
pub(super) const PLAYER: &str = "Player";
pub(super) const PLACE: &str = "Place";
pub(super) const GO: &str = "Go!";
pub(super) const FINISH: &str = "Finish";
pub(super) const WINNER: &str = "The winner";
pub(super) const MENU: &str = "Menu";
