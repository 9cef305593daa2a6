//! The most of each thing that a game may ask for. Each is well above real use, and `docs/reference/limits.md` lists them.

/// Hit windows that follow one clip of one mixer.
pub const WINDOWS_PER_CLIP: usize = 256;
pub const MOVES_PER_MOVESET: usize = 512;
/// Cancel, armour, invulnerability and parry windows.
pub const WINDOWS_PER_MOVE: usize = 64;
/// A move's links, and the other lists of names in a moveset file.
pub const NAMES_PER_LIST: usize = 256;
pub const ALIVE_PER_SPAWNER: usize = 4096;
pub const STATUSES_PER_TARGET: usize = 32;
pub const CONDITIONS_PER_MOVE: usize = 16;
/// In one world, those that have stuck included.
pub const PROJECTILES: usize = 1024;
/// Online: the fighters of one client, the intents in one of its ticks, and the bytes of a button's name.
pub const FIGHTERS_PER_PEER: usize = 4;
pub const INTENTS_PER_TICK: usize = 32;
pub const NAME_BYTES: usize = 64;
/// The fighters that a client follows.
pub const ONLINE_FIGHTERS: usize = 8192;
