//! Guesses what clips and bones are for from their names, in the habits of Mixamo, Rigify, KayKit,
//! Godot's humanoid profile and the like.

use crate::action::Situation;

/// The lower-case words of a name, cut at punctuation, humps and digits.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for letter in name.chars() {
        let starts = !last.is_alphanumeric()
            || last.is_lowercase() && letter.is_uppercase()
            || last.is_alphabetic() && letter.is_numeric();
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if !starts => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    words.retain(|word| !["mixamo", "mixamorig", "com", "armature", "def", "loop", "anim"].contains(&word.as_str()));
    words
}

/// Names that have a word from each group of `all`, and none from `none`. A group is words with
/// spaces between, the likeliest first.
struct Pattern {
    all: &'static [&'static str],
    none: &'static [&'static str],
}

impl Pattern {
    /// How poor a match the name is, if it is one.
    fn cost(&self, name: &str) -> Option<usize> {
        let words = words(name);
        let rank = |group: &&str| group.split(' ').position(|wanted| words.iter().any(|word| word == wanted));
        let ranks: usize = self.all.iter().map(rank).sum::<Option<_>>()?;
        self.none.iter().all(|group| rank(group).is_none()).then_some(ranks + words.len() * 3)
    }

    /// The matches, best first.
    fn rank<'a>(&self, names: &'a [String]) -> Vec<&'a String> {
        let mut matches: Vec<_> = names.iter().filter_map(|name| Some((self.cost(name)?, name))).collect();
        matches.sort();
        matches.into_iter().map(|(_, name)| name).collect()
    }
}

const LEFT: &str = "left l";
const RIGHT: &str = "right r";
const BACK: &str = "back backward backwards bwd behind";
const WALK: &str = "strafe strafing walk walking run running jog";
const STRIKE: &str = "attack slash slice swing chop stab thrust melee strike cut combo";
const BRAWL: &str = "punch jab hook cross uppercut";
const GUARD: &str = "blocking guard block defend";
const HIT: &str = "hit hurt impact damage flinch react reaction";
const JUMP: &str = "jump jumping";
/// Clips that are for something other than fighting on foot.
const ELSEWHERE: &str = "sit sitting crouch crouching swim lie pistol rifle gun bow ranged shoot spell pose rm wheelchair turn torch talking";

const fn of(all: &'static [&'static str], none: &'static [&'static str]) -> Pattern {
    Pattern { all, none }
}

/// The body's clip properties, without their `_animation`, each with its patterns from the best down.
const ROLES: &[(&str, &[Pattern])] = &[
    (
        "idle",
        &[
            of(&["idle", "sword combat fight"], &[ELSEWHERE, GUARD]),
            of(&["idle stand standing"], &[ELSEWHERE, JUMP, GUARD, STRIKE, "falling"]),
        ],
    ),
    (
        "run",
        &[
            of(&["run running jog jogging"], &[ELSEWHERE, LEFT, RIGHT, BACK, STRIKE, JUMP]),
            of(&["sprint sprinting"], &[ELSEWHERE, STRIKE]),
        ],
    ),
    ("walk", &[of(&["walk walking"], &[ELSEWHERE, LEFT, RIGHT, BACK, STRIKE])]),
    ("sprint", &[of(&["sprint sprinting"], &[ELSEWHERE, STRIKE])]),
    ("walk_back", &[of(&[WALK, BACK], &[ELSEWHERE, LEFT, RIGHT])]),
    ("strafe_left", &[of(&[WALK, LEFT], &[ELSEWHERE, BACK])]),
    ("strafe_right", &[of(&[WALK, RIGHT], &[ELSEWHERE, BACK])]),
    ("jump", &[of(&[JUMP, "start up begin"], &[ELSEWHERE]), of(&[JUMP], &[ELSEWHERE, STRIKE, "land idle"])]),
    (
        "fall",
        &[
            of(&["fall falling"], &[ELSEWHERE, "death land landing"]),
            of(&[JUMP, "idle air"], &[STRIKE]),
            of(&[JUMP], &[ELSEWHERE, STRIKE, "start land"]),
        ],
    ),
    ("landing", &[of(&["land landing"], &[ELSEWHERE, STRIKE])]),
    ("dodge", &[of(&["dodge roll evade dash"], &[ELSEWHERE, LEFT, RIGHT, BACK, STRIKE])]),
    ("guard", &[of(&[GUARD, "idle hold"], &[ELSEWHERE]), of(&[GUARD], &[ELSEWHERE, HIT, STRIKE, "break"])]),
    ("guard_hit", &[of(&[GUARD, HIT], &[ELSEWHERE])]),
    ("parry", &[of(&["parry deflect"], &[ELSEWHERE])]),
    ("guard_break", &[of(&[GUARD, "break broken"], &[]), of(&["stun stunned dizzy"], &[])]),
    ("hit", &[of(&[HIT], &[ELSEWHERE, GUARD, LEFT, RIGHT, BACK])]),
    ("hit_back", &[of(&[HIT, BACK], &[ELSEWHERE, GUARD])]),
    ("hit_left", &[of(&[HIT, LEFT], &[ELSEWHERE, GUARD])]),
    ("hit_right", &[of(&[HIT, RIGHT], &[ELSEWHERE, GUARD])]),
    ("knockback", &[of(&["knockback knockdown knock knocked stagger"], &[ELSEWHERE])]),
    ("death", &[of(&["death die dying dead"], &[ELSEWHERE])]),
];

/// Every role, with its clip if one was found.
pub fn match_clips(clips: &[String]) -> Vec<(&'static str, Option<&String>)> {
    ROLES
        .iter()
        .map(|(role, patterns)| (*role, patterns.iter().find_map(|pattern| pattern.rank(clips).first().copied())))
        .collect()
}

#[derive(Debug, PartialEq)]
pub struct Attack<'a> {
    pub clip: &'a String,
    pub input: &'static str,
    pub situation: Situation,
}

/// A chain of up to three attacks for the right hand, with any heavy and special ones, and whether they
/// are meant for a weapon.
pub fn match_attacks(clips: &[String]) -> (Vec<Attack<'_>>, bool) {
    const OTHERS: &str = "left kick dualwield dual block idle enter exit recovery rec unarmed";
    const SPECIAL: &str = "heavy strong power 2h run running sprint dash air jump aerial counter riposte";
    let mut chain = of(&[STRIKE], &[ELSEWHERE, OTHERS, SPECIAL, BRAWL]).rank(clips);
    if chain.is_empty() {
        chain = of(&[STRIKE], &[ELSEWHERE, OTHERS, BRAWL]).rank(clips);
    }
    let armed = !chain.is_empty();
    if !armed {
        chain = of(&[BRAWL], &[ELSEWHERE, "left enter exit idle"]).rank(clips);
    }
    chain.truncate(3);
    chain.sort();
    let specials: [(&[&str], _, _); 4] = [
        (&[STRIKE, "heavy strong power 2h"], "heavy", Situation::Always),
        (&[STRIKE, "run running sprint dash"], "light", Situation::Running),
        (&[STRIKE, "air jump aerial"], "light", Situation::Air),
        (&["counter riposte"], "light", Situation::Counter),
    ];
    let special = |(all, input, situation)| {
        let clip = of(all, &[ELSEWHERE, OTHERS]).rank(clips).into_iter().find(|clip| !chain.contains(clip))?;
        Some(Attack { clip, input, situation })
    };
    let lights = chain.iter().map(|clip| Attack { clip, input: "light", situation: Situation::Always });
    (lights.chain(specials.into_iter().filter_map(special)).collect(), armed)
}

/// Bones that steer a rig, or lie beyond the palm.
const NOT_A_GRIP: &str = "ik fk control ctrl pole target twist thumb index middle ring pinky little finger end";
const SOCKET: &str = "handslot weapon socket slot grip prop";

/// The bone or node that holds things on one side, and whether it was made for that.
pub fn match_hand(names: &[String], right: bool) -> Option<(&String, bool)> {
    let groups: [&[&str]; 2] = if right {
        [&[RIGHT, SOCKET], &[RIGHT, "hand palm wrist fist forearm lowerarm arm"]]
    } else {
        [&[LEFT, SOCKET], &[LEFT, "hand palm wrist fist forearm lowerarm arm"]]
    };
    let best = |all| of(all, &[NOT_A_GRIP]).rank(names).first().copied();
    best(groups[0]).map(|name| (name, true)).or_else(|| Some((best(groups[1])?, false)))
}

/// The first joints of the right index and little fingers. A hilt lies along the line between them.
pub fn match_knuckles(names: &[String]) -> Option<[&String; 2]> {
    let first = |all| names.iter().find(|name| of(all, &["ik metacarpal"]).cost(name).is_some());
    Some([first(&[RIGHT, "index"])?, first(&[RIGHT, "pinky little"])?])
}

pub fn is_shield(name: &str) -> bool {
    of(&["shield buckler"], &[]).cost(name).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(names: &str) -> Vec<String> {
        names.split(',').map(str::to_owned).collect()
    }

    #[test]
    fn the_right_hand_is_found_in_each_naming_habit() {
        let rigs = [
            (
                "mixamorig_LeftHand,mixamorig_RightForeArm,mixamorig_RightHandIndex1,mixamorig_RightHand",
                "mixamorig_RightHand",
            ),
            ("RightLowerArm,RightIndexProximal,RightHand,LeftHand", "RightHand"),
            ("hand_ik.R,DEF-forearm.R,DEF-hand.R,DEF-hand.L", "DEF-hand.R"),
            ("wrist.r,hand.r,handIK.r,handslot.r", "handslot.r"),
            ("ik_hand_r,lowerarm_r,hand_r", "hand_r"),
            ("Bip01 R Forearm,Bip01 R Hand", "Bip01 R Hand"),
            ("leg-right,arm-right,arm-left", "arm-right"),
        ];
        for (bones, hand) in rigs {
            assert_eq!(match_hand(&list(bones), true).unwrap().0, hand);
        }
        assert_eq!(match_hand(&list("tail,wing"), true), None);
    }

    #[test]
    fn mixamo_clips_are_matched_by_their_libraries() {
        let names = "Sword And Shield Idle,Sword And Shield Block Idle,Running,Left Strafe Walking,Falling Idle,Sword And Shield Impact,Dying,Great Sword Slash,Standing Melee Run Jump Attack";
        let clips: Vec<String> = list(names).iter().map(|name| format!("{name}/mixamo_com")).collect();
        let found: Vec<_> = match_clips(&clips)
            .into_iter()
            .filter_map(|(role, clip)| Some((role, clips.iter().position(|it| Some(it) == clip)?)))
            .collect();
        assert_eq!(
            found,
            [("idle", 0), ("run", 2), ("strafe_left", 3), ("fall", 4), ("guard", 1), ("hit", 5), ("death", 6)]
        );
        assert_eq!(
            match_attacks(&clips).0[0],
            Attack { clip: &clips[7], input: "light", situation: Situation::Always }
        );
    }

    #[test]
    fn a_model_with_only_punches_fights_unarmed() {
        let clips = list("Idle,Punch_Enter,Punch_Jab");
        assert_eq!(
            match_attacks(&clips),
            (vec![Attack { clip: &clips[2], input: "light", situation: Situation::Always }], false)
        );
    }
}
