//! Melee Kit's rules, geometry and running state, free of any engine.

pub mod action;
pub mod ai;
pub mod authoring;
pub mod defence;
pub mod geometry;
pub mod id;
pub mod limits;
pub mod lock;
pub mod movement;
pub mod net;
pub mod portable;
pub mod sim;
pub mod trace;
pub mod view;
