//! Gives clips their jobs. A name says what a clip may be for, and what the clip does decides.

use std::collections::BTreeMap;

use super::names::{BACK, BRAWL, DEATH, DODGE, GAIT, GUARD, HIT, JUMP, STRIKE, of, patterns};
use super::{ClipFacts, Heading};
use crate::authoring::words::{LEFT, RIGHT, Words};

/// The body's clip properties, without their `_animation`. Each has the one whose clip it has to go with, if any.
pub const ROLES: [(&str, Option<&str>); 25] = [
    ("idle", None),
    ("walk", None),
    ("run", None),
    ("sprint", Some("run")),
    ("walk_back", None),
    ("strafe_left", None),
    ("strafe_right", None),
    ("jump", None),
    ("fall", None),
    ("landing", Some("fall")),
    ("dodge", None),
    ("guard", None),
    ("guard_hit", Some("guard")),
    ("parry", Some("guard")),
    ("guard_break", None),
    ("hit", None),
    ("hit_back", Some("hit")),
    ("hit_left", Some("hit")),
    ("hit_right", Some("hit")),
    ("knockback", None),
    ("knockback_back", Some("knockback")),
    ("recoil", Some("guard_break")),
    ("knockdown", None),
    ("get_up", Some("knockdown")),
    ("death", None),
];

pub struct ClipCandidate<'a> {
    pub name: &'a str,
    pub facts: ClipFacts,
}

/// The clip for each role that has one. `size` is the model's, in metres.
pub fn cast_roles(clips: &[ClipCandidate], size: f32) -> BTreeMap<&'static str, usize> {
    let mut cast = cast_gaits(clips, size);
    for (role, _) in ROLES {
        let fits = |facts: &ClipFacts| match role {
            "get_up" => facts.starts_lying && !facts.ends_lying,
            _ if facts.starts_lying || facts.length < 0.1 => false,
            "death" => true,
            "knockdown" => facts.ends_lying,
            _ if facts.ends_lying || facts.is_crouched && role != "dodge" && role != "landing" => false,
            "idle" | "guard" => facts.loops && facts.travel == 0.0,
            // The body rises by itself.
            "jump" | "fall" if facts.rise > 0.2 || facts.travel > 0.0 => false,
            // One that crouches, leaps and lands is no take-off, and cannot be held in the air.
            "jump" => !facts.loops || facts.length < 0.7,
            "fall" => facts.stir < 0.2,
            _ => true,
        };
        // Among clips of one name, the calmest stance and the briefest reaction are the plain ones.
        let oddness = |facts: &ClipFacts| match role {
            "idle" | "guard" => facts.stir,
            _ => facts.length as f32,
        };
        let best = patterns(role).iter().find_map(|pattern| {
            let fitting = clips.iter().enumerate().filter(|it| fits(&it.1.facts));
            let costs = fitting.filter_map(|(index, it)| {
                Some((index, (role == "death" && !it.facts.ends_lying, pattern.cost(it.name)?), oddness(&it.facts)))
            });
            costs.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2))).map(|it| it.0)
        });
        cast.extend(best.map(|clip| (role, clip)));
    }
    let falls = |it: &ClipCandidate| {
        it.facts.ends_lying && !it.facts.starts_lying && of(&[], &["sleep rest"]).cost(it.name).is_some()
    };
    if !cast.contains_key("death") {
        cast.extend(clips.iter().position(falls).map(|clip| ("death", clip)));
    }
    cast
}

/// A clip that walks, runs or strafes.
struct CastGait {
    clip: usize,
    heading: Heading,
    /// Sizes a second. `None` if its feet do not tell.
    pace: Option<f32>,
    cost: usize,
    words: Words,
}

impl CastGait {
    fn of(clip: usize, ClipCandidate { name, facts }: &ClipCandidate, size: f32) -> Option<Self> {
        const OTHER: &[&str] = &[STRIKE, BRAWL, JUMP, DODGE, DEATH, HIT, GUARD, "idle fall falling land landing slide"];
        let (words, measured) = (Words::of(name), facts.heading(size * 0.15));
        let named = of(&[GAIT], OTHER).cost(name);
        let unnamed = || {
            of(&[], OTHER)
                .cost(name)
                .filter(|_| facts.loops && facts.is_steady && measured.is_some() && facts.length < 2.5)
        };
        let cost = named.or_else(|| Some(unnamed()? + 100))?;
        let sides = [(BACK, Heading::Back), (LEFT, Heading::Left), (RIGHT, Heading::Right)];
        let by_name = sides.into_iter().find(|side| words.has(side.0)).map_or(Heading::Forward, |side| side.1);
        // Feet that scuff can seem to go any way.
        let measured =
            measured.filter(|heading| facts.is_steady || *heading == by_name || facts.velocity.length() > size * 0.5);
        let pace = measured.map(|_| facts.velocity.length() / size);
        (facts.turn < 0.5 && !facts.is_crouched && !facts.ends_lying).then(|| Self {
            clip,
            heading: measured.unwrap_or(by_name),
            pace,
            cost,
            words,
        })
    }

    fn runs(&self) -> bool {
        let is_named = self.words.has("run running jog jogging gallop sprint sprinting");
        is_named || !self.words.has("walk walking") && self.pace.is_some_and(|pace| pace > 1.3)
    }
}

fn cast_gaits(clips: &[ClipCandidate], size: f32) -> BTreeMap<&'static str, usize> {
    let mut gaits: Vec<CastGait> =
        clips.iter().enumerate().filter_map(|(clip, it)| CastGait::of(clip, it, size)).collect();
    gaits.sort_by_key(|gait| gait.cost);
    // Legs with no knees swing the same both ways, and no model only goes backward.
    if gaits.iter().all(|gait| gait.heading != Heading::Forward) {
        let is_unsure = |it: &&mut CastGait| it.heading == Heading::Back && !it.words.has(BACK);
        gaits.iter_mut().filter(is_unsure).for_each(|gait| gait.heading = Heading::Forward);
    }
    let find = |heading, suits: &dyn Fn(&CastGait) -> bool| {
        gaits.iter().find(|it| it.heading == heading && suits(it)).map(|it| it.clip)
    };
    let sprints = |gait: &CastGait| gait.words.has("sprint sprinting");
    let sprint = find(Heading::Forward, &sprints);
    let run = find(Heading::Forward, &|it| it.runs() && !sprints(it)).or(sprint);
    let slow = |heading| find(heading, &|it| !it.runs()).or_else(|| find(heading, &|_| true));
    let cast = [
        ("walk", find(Heading::Forward, &|it| !it.runs())),
        ("run", run),
        ("sprint", sprint),
        ("walk_back", slow(Heading::Back)),
        ("strafe_left", slow(Heading::Left)),
        ("strafe_right", slow(Heading::Right)),
    ];
    cast.into_iter().filter_map(|(role, clip)| Some((role, clip?))).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AttackKind {
    Light,
    Heavy,
    Running,
    Air,
    Counter,
    /// It follows another attack, on the button that does not go on with that one's chain.
    Branch,
}

impl AttackKind {
    pub const ALL: [Self; 6] = [Self::Light, Self::Heavy, Self::Running, Self::Air, Self::Counter, Self::Branch];

    pub fn name(self) -> &'static str {
        ["light", "heavy", "running", "air", "counter", "branch"][self as usize]
    }

    /// How many of a kind a moveset takes.
    fn most(self) -> usize {
        [3, 3, 1, 1, 1, 12][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub clip: usize,
    pub kind: AttackKind,
}

/// The attacks among the clips that `strike`, in the order of a moveset.
pub fn cast_attacks(clips: &[ClipCandidate], mut strikes: impl FnMut(usize) -> bool) -> Vec<Attack> {
    const OTHER: &str = "block idle enter exit recovery rec spinning dualwield";
    let cost =
        |it: &ClipCandidate| of(&[STRIKE], &[OTHER]).cost(it.name).or_else(|| of(&[BRAWL], &[OTHER]).cost(it.name));
    let mut found: Vec<(usize, usize)> =
        clips.iter().enumerate().filter_map(|(clip, it)| Some((clip, cost(it)?))).collect();
    found.retain(|(clip, _)| !clips[*clip].facts.ends_lying && strikes(*clip));
    let is_side_line = |clip: usize| [BRAWL, "unarmed left"].iter().any(|it| Words::of(clips[clip].name).has(it));
    let has_main_line = found.iter().any(|it| !is_side_line(it.0));
    let kind_of = |clip: usize| {
        let (words, facts) = (Words::of(clips[clip].name), clips[clip].facts);
        match () {
            () if has_main_line && is_side_line(clip) || facts.is_crouched => AttackKind::Branch,
            () if words.has("counter riposte") => AttackKind::Counter,
            () if words.has("run running sprint dash") || facts.travel > 1.2 => AttackKind::Running,
            () if words.has("air aerial") || words.has(JUMP) => AttackKind::Air,
            () if words.has("heavy strong power 2h combo kick") || facts.length > 2.45 => AttackKind::Heavy,
            () => AttackKind::Light,
        }
    };
    // The plainest names come first, and among equals the briefest clips.
    found.sort_by(|a, b| (a.1 / 3).cmp(&(b.1 / 3)).then(clips[a.0].facts.length.total_cmp(&clips[b.0].facts.length)));
    let mut attacks = Vec::<Attack>::new();
    let count = |attacks: &[Attack], kind| attacks.iter().filter(|it| it.kind == kind).count();
    let has_light = found.iter().any(|it| kind_of(it.0) == AttackKind::Light);
    for (clip, _) in &found {
        let kinds: &[AttackKind] = match kind_of(*clip) {
            AttackKind::Heavy if !has_light => &[AttackKind::Light, AttackKind::Heavy],
            AttackKind::Light if !found.iter().any(|it| kind_of(it.0) == AttackKind::Heavy) => {
                &[AttackKind::Light, AttackKind::Heavy]
            }
            kind => &[kind],
        };
        let kind = kinds.iter().chain(&[AttackKind::Branch]).find(|kind| count(&attacks, **kind) < kind.most());
        attacks.extend(kind.map(|&kind| Attack { clip: *clip, kind }));
    }
    attacks.sort_by_key(|it| (it.kind, clips[it.clip].name));
    attacks
}
