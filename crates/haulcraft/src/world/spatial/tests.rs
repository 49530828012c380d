use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

impl Located for Ticks {
    fn since(&self) -> Ticks {
        *self
    }
}

/// Heaps on one spot, crowds that split a cell, and strays far out, on both sides of the origin.
fn position() -> impl Strategy<Value = Position> {
    let step = prop_oneof![3 => Just(0), 3 => Just(20), 2 => Just(9_000), 1 => Just(300_000_000)];
    (step, [-3..=3, -3..=3, 0..=1], 0..8_u32).prop_map(|(step, xyz, space)| Position {
        space: Space(space / 7),
        xyz: xyz.map(|c: i32| c * step),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn searches_find_what_a_scan_of_everything_finds(
        steps in prop::collection::vec((position(), position(), 0..5_usize, any::<usize>()), 500),
    ) {
        let (mut index, mut all) = (SpatialIndex::<Ticks>::default(), Vec::<(Position, u64, Ticks)>::new());
        for ((at, from, size, pick), born) in steps.into_iter().zip(1_u64..) {
            if pick % 8 == 0 && !all.is_empty() {
                let (at, born, since) = all.remove(pick / 4 % all.len());
                prop_assert_eq!(index.remove(at, born), Some(since));
                prop_assert_eq!(index.get(at, born), None);
            } else if pick % 4 == 1 && !all.is_empty() {
                let place = pick / 4 % all.len();
                let (at, born, since) = &mut all[place];
                *since = if *since == ASIDE { *born / 16 } else { ASIDE };
                index.set(*at, *born, *since);
            } else {
                index.insert(at, born, born / 16);
                all.push((at, born, born / 16));
            }
            let area = Area { centre: at, radius: [0, 40, 18_000, 70_000, u32::MAX][size] };
            let inside = all.iter().filter(|(at, ..)| area.contains(*at));
            let mut seen = Vec::new();
            index.each(area, |entry| seen.push(entry.born));
            seen.sort_unstable();
            prop_assert_eq!(seen, inside.clone().map(|(_, born, _)| *born).collect::<Vec<_>>());

            let class = |since: Ticks| since.min(pick as u64 % 3 * 8);
            let accept = |entry: &Entry<Ticks>| (!entry.born.is_multiple_of(3)).then_some(());
            let accepted = inside.filter(|(_, born, _)| born % 3 > 0);
            let nearest = accepted.clone().map(|(at, born, _)| (0, from.squared(*at), *born)).min();
            prop_assert_eq!(index.nearest(area, from, accept).map(|(rank, ())| rank), nearest);
            let best = (accepted.filter(|(.., since)| *since != ASIDE))
                .map(|(at, born, since)| (class(*since), from.squared(*at), *born))
                .min();
            prop_assert_eq!(index.best(area, from, class, accept).map(|(rank, ())| rank), best);
            let present = all.iter().filter(|(at, _, since)| area.contains(*at) && *since != ASIDE);
            prop_assert!(present.clone().all(|(.., since)| index.oldest(area) <= *since));
            let is_rare = |born: u64| born % 64 == pick as u64 % 64;
            let has_rare = present.clone().any(|(_, born, _)| is_rare(*born));
            prop_assert_eq!(index.any(area, |entry| is_rare(entry.born)), has_rare);
            let mut ranks: Vec<_> =
                present.map(|(own, born, since)| (class(*since), at.squared(*own), *born)).collect();
            ranks.sort_unstable();
            ranks.truncate(5);
            let mut firsts = Vec::new();
            index.leading(area, class, |rank, _| {
                firsts.push(rank);
                firsts.sort_unstable();
                firsts.truncate(5);
                firsts.get(4).copied().unwrap_or(LAST)
            });
            prop_assert_eq!(firsts, ranks);
            prop_assert_eq!(index.len(), all.len());
        }
    }
}
