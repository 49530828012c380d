use super::{Matrix, Numbers, Simplex, Sparse};

/// Recipes with loops and by-products, in amounts from tenths to hundreds. Each row can be made from
/// earlier ones, and every tenth may have no surplus.
fn tangle(seed: u64, rows: usize) -> Numbers {
    let mut rng = fastrand::Rng::with_seed(seed);
    let is_equation = Vec::from_iter((0..rows).map(|row| row % 10 == 9));
    let mut numbers = Numbers { is_equation, ..Numbers::default() };
    for (row, is_first) in (0..rows).flat_map(|row| [(row, true), (row, false)]) {
        let amount = |rng: &mut fastrand::Rng| [0.1_f64, 1.0, 1.0, 2.0, 5.0, 100.0][rng.usize(..6)];
        let mut column = vec![(row, amount(&mut rng))];
        for _ in 0..if row < 4 { 0 } else { 4 } {
            let other = rng.usize(..if is_first { row } else { rows });
            let sign = if !is_first && rng.u8(..3) == 0 { 1.0 } else { -1.0 };
            if column.iter().all(|(listed, _)| *listed != other) {
                column.push((other, sign * amount(&mut rng).min(column[0].1)));
            }
        }
        numbers.columns.push(column);
        numbers.costs.push(if row < 4 { row as f64 } else { 1.0 / 4096.0 });
    }
    numbers
}

#[test]
fn each_answer_meets_its_goal_at_the_cost_that_the_solver_crate_finds() {
    for seed in 0..6 {
        let numbers = tangle(seed, 80);
        let cost = |mix: &Sparse| mix.iter().map(|(it, level)| numbers.costs[*it] * level).sum();
        let mut simplex = Simplex::new(&numbers);
        for goal in (0..80).rev().step_by(7) {
            let mix = simplex.solve(&[(goal, 1.0)]).expect("an answer with a proof");
            let mut left = vec![0.0; 80];
            left[goal] = -1.0;
            for &(column, level) in &mix {
                for &(row, entry) in &numbers.columns[column] {
                    left[row] += entry * level;
                }
            }
            for (left, is_equation) in left.iter().zip(&numbers.is_equation) {
                assert!(*left > -1e-7 && (*left < 1e-7 || !is_equation), "{seed}, {goal}: {left}");
            }
            let [ours, theirs]: [f64; 2] =
                [cost(&mix), cost(&numbers.solve(&[(goal, 1.0)]).unwrap())];
            assert!(
                (ours - theirs).abs() <= 1e-6 * theirs + 1e-7,
                "{seed}, {goal}: {ours} {theirs}"
            );
        }
    }
}

#[test]
fn a_mix_that_falls_short_or_costs_too_much_has_no_proof() {
    let columns = vec![vec![(0, 1.0)], vec![(0, 1.0)]];
    let matrix = Matrix::new(&Numbers { columns, costs: vec![1.0, 2.0], is_equation: vec![false] });
    let proves = |mix, price| matrix.proves(&vec![(0, 1.0)], &vec![mix], &[price]);
    assert!(proves((0, 1.0), 1.0));
    assert!(!proves((0, 0.5), 0.5), "too little is made");
    assert!(!proves((1, 1.0), 1.0), "it costs more than it is worth");
    assert!(!proves((1, 1.0), 2.0), "the other way gains at this price");
}
