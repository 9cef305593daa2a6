//! Whole fights, stepped through `Arena` in a scene of plain shapes.

mod brawl;
mod damage;
mod duels;
mod first_person;
mod host;
mod level;
mod online;
mod properties;
mod recordings;
mod scene;
mod sword;
