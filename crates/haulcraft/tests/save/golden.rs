//! Saves that were written once, and must load for good. `docs/saves.md` tells how to add one.

use haulcraft::{Economy, RULES_VERSION, Save};

use crate::{count, edited, totals};

const JSON: &[u8] = include_bytes!("golden/v1.json");
const BINARY: &[u8] = include_bytes!("golden/v1.save");

fn loaded(bytes: &[u8]) -> Economy {
    let mut economy = Economy::new(edited(&[]));
    let report = economy.load(&Save::read(bytes).unwrap()).unwrap();
    assert!(report.is_empty(), "{report}");
    economy
}

/// Whoever changes these hashes after a release raises the version of the rules too.
#[test]
fn the_golden_saves_give_the_pinned_hashes_now_and_after_two_minutes() {
    for bytes in [JSON, BINARY] {
        let mut economy = loaded(bytes);
        let at_once = economy.hash();
        economy.advance(120 * 60);
        let hashes = format!("{at_once:016x} {:016x}", economy.hash());
        assert_eq!((RULES_VERSION, hashes.as_str()), (1, "4884f7041d6fa5ef 2942209ba7053410"));
    }
}

/// This holds under any version of the rules.
#[test]
fn the_golden_saves_hold_what_they_were_made_with() {
    for bytes in [JSON, BINARY] {
        let economy = loaded(bytes);
        assert_eq!(economy.now(), 435);
        assert_eq!([count(&economy, "rack", "sword"), count(&economy, "fridge", "berry")], [1, 6]);
        assert_eq!(["log", "potion", "crate_bot"].map(|item| totals(&economy)[item]), [32, 2, 1]);
        let kinds = (economy.actors().count(), economy.robots().count(), economy.pickups().count());
        assert_eq!(kinds, (3, 6, 2));
    }
}
