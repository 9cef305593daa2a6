//! The one weapon: its clips, its moves and its windows.

use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3};
use melee_core::action::{BodyClips, Charge, Clip, Lunge, Move, Pairing};
use melee_core::defence::{Blow, ReactionKind, ReactionTuning};
use melee_core::geometry::Pose;
use melee_core::id::Id;
use melee_core::sim::{TraceMode, WindowTuning};
use melee_core::trace::{ClipPath, Span};

pub const DAMAGE: f32 = 25.0;
/// Metres from the wielder to the hilt, and from there to the tip.
const ARM: f32 = 0.3;
pub const BLADE: f32 = 1.3;
/// Seconds that every clip lasts.
pub const LENGTH: f64 = 0.8;
/// The clip seconds in which an attack's window is open.
pub const OPEN: (f64, f64) = (0.3, 0.5);
/// Each is a clip, and the input for it.
pub const ATTACKS: [&str; 2] = ["slash", "flurry"];

/// The sword in its wielder. An attack swings it level across the front, and any other clip leaves it on the left.
pub fn grip(clip: &str, time: f64) -> Pose {
    let swung = if ATTACKS.contains(&clip) { ((time - OPEN.0) / (OPEN.1 - OPEN.0)).clamp(0.0, 1.0) } else { 0.0 };
    let rotation = Quat::from_rotation_y(1.4 - 2.8 * swung as f32);
    Pose { position: Vec3::Y * 1.2 + rotation * Vec3::NEG_Z * ARM, rotation, scale: Vec3::ONE }
}

pub fn path(clip: &str) -> Arc<ClipPath> {
    static PATHS: LazyLock<[Arc<ClipPath>; 2]> = LazyLock::new(|| {
        let path = |clip| ClipPath::sample(0.0..=LENGTH, vec![OPEN.0, OPEN.1], 1.0, BLADE, |time| grip(clip, time));
        ["idle", ATTACKS[0]].map(|clip| path(clip).into())
    });
    PATHS[usize::from(ATTACKS.contains(&clip))].clone()
}

/// The slash is plain. The flurry lunges, can be charged, and costs stamina.
pub fn moves(sources: [Id; 2], hits: impl Fn(&str, &str) -> Option<(f64, f64)>) -> Vec<Move> {
    let [slash, flurry] = [0, 1].map(|index| Move {
        source: sources[index],
        input: ATTACKS[index].into(),
        turn_rate: 8.0,
        ..Move::of(Clip { name: ATTACKS[index].into(), length: LENGTH })
    });
    let charge = Some(Charge { pose: 0.2, time: 0.4, damage_scale: 2.0 });
    let flurry = Move { lunge: Lunge { distance: 1.0, gap: 1.1 }, charge, stamina_cost: 20.0, ..flurry };
    [slash, flurry].map(|it| it.clone().timed(hits(&it.clip.name, &it.name), 0.0, false)).into()
}

/// A throw, and a clip to shoot in.
pub fn tricks(sources: [Id; 2]) -> [Move; 2] {
    let [throw, shoot] = [(0, "throw"), (1, "shoot")].map(|(index, name)| Move {
        source: sources[index],
        input: name.into(),
        ..Move::of(Clip { name: name.into(), length: LENGTH })
    });
    let thrown = Some((ReactionTuning { kind: ReactionKind::Knockdown, ..ReactionTuning::default() }, 4.0));
    let pairing = Pairing {
        victim_clip: "thrown".into(),
        reach: 2.0,
        distance: 0.9,
        blows: vec![(0.2, 5.0), (0.5, 10.0)],
        throw: thrown,
        ..Pairing::default()
    };
    [Move { pairing: Some(pairing.into()), ..throw }, shoot]
}

/// The slash has one strike, and the flurry two.
pub fn window(attack: usize) -> WindowTuning {
    WindowTuning {
        clip: ATTACKS[attack].into(),
        times: OPEN,
        span: Some(Span { start: OPEN.0, end: OPEN.1, strikes: attack as u32 + 1 }),
        mode: Some(TraceMode::Blade),
        blow: Blow { damage: DAMAGE, poise_damage: 10.0, ..Blow::default() },
        knockback: 0.5,
        shape_scale: 1.0,
        ..WindowTuning::default()
    }
}

/// It is open from the start, whatever plays, and hurts again and again.
pub fn flame() -> WindowTuning {
    let blow = Blow { damage: 2.0, ..Blow::default() };
    WindowTuning { clip: "".into(), span: None, auto_open: true, repeat_interval: 1.0, blow, ..window(0) }
}

pub fn body_clips() -> BodyClips {
    BodyClips {
        idle: "idle".into(),
        run: "run".into(),
        dodge: "dodge".into(),
        guard: "guard".into(),
        hit: "hit".into(),
        death: "death".into(),
        ..BodyClips::default()
    }
}
