//! Grid paths on the Moving AI benchmarks, beside plain A* from `pathfinding`.

use std::fs;

use haulcraft::grid::{Cell, GridMap};

use crate::Result;
use crate::table::Table;
use crate::timing::timed;

/// Whole numbers whose ratio is the square root of 2 to sixteen digits.
const STRAIGHT: u64 = 38_613_965;
const DIAGONAL: u64 = 54_608_393;
/// A* takes milliseconds for each problem of a large map, so those are sampled evenly.
const MOST_PROBLEMS: usize = 500;

/// A padded flat array, integer costs and the octile heuristic.
struct AStar {
    floor: Vec<bool>,
    stride: i32,
}

impl AStar {
    fn new(map: &GridMap) -> Self {
        let (width, height) = (map.width() as i32, map.height() as i32);
        let floor =
            (-1..=height).flat_map(|y| (-1..=width).map(move |x| map.is_floor([x, y]))).collect();
        Self { floor, stride: width + 2 }
    }

    fn length(&self, from: Cell, to: Cell) -> Option<f64> {
        let floor = |x: i32, y: i32| self.floor[((y + 1) * self.stride + x + 1) as usize];
        let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let successors = |&[x, y]: &Cell| {
            let open = steps.into_iter().filter(move |&(dx, dy)| {
                floor(x + dx, y + dy) && floor(x + dx, y) && floor(x, y + dy)
            });
            open.map(move |(dx, dy)| {
                ([x + dx, y + dy], if dx * dy == 0 { STRAIGHT } else { DIAGONAL })
            })
        };
        let octile = |&[x, y]: &Cell| {
            let (dx, dy) = (u64::from(x.abs_diff(to[0])), u64::from(y.abs_diff(to[1])));
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        };
        let (_, cost) = pathfinding::prelude::astar(&from, successors, octile, |at| *at == to)?;
        Some(cost as f64 / STRAIGHT as f64)
    }
}

pub fn run(table: &Table) -> Result {
    let Some(folder) = crate::data("movingai") else { return Ok(()) };
    let mut files =
        fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    for file in
        files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "scen"))
    {
        let text = fs::read_to_string(file)?;
        let rows: Vec<Vec<&str>> = text
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>())
            .filter(|row| row.len() == 9)
            .collect();
        let name = rows
            .first()
            .and_then(|row| row[1].rsplit('/').next())
            .ok_or("a scenario file has no rows")?;
        let map = GridMap::parse(&fs::read_to_string(folder.join(name))?)?;
        let ends = |row: &Vec<&str>| {
            Ok(([row[4].parse()?, row[5].parse()?], [row[6].parse()?, row[7].parse()?]))
        };
        let problems = rows
            .iter()
            .step_by(rows.len().div_ceil(MOST_PROBLEMS))
            .map(ends)
            .collect::<Result<Vec<(Cell, Cell)>>>()?;

        let peer = AStar::new(&map);
        let (ours, found) = timed(|| {
            Vec::from_iter(problems.iter().map(|(from, to)| Some(map.path(*from, *to)?.length())))
        });
        let (theirs, known) =
            timed(|| Vec::from_iter(problems.iter().map(|(from, to)| peer.length(*from, *to))));
        if !found
            .iter()
            .zip(&known)
            .all(|(a, b)| a.zip(*b).is_some_and(|(a, b)| (a - b).abs() < 1e-6))
        {
            return Err(format!("the lengths on {name} differ").into());
        }
        let count = problems.len() as f64;
        table.ratio(&format!("A path on `{name}`"), ours / count, ("A*", theirs / count), 5.0);
    }
    Ok(())
}
