//! Targets, and what a hit does to them.

mod deliver;
mod hit;
mod hurtbox;
mod receiver;
mod vitals;

pub use deliver::deliver;
pub use hit::CombatHit;
pub use hurtbox::CombatHurtbox;
pub use receiver::{HitMethods, Receiver, has_hit_method, vitals_of};
pub use vitals::CombatVitals;
