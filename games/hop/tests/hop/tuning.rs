//! Users' tuning files.

use coinop::{File, Levels, Result, embed_assets};
use coinop_hop::{Curve, Tuning};

use crate::tuning;

fn read(text: &str) -> Result<Tuning> {
    Tuning::read(&File::from_bytes("t.toml", text), &embed_assets!())
}

#[test]
fn a_file_changes_only_the_keys_that_it_has() {
    let mut expected = tuning();
    (expected.gravity, expected.charge_curve) = (600.0, Curve::SquareRoot);
    assert_eq!(
        read("\u{feff}# floaty\r\nGravity = 600 \r\ncharge_curve = \"Square_Root\""),
        Ok(expected)
    );
    assert!(Tuning::recognises(&File::from_bytes("t.TOML", "gravity=1")));
    assert!(!Tuning::recognises(&File::from_bytes("Cargo.toml", "name = 'x'")));
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (text, message) in [
        ("\ngravty = 600", "t.toml:2: there is no key `gravty`"),
        ("gravity = heavy", "t.toml:1: "),
        ("shrink = 0\ngravity = nan", "t.toml:2: `gravity` must be from 50 to 5000"),
        ("gravity = 5000", "t.toml:1: no jump is long or high enough"),
        (
            "forward_per_second = 900\nupward_per_second = 0",
            "t.toml: the smallest platforms would leave under 3 ticks",
        ),
    ] {
        let found = read(text).unwrap_err().headline();
        assert!(found.starts_with(message), "{found}");
    }
}
