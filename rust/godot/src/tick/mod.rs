//! The simulation's host: it steps each world, answers the core's questions, and announces what happened.

mod arrivals;
mod colliders;
mod combat_world;
mod line;
mod models;
mod network;
mod nodes;
mod posing;
mod recorder;
mod relocation;
mod schedule;
mod scripts;
mod sights;
mod signals;
mod tactics;
