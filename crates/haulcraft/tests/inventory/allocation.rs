//! Plain items come and go without the allocator.

use allocation_counter::measure;
use haulcraft::{Amount, Economy};

use crate::fixture::{slots, world};

#[test]
fn adding_removing_and_moving_plain_items_allocates_nothing() {
    for def in [slots(20), slots(5000), slots(20).max_weight(500).accepts("ore").limits("99 ore")] {
        let (mut economy, [bag, chest]) = world([def.clone(), def]);
        let ore = economy.content().item_id("ore").unwrap();
        let round = |economy: &mut Economy| {
            economy.add(bag, "35 ore").unwrap();
            economy.add(bag, (ore, 7)).unwrap();
            economy.move_items(bag, chest, (ore, 12)).unwrap();
            economy.remove(chest, "12 ore").unwrap();
            assert_eq!(economy.remove_partial(bag, (ore, 99)), Ok(30));
            let mut events = 0;
            economy.for_each_event(|_, _| events += 1);
            assert!(events > 0);
        };
        // An item's first arrival makes its rows in the ledger and the index.
        round(&mut economy);
        assert_eq!(measure(|| (0..100).for_each(|_| round(&mut economy))).count_total, 0);

        let marked = Amount::of("ore").data("a", 1);
        assert!(measure(|| economy.add(bag, &marked).unwrap()).count_total > 0);
    }
}
