//! The large scene as a game would write it by hand: flat arrays, floats, a dense grid, and an
//! update of every robot on every tick. It has no ledger, undo, events or claims on room.

use crate::scene::{LOAD, Layout, SPACING};

const RADIUS: f32 = 15.0;
const STEP: f32 = 5.0 / 60.0;
const HANDLING: u32 = 30;
const CELL: f32 = 32.0;

#[derive(Clone, Copy)]
enum State {
    Idle,
    Fetching,
    PickingUp(u32),
    Carrying,
    Storing(u32),
}

struct Robot {
    at: [f32; 2],
    home: [f32; 2],
    goal: [f32; 2],
    state: State,
    stack: usize,
    chest: usize,
    next_search: u64,
}

struct Stack {
    at: [f32; 2],
    item: u32,
    claimed: bool,
}

struct Chest {
    at: [f32; 2],
    slots: [(u32, u32); 20],
}

/// Indexes of things, by cell.
struct Grid {
    side: usize,
    cells: Vec<Vec<usize>>,
}

fn squared(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
}

impl Grid {
    fn cell(&mut self, [x, y]: [f32; 2]) -> &mut Vec<usize> {
        &mut self.cells[(y / CELL) as usize * self.side + (x / CELL) as usize]
    }

    /// The nearest to `centre` within the radius of the things that `place` gives a position.
    fn nearest(
        &self,
        centre: [f32; 2],
        place: impl Fn(usize) -> Option<[f32; 2]>,
    ) -> Option<usize> {
        let [columns, rows] =
            centre.map(|c| ((c - RADIUS) / CELL) as usize..=((c + RADIUS) / CELL) as usize);
        let near =
            rows.flat_map(|y| columns.clone().flat_map(move |x| &self.cells[y * self.side + x]));
        let within = near.filter_map(|index| Some((squared(place(*index)?, centre), *index)));
        within
            .filter(|(distance, _)| *distance <= RADIUS * RADIUS)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, index)| index)
    }
}

pub struct World {
    layout: Layout,
    robots: Vec<Robot>,
    stacks: Vec<Stack>,
    free: Vec<usize>,
    chests: Vec<Chest>,
    stack_grid: Grid,
    chest_grid: Grid,
}

impl World {
    pub fn new(layout: Layout) -> Self {
        let side = (layout.side() as f32 * SPACING as f32 / CELL) as usize + 2;
        let grid = || Grid { side, cells: vec![Vec::new(); side * side] };
        let (robots, stacks, free, chests) = Default::default();
        let mut world =
            Self { layout, robots, stacks, free, chests, stack_grid: grid(), chest_grid: grid() };
        for index in 0..layout.robots {
            let (at, next_search) =
                (layout.home(index).map(|c| c as f32), layout.phase(index) % 60);
            let mut slots = [(0, 0); 20];
            slots[0] = (1, LOAD as u32);
            world.chests.push(Chest { at, slots });
            world.chest_grid.cell(at).push(index as usize);
            world.robots.push(Robot {
                at,
                home: at,
                goal: at,
                state: State::Idle,
                stack: 0,
                chest: 0,
                next_search,
            });
        }
        world
    }

    pub fn tick(&mut self, tick: u64) {
        for at in self.layout.drops(tick) {
            let stack = Stack { at: at.map(|c| c as f32), item: 1, claimed: false };
            let index = self.free.pop().unwrap_or(self.stacks.len());
            self.stack_grid.cell(stack.at).push(index);
            match self.stacks.get_mut(index) {
                Some(place) => *place = stack,
                None => self.stacks.push(stack),
            }
        }
        (0..self.robots.len()).for_each(|robot| self.update(robot, tick));
    }

    #[inline]
    fn update(&mut self, index: usize, tick: u64) {
        if matches!(self.robots[index].state, State::Idle) && self.robots[index].next_search <= tick
        {
            self.search(index, tick);
        }
        let robot = &mut self.robots[index];
        let state = robot.state;
        robot.state = match state {
            State::Idle => return,
            State::Fetching if robot.walk() => State::PickingUp(HANDLING),
            State::Carrying if robot.walk() => State::Storing(HANDLING),
            State::PickingUp(1) => {
                self.stack_grid
                    .cell(self.stacks[robot.stack].at)
                    .retain(|stack| *stack != robot.stack);
                self.free.push(robot.stack);
                robot.goal = self.chests[robot.chest].at;
                State::Carrying
            }
            State::Storing(1) => {
                let slots = self.chests[robot.chest].slots.iter_mut();
                slots.filter(|slot| slot.1 == 0).take(1).for_each(|slot| *slot = (1, LOAD as u32));
                State::Idle
            }
            State::PickingUp(left) => State::PickingUp(left - 1),
            State::Storing(left) => State::Storing(left - 1),
            walking => walking,
        };
    }

    fn search(&mut self, index: usize, tick: u64) {
        let (robot, stacks, chests) = (&mut self.robots[index], &mut self.stacks, &self.chests);
        robot.next_search = tick + 60;
        let free = |stack: usize| {
            Some(&stacks[stack]).filter(|stack| !stack.claimed).map(|stack| stack.at)
        };
        let Some(stack) = self.stack_grid.nearest(robot.home, free) else { return };
        let takes = |chest: &&Chest| {
            chest.slots.iter().any(|slot| slot.0 == stacks[stack].item)
                && chest.slots.iter().any(|slot| slot.1 == 0)
        };
        let Some(chest) = self
            .chest_grid
            .nearest(robot.home, |chest| Some(&chests[chest]).filter(takes).map(|chest| chest.at))
        else {
            return;
        };
        stacks[stack].claimed = true;
        (robot.stack, robot.chest, robot.goal, robot.state) =
            (stack, chest, stacks[stack].at, State::Fetching);
    }

    /// The logs in each chest.
    pub fn stock(&self) -> Vec<u64> {
        self.chests
            .iter()
            .map(|chest| chest.slots.iter().map(|slot| u64::from(slot.1)).sum())
            .collect()
    }
}

impl Robot {
    /// Takes a step, and says whether it has arrived.
    #[inline]
    fn walk(&mut self) -> bool {
        let distance = squared(self.at, self.goal).sqrt();
        let part = (STEP / distance).min(1.0);
        self.at = [0, 1].map(|axis| self.at[axis] + (self.goal[axis] - self.at[axis]) * part);
        distance <= STEP
    }
}
