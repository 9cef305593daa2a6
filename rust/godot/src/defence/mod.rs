//! Targets, and what a hit does to them.

mod aftermath;
mod deliver;
mod guard;
mod hit;
mod hurtbox;
mod life;
mod receiver;
mod upkeep;
mod vitals;

pub use deliver::deliver;
pub use guard::CombatGuard;
pub use hit::CombatHit;
pub use hurtbox::CombatHurtbox;
pub use life::Lives;
pub use receiver::{HitMethods, Receiver, has_hit_method, vitals_of};
pub use upkeep::{read_vitals, regenerate, write_vitals};
pub use vitals::CombatVitals;
