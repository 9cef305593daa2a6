//! A whole fight as one value, and the phases that step it.
//!
//! A [`Simulation`] holds a table for each kind of thing. A row is its running state, which a snapshot saves, and its
//! `setup`, which its node pushes. An [`Arena`] runs the phases, and asks a [`Host`] about the scene.

mod act;
mod animate;
mod blows;
mod body;
mod brain;
mod conditions;
mod contacts;
mod deliver;
mod envelope;
mod event;
mod fighter;
mod hit;
mod host;
mod intent;
mod juggle;
mod lock_search;
mod locks;
mod looking;
mod move_source;
mod movers;
mod posing;
mod recording;
mod replays;
mod resolve;
mod seat;
mod senses;
mod snapshot;
mod state;
mod step;
mod sweep;
mod travel;
mod vitals;
mod waves;
mod weapon;
mod window;
mod window_clock;

pub use body::{Body, BodyPlace, BodySetup, BodyTuning, DodgeTuning};
pub use brain::{Board, Brain, BrainSetup};
pub use contacts::{Collider, ColliderRole, NearQuery, Zone};
pub use deliver::deliver;
pub use envelope::{Envelope, Fault};
pub use event::Event;
pub use fighter::{Fighter, FighterSetup, Guard, Model};
pub use hit::{Hit, HitEvent, HitObject, Receiver, Way};
pub use host::{Colliders, HitSpan, Host, Level, Models, Nodes, Presence, Scripts, Sights, Tactician};
pub use intent::Intent;
pub use lock_search::{Claim, LockTarget};
pub use locks::{LockOrder, LockSetup, LockState, LockTuning};
pub use looking::Looking;
pub use movers::{ColliderSize, Movers, QUERY_MARGIN};
pub use posing::{ClipKeys, Obscurity, Posing, Showing};
pub use recording::{Reel, Tape};
pub use seat::{Row, Seat};
pub use senses::Stature;
pub use state::{Fight, Local, Simulation};
pub use step::Arena;
pub use sweep::JointPaths;
pub use travel::{BodyMove, BodyReading, Probe};
pub use vitals::{VitalsSetup, VitalsState};
pub use waves::{EncounterSetup, EncounterState, SpawnerSetup, SpawnerState};
pub use weapon::{Hold, Launch, Weapon, WeaponSetup, WeaponTuning};
pub use window::{Cone, FormProblem, TraceMode, WindowLinks, WindowSetup, WindowState, WindowTuning};
