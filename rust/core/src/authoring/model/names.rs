//! What the names of clips and of held things hint at, in the habits of Mixamo, KayKit, Quaternius and the like.

use crate::authoring::words::{LEFT, RIGHT, Words};

/// Names that have a word from each group of `all`, and none from `none`. A group is words with spaces between, the
/// likeliest first.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    all: &'static [&'static str],
    none: &'static [&'static str],
}

impl Pattern {
    /// How poor a match the name is, if it is one.
    pub fn cost(&self, name: &str) -> Option<usize> {
        let words = Words::of(name);
        let ranks: usize = self.all.iter().map(|group| words.rank(group)).sum::<Option<_>>()?;
        let is_barred = words.has(ELSEWHERE) || self.none.iter().any(|group| words.has(group));
        (!is_barred).then(|| ranks + words.count() * 3 + if words.has("unarmed") { 9 } else { 0 })
    }
}

pub(super) const fn of(all: &'static [&'static str], none: &'static [&'static str]) -> Pattern {
    Pattern { all, none }
}

pub(super) const BACK: &str = "back backward backwards bwd behind";
pub(super) const GAIT: &str = "strafe strafing walk walking run running jog jogging gallop trot sprint sprinting crawl";
pub(super) const STRIKE: &str =
    "attack slash slice swing chop stab thrust melee strike cut combo atk bite headbutt claw swipe sting peck gore";
pub(super) const BRAWL: &str = "punch jab hook cross uppercut kick";
pub(super) const GUARD: &str = "blocking guard block defend";
pub(super) const HIT: &str = "hit hurt impact damage flinch react reaction";
pub(super) const JUMP: &str = "jump jumping";
pub(super) const DEATH: &str = "death die dying dead poweroff";
pub(super) const DODGE: &str = "dodge roll evade dash";
/// Clips that are for something other than fighting on foot.
const ELSEWHERE: &str = "sit sitting crouch crouching swim lie pistol rifle gun bow ranged shoot shooting spell casting pose rm wheelchair turn torch talking push formal sneak holding dance tilt";

/// The patterns for one of the body's clips, from the best down.
pub(super) fn patterns(role: &str) -> &'static [Pattern] {
    const FALLING: Pattern = of(&["fall falling"], &["death land landing"]);
    match role {
        "idle" => {
            const {
                &[
                    of(&["idle", "sword combat fight"], &[GUARD, "to"]),
                    of(&["idle stand standing"], &[JUMP, GUARD, STRIKE, HIT, GAIT, "falling to"]),
                    of(&["flying fly hover survey"], &[]),
                ]
            }
        }
        "jump" => const { &[of(&[JUMP, "start up begin"], &[]), of(&[JUMP], &[STRIKE, GAIT, "land idle"])] },
        "fall" => {
            const { &[FALLING, of(&[JUMP, "idle air"], &[STRIKE, "to"]), of(&[JUMP], &[STRIKE, GAIT, "start land to"])] }
        }
        "landing" => const { &[of(&["land landing groundimpact"], &[STRIKE])] },
        "dodge" => const { &[of(&[DODGE], &[LEFT, RIGHT, BACK, STRIKE])] },
        "guard" => const { &[of(&[GUARD, "idle hold"], &[]), of(&[GUARD], &[HIT, STRIKE, "break"])] },
        "guard_hit" => const { &[of(&[GUARD, HIT], &[])] },
        "parry" => const { &[of(&["parry deflect"], &[])] },
        "guard_break" => const { &[of(&[GUARD, "break broken"], &[]), of(&["stun stunned dizzy"], &[])] },
        "hit" => const { &[of(&[HIT], &[GUARD, LEFT, RIGHT, BACK, "ground"]), of(&[HIT], &[GUARD, "ground"])] },
        "hit_back" => const { &[of(&[HIT, BACK], &[GUARD])] },
        "hit_left" => const { &[of(&[HIT, LEFT], &[GUARD])] },
        "hit_right" => const { &[of(&[HIT, RIGHT], &[GUARD])] },
        "knockback" => const { &[of(&["knockback knockdown knock knocked stagger"], &[])] },
        "knockdown" => const { &[of(&["knockdown knocked"], &[])] },
        "get_up" => const { &[of(&["getup gettingup standup standingup"], &[])] },
        "death" => const { &[of(&[DEATH], &[])] },
        _ => &[],
    }
}

pub fn is_shield(name: &str) -> bool {
    Words::of(name).has("shield buckler")
}

/// Whether a bone is one that was made to hold things.
pub fn is_socket(name: &str) -> bool {
    Words::of(name).has("handslot weapon socket slot grip prop sword shield bow")
}

/// Whether an attack is one with bare hands or feet.
pub fn is_brawl(name: &str) -> bool {
    Words::of(name).has(BRAWL)
}

/// The style of the move library that goes with the names of some attacks.
pub fn style_of<'a>(attacks: impl Iterator<Item = &'a str> + Clone) -> &'static str {
    let most_have =
        |group| attacks.clone().filter(|name| Words::of(name).has(group)).count() * 2 > attacks.clone().count();
    let styles = [
        ("shield", "shield"),
        ("greatsword", "greatsword 2h twohanded"),
        ("spear", "spear lance polearm"),
        ("daggers", "dagger daggers knife"),
        ("fists", BRAWL),
    ];
    styles.into_iter().find(|style| most_have(style.1)).map_or("sword", |style| style.0)
}

pub fn is_kick(name: &str) -> bool {
    Words::of(name).has("kick")
}

/// Whether a clip may be of use in a fight on foot.
pub fn may_fight(name: &str) -> bool {
    !Words::of(name).has(ELSEWHERE)
}
