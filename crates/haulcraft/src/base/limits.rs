//! The stated limits. Each is far above real use; input past one is refused.

/// The most slots, or grid cells, in one container.
pub const SLOTS: u32 = 1_000_000;
/// The most slots in a container that is a grid, or whose slots have their own filters.
pub const SPECIAL_SLOTS: u32 = GRID_SIDE * GRID_SIDE;
/// The most cells along one side of a grid container or an item's shape.
pub const GRID_SIDE: u32 = 64;
/// How many containers deep an item may sit, the outermost included.
pub const NESTING: usize = 8;
/// How deeply lists and maps may nest in free data.
pub const DATA_DEPTH: usize = 32;
/// The largest count in one amount, and the largest balance in a wallet. JavaScript and Lua
/// hold it exactly.
pub const COUNT: u64 = (1 << 53) - 1;
/// The largest duration in seconds, weight, health, speed or factor.
pub const NUMBER: f64 = 1e9;
/// The most that one container can weigh, whatever its `max_weight`.
pub const WEIGHT: f64 = 9e12;
/// The furthest that a coordinate may be from the origin.
pub const COORDINATE: f64 = 1e6;
/// The highest tick rate.
pub const TICKS_PER_SECOND: u32 = 1_000;
/// The last tick: 148,000 years at 60 ticks a second.
pub const TICK: u64 = 1 << 48;
/// The most ground stacks that one drop of one item makes. Past it, the last is a larger pile.
pub const STACKS_PER_DROP: u64 = 10_000;
/// While this many stacks lie on the ground, what one stack spoils into falls as one pile.
pub const SPOILED_STACKS: u64 = 100_000;
/// The largest recording, and the largest save file that the command line opens.
pub const SAVE_BYTES: u64 = 1 << 30;
/// The memory that any save may take to read and load, however small its file.
pub const SAVE_MEMORY: u64 = 256_000_000;
/// The memory that a larger save may take for each byte of its file.
pub const SAVE_MEMORY_PER_BYTE: u64 = 10_000;
/// Not enforced: the empty slots between a container's stacks take no memory.
pub const SAVE_GAPS: u64 = 10_000_000;
/// The stacks that one load may split overflow into. The rest falls as larger piles.
pub const STACKS_PER_LOAD: u64 = 200_000;
/// The most deliveries that one crafting job makes at once; the rest follow on the next tick. One
/// delivery carries many units of a large batch, unless a modifier seam is installed.
pub const DELIVERIES_PER_TICK: u32 = 65_536;
/// The most units that a stock order starts on one tick. It regains one of them each tick.
pub const ORDER_BURST: u64 = 10_000;
/// The most crafts that a request starts on one tick. Each may be for many units.
pub const REQUEST_BURST: u32 = 256;
/// The bound on the search for a request's plan, in the planner's arithmetic steps.
pub const REQUEST_WORK: u64 = 2_000_000;
/// How deeply effects may run other effects, and loot tables roll other tables.
pub const EFFECT_DEPTH: usize = 64;
/// The most links that one effect runs, draws that one loot table makes, and `on_pickup` items that
/// one call applies.
pub const EFFECT_STEPS: u64 = 100_000;
/// The most stacks of one timed effect on one actor. Past it, the oldest ends.
pub const TIMED_STACKS: u32 = 1_000;
/// The most steps in a player's command, however they nest.
pub const CLIENT_STEPS: usize = 64;
/// The most objects, places, names and amounts in a player's command.
pub const CLIENT_MENTIONS: usize = 256;
/// The most bytes in one name or amount of a player's command.
pub const CLIENT_NAME: usize = 256;
/// The most stacks that a player's craft may come to, with each unit's counted apart.
pub const CLIENT_STACKS: u64 = 4_096;
/// The same, for a craft that drops what does not fit.
pub const CLIENT_DROPS: u64 = 256;
/// The most benches that the `count`s of one starting world make.
pub const COUNTED_BENCHES: u32 = 100_000;
/// The highest `rank` of a store, and the lowest below 0.
pub const RANK: i16 = 10_000;
