//! The joints of Godot's `SkeletonProfileHumanoid`.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BodySide {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trunk {
    Hips,
    Spine,
    Chest,
    UpperChest,
    Neck,
    Head,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Shoulder,
    UpperArm,
    LowerArm,
    Hand,
    UpperLeg,
    LowerLeg,
    Foot,
    Toes,
}

/// Each is ordered after its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BodyJoint {
    Trunk(Trunk),
    Limb(BodySide, Part),
    /// A finger from the thumb to the little one, and a bone of it from the knuckle outward.
    Finger(BodySide, u8, u8),
}

impl BodySide {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// The way out from the body, in a fighter's space.
    pub fn out(self) -> glam::Vec3 {
        if self == Self::Left { glam::Vec3::NEG_X } else { glam::Vec3::X }
    }
}

impl Part {
    pub const ARM: [Self; 3] = [Self::UpperArm, Self::LowerArm, Self::Hand];
    pub const LEG: [Self; 3] = [Self::UpperLeg, Self::LowerLeg, Self::Foot];
}

impl BodyJoint {
    pub const HIPS: Self = Self::Trunk(Trunk::Hips);
    pub const HEAD: Self = Self::Trunk(Trunk::Head);

    /// Those that a person may have to correct. The rest follow from them.
    pub fn main() -> impl Iterator<Item = Self> {
        let limbs = [Part::ARM, Part::LEG]
            .into_iter()
            .flat_map(|limb| BodySide::BOTH.map(|side| limb.map(|part| Self::Limb(side, part))));
        [Self::HIPS, Self::HEAD].into_iter().chain(limbs.flatten())
    }

    pub fn parent(self) -> Option<Self> {
        const TRUNK: [Trunk; 5] = [Trunk::Hips, Trunk::Spine, Trunk::Chest, Trunk::UpperChest, Trunk::Neck];
        const LIMB: [Part; 7] =
            [Part::Shoulder, Part::UpperArm, Part::LowerArm, Part::Hand, Part::UpperLeg, Part::LowerLeg, Part::Foot];
        Some(match self {
            Self::Trunk(trunk) => Self::Trunk(TRUNK[(trunk as usize).checked_sub(1)?]),
            Self::Limb(_, Part::Shoulder) => Self::Trunk(Trunk::UpperChest),
            Self::Limb(_, Part::UpperLeg) => Self::HIPS,
            Self::Limb(side, part) => Self::Limb(side, LIMB[part as usize - 1]),
            Self::Finger(side, _, 0) => Self::Limb(side, Part::Hand),
            Self::Finger(side, finger, bone) => Self::Finger(side, finger, bone - 1),
        })
    }

    /// The joint, then its parent, and so on up.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |joint| joint.parent())
    }

    pub fn mirrored(self) -> Self {
        match self {
            Self::Trunk(_) => self,
            Self::Limb(side, part) => Self::Limb(side.other(), part),
            Self::Finger(side, finger, bone) => Self::Finger(side.other(), finger, bone),
        }
    }
}

/// As the profile names it.
impl fmt::Display for BodyJoint {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Trunk(trunk) => write!(text, "{trunk:?}"),
            Self::Limb(side, part) => write!(text, "{side:?}{part:?}"),
            Self::Finger(side, finger, bone) => {
                let bones = if finger == 0 {
                    ["Metacarpal", "Proximal", "Distal"]
                } else {
                    ["Proximal", "Intermediate", "Distal"]
                };
                let finger = ["Thumb", "Index", "Middle", "Ring", "Little"][usize::from(finger)];
                write!(text, "{side:?}{finger}{}", bones[usize::from(bone)])
            }
        }
    }
}
