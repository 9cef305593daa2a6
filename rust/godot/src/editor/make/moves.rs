//! A made fighter's attacks: which clips they are, what strikes in each, and where it has to stand for that to land.

use godot::prelude::*;
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Part};
use melee_core::authoring::model::{
    AimFit, AttackKind, Blade, BladePath, Dummy, cast_attacks, names, striking_blade, striking_bone,
};

use super::arms::{Armament, bare_blade};
use super::clips::{ClipOrigin, Clips};
use super::library::Style;
use super::nodes::{Builder, centimetres};
use super::subject::Subject;
use super::{Choices, Report, body, counted};
use crate::classes::{AttackTraceNotify, CombatMove, CombatMoveset, moves_of, windows_of};
use crate::glue::Handle;

/// Seconds within which a light attack should strike. A slower clip is hurried, up to a point.
const PROMPT: f64 = 0.5;
/// The least share of its radius that a body is left with, for its attacks to reach out of it.
pub const SLIMMEST: f32 = 0.55;

#[derive(Clone, Copy)]
pub enum StrikingPart {
    Limb(BodyJoint),
    Bone(Blade),
}

/// An attack among the model's or the folder's clips.
pub struct OwnAttack {
    pub clip: usize,
    pub kind: AttackKind,
    striker: StrikingPart,
}

impl OwnAttack {
    pub fn is_on_a_button(&self) -> bool {
        self.kind != AttackKind::Branch
    }

    pub fn is_with(&self, joint: BodyJoint) -> bool {
        matches!(self.striker, StrikingPart::Limb(own) if own == joint)
    }
}

pub fn own_attacks(subject: &Subject, clips: &Clips, choices: &Choices) -> Result<Vec<OwnAttack>, String> {
    let striker = |clip: usize| {
        let clip = &clips.all[clip];
        let Ok(figure) = subject.figure() else {
            return striking_bone(subject.rig(), &clip.motion, &clip.name, subject.size()).map(StrikingPart::Bone);
        };
        let joints = [BodySide::Right, BodySide::Left]
            .map(|side| [Part::Hand, Part::Foot].map(|part| BodyJoint::Limb(side, part)))
            .concat();
        let favour = |joint: BodyJoint| match joint {
            BodyJoint::Limb(_, Part::Foot) => {
                if names::is_kick(&clip.name) {
                    4.0
                } else {
                    0.15
                }
            }
            BodyJoint::Limb(side, _) if choices.hand.is_some() => f32::from(choices.hand == Some(side)),
            // The hand that holds a weapon moves less than its point does.
            BodyJoint::Limb(BodySide::Right, _) if !names::is_brawl(&clip.name) => 2.0,
            _ => 1.0,
        };
        let blades: Vec<_> = joints.iter().map(|joint| (bare_blade(subject, figure, *joint), favour(*joint))).collect();
        striking_blade(&figure.rig, &clip.motion, &blades, subject.height * 0.15)
            .map(|index| StrikingPart::Limb(joints[index]))
    };
    let is_open = |clip: usize| !choices.attacks.contains_key(&clips.all[clip].name) && striker(clip).is_some();
    let mut attacks: Vec<_> =
        cast_attacks(&clips.candidates(), is_open).into_iter().map(|it| (it.clip, it.kind)).collect();
    for (name, kind) in &choices.attacks {
        attacks.extend(kind.zip(Some(clips.find(name)?)).map(|(kind, clip)| (clip, kind)));
    }
    attacks.sort_by_key(|(clip, kind)| (*kind, clips.all[*clip].name.clone()));
    Ok(attacks.into_iter().filter_map(|(clip, kind)| Some(OwnAttack { clip, kind, striker: striker(clip)? })).collect())
}

pub struct PlannedMove {
    clip: usize,
    kind: AttackKind,
    arm: usize,
    swing: BladePath,
    aim: Option<AimFit>,
    /// It is made with the lengths of the library or of the clip, and its aim is yet to be set.
    settings: Gd<CombatMove>,
    /// Of each of its windows: damage, knockback and poise damage.
    blow: [f32; 3],
}

pub struct MovePlan {
    pub arms: Armament,
    pub moves: Vec<PlannedMove>,
}

impl MovePlan {
    pub fn add_own(&mut self, subject: &Subject, clips: &Clips, own: &[OwnAttack]) {
        for &OwnAttack { clip, kind, striker } in own {
            let Some(arm) = self.arms.find(subject, striker) else { continue };
            let motion = &clips.all[clip].motion;
            let swing = BladePath::of(subject.rig(), motion, &self.arms.all[arm].blade);
            let (start, end) =
                swing.windows.first().zip(swing.windows.last()).map_or((0.0, 0.0), |it| (it.0.0, it.1.1));
            let (mut settings, is_heavy) = (CombatMove::new_gd(), kind == AttackKind::Heavy);
            {
                let it = &mut *settings.bind_mut();
                it.attack_duration = (end + 0.1).min(motion.length);
                it.speed = centimetres((start / PROMPT / if is_heavy { 2.0 } else { 1.0 }).clamp(1.0, 1.4) as f32);
                (it.stamina_cost, it.recovery_lock_time) = if is_heavy { (25.0, 0.25) } else { (8.0, 0.0) };
                (it.input, it.link_only) =
                    (if is_heavy { "heavy" } else { "light" }.into(), kind == AttackKind::Branch);
                it.situation = match kind {
                    AttackKind::Running => CombatMove::SITUATION_RUNNING,
                    AttackKind::Air => CombatMove::SITUATION_AIR,
                    AttackKind::Counter => CombatMove::SITUATION_COUNTER,
                    _ => CombatMove::SITUATION_ALWAYS,
                };
                it.lunge_distance = centimetres(subject.size() * 0.7);
            }
            let damage = (if is_heavy { 35.0 } else { 15.0 } / (swing.windows.len().max(1) as f32).sqrt()).round();
            self.moves.push(PlannedMove { clip, kind, arm, swing, aim: None, settings, blow: [damage, 2.0, 10.0] });
        }
    }

    /// Adds the library's attacks of each kind that it has none of.
    pub fn add_library(&mut self, subject: &Subject, clips: &mut Clips, style: &Style) -> Option<()> {
        let (_, weapon) = style.weapons.first()?;
        let (taken, stride) = (Vec::from_iter(self.moves.iter().map(|it| it.kind)), style.stride(subject));
        for original in moves_of(weapon) {
            let kind = match (original.bind().input == "heavy", original.bind().situation) {
                (true, _) => AttackKind::Heavy,
                (_, CombatMove::SITUATION_RUNNING) => AttackKind::Running,
                (_, CombatMove::SITUATION_AIR) => AttackKind::Air,
                _ => AttackKind::Light,
            };
            if taken.contains(&kind) {
                continue;
            }
            let node = windows_of(weapon, Some(&original)).into_iter().next()?;
            let (window, name) = (node.bind(), original.bind().animation.to_string());
            let joint = style.weapons.iter().find(|it| window.own_weapon().as_ref() == Some(&it.1))?.0;
            let (arm, clip) =
                (self.arms.find(subject, StrikingPart::Limb(joint))?, clips.borrow(subject, style, &name)?);
            let windows = vec![(window.start_time, window.end_time)];
            let swing = BladePath {
                windows,
                ..BladePath::of(subject.rig(), &clips.all[clip].motion, &self.arms.all[arm].blade)
            };
            let mut settings = original.duplicate_resource();
            {
                let it = &mut *settings.bind_mut();
                it.windows = it.windows.iter_shared().map(|window| Some(window?.duplicate_resource())).collect();
                it.travel_distance = centimetres(it.travel_distance * stride);
                it.lunge_distance = centimetres(it.lunge_distance * stride.max(subject.scale()));
            }
            let blow = [window.damage, window.knockback, window.poise_damage];
            self.moves.push(PlannedMove { clip, kind, arm, swing, aim: None, settings, blow });
        }
        self.moves.sort_by_key(|it| it.kind);
        Some(())
    }

    /// Aims each move at the dummy from a body of some `radius`, and drops those that cannot land.
    pub fn drop_misses(&mut self, clips: &Clips, dummy: Dummy, radius: f32, report: &mut Report) {
        self.moves.iter_mut().for_each(|it| it.aim = AimFit::of(&it.swing, &clips.all[it.clip].motion, dummy, radius));
        for it in self.moves.extract_if(.., |it| it.aim.is_none()).filter(|it| it.kind != AttackKind::Branch) {
            let (clip, arm) = (&clips.all[it.clip].name, &self.arms.all[it.arm].description);
            report
                .missing
                .push(format!("\"{clip}\" is left out, because {arm} does not reach a target in front of it."));
        }
    }

    /// Settles its moves and their order. Returns the body's radius, which is made smaller if it would keep them from
    /// landing.
    pub fn aim(&mut self, subject: &Subject, clips: &mut Clips, dummy: Dummy, report: &mut Report) -> f32 {
        let misses = |radius: &f32| {
            let needed = self.moves.iter().filter(|it| it.kind != AttackKind::Branch);
            needed.filter(|it| AimFit::of(&it.swing, &clips.all[it.clip].motion, dummy, *radius).is_none()).count()
        };
        let radii = [1.0, 0.85, 0.7, SLIMMEST].map(|share| body::radius(subject) * share);
        let radius = radii.into_iter().min_by_key(misses).unwrap_or_default();
        self.drop_misses(clips, dummy, radius, report);
        // A pack's files are in no order, and a chain opens best with its longest reach.
        let reach = |it: &PlannedMove| {
            it.aim.filter(|_| clips.all[it.clip].origin == ClipOrigin::Folder).map_or(0.0, |aim| aim.reach)
        };
        self.moves.sort_by(|a, b| a.kind.cmp(&b.kind).then(reach(b).total_cmp(&reach(a))));
        // With no light attack, another has to open the fight.
        if let Some(first) = self.moves.first_mut().filter(|it| it.kind != AttackKind::Light) {
            let it = &mut *first.settings.bind_mut();
            (first.kind, it.input, it.situation, it.link_only) =
                (AttackKind::Light, "light".into(), CombatMove::SITUATION_ALWAYS, false);
        }
        self.moves.iter().for_each(|it| clips.all[it.clip].is_used = true);
        radius
    }

    /// Returns the nodes that stand for hands which the model lacks.
    pub fn build_weapons(&mut self, builder: &mut Builder, subject: &Subject) -> Vec<(usize, Gd<Node3D>)> {
        let main = self.moves.first().map(|it| it.arm);
        let mut arms: Vec<_> = self.arms.all.iter_mut().enumerate().collect();
        arms.sort_by_key(|it| Some(it.0) != main);
        let strikes = |arm: usize| self.moves.iter().any(|it| it.arm == arm);
        arms.into_iter()
            .filter_map(|(index, arm)| arm.build(builder, subject, strikes(index), Some(index) == main))
            .collect()
    }

    pub fn build_moves(&mut self, builder: &mut Builder, clips: &Clips) -> Option<()> {
        let mut moveset = CombatMoveset::new_gd();
        for it in &mut self.moves {
            let (clip, aim, weapon) = (&clips.all[it.clip], it.aim?, self.arms.all[it.arm].node.as_ref()?.recast());
            for (start, end) in &it.swing.windows {
                let mut window = builder.add(AttackTraceNotify::new_alloc(), &clip.name, weapon.as_ref());
                let window = &mut *window.bind_mut();
                (window.animation, window.start_time, window.end_time) = (clip.key.as_str().into(), *start, *end);
                [window.damage, window.knockback, window.poise_damage] = it.blow;
            }
            moveset.bind_mut().moves.push(&it.settings);
            let settings = &mut *it.settings.bind_mut();
            if clip.key != clip.name && clip.origin != ClipOrigin::Library {
                settings.name = clip.name.as_str().into();
            }
            (settings.animation, settings.lunge_gap) = (clip.key.as_str().into(), centimetres(aim.gap));
            settings.aim_offset_degrees = aim.offset.to_degrees().round();
        }
        self.link_branches();
        self.arms.all[self.moves.first()?.arm].node.as_mut()?.bind_mut().moveset = Some(moveset);
        Some(())
    }

    /// Hangs each branch on the next move whose other button leads nowhere.
    fn link_branches(&self) {
        let is_chained =
            |it: &&PlannedMove| [AttackKind::Light, AttackKind::Heavy, AttackKind::Branch].contains(&it.kind);
        let stems = self.moves.iter().filter(is_chained);
        for (branch, stem) in self.moves.iter().filter(|it| it.kind == AttackKind::Branch).zip(stems) {
            let (mut branch, mut settings) = (branch.settings.clone(), stem.settings.clone());
            branch.bind_mut().input = if stem.kind == AttackKind::Heavy { "light" } else { "heavy" }.into();
            settings.bind_mut().links.push(&GString::from(&branch.bind().get_move_name()));
        }
    }

    pub fn describe(&self, clips: &Clips, dummy: Dummy, report: &mut Report) -> Option<()> {
        let mut attacks = VarDictionary::new();
        for it in self.moves.iter().filter(|it| clips.all[it.clip].origin != ClipOrigin::Library) {
            attacks.set(clips.all[it.clip].name.as_str(), it.kind.name());
        }
        let arms = self.arms.all.iter().filter(|arm| arm.node.is_some()).map(|arm| arm.description.as_str());
        let count = counted(self.moves.len(), "attack");
        report.guessed.push(format!("It has {count}, and strikes with {}.", arms.collect::<Vec<_>>().join(" and ")));
        let first = self.moves.first()?;
        let (clip, aim) = (&clips.all[first.clip], first.aim?);
        // A clip that carries the body does not lunge.
        let closes = if clip.motion.travel.is_empty() {
            first.settings.bind().lunge_distance * 0.6
        } else {
            aim.advance.max(0.0) * 0.8
        };
        let distance = centimetres(aim.gap + closes);
        report.guessed.push(format!("Its first attack, \"{}\", lands on a dummy {distance:.2} m ahead.", clip.name));
        report.found.set("attacks", &attacks);
        report.found.set("hand", if self.arms.hand == BodySide::Left { "left" } else { "right" });
        report.found.set("dummy", &vdict! { "distance" => distance, "radius" => centimetres(dummy.radius), "height" => centimetres(dummy.height) });
        Some(())
    }
}
