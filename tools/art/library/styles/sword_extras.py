"""The sword's clips that its moveset leaves out: a launcher, paired moves, and chores."""

from dataclasses import replace

from ...geometry import Transform
from ..arms import weapon
from ..attack import Attack, beat
from ..curves import FEET, STAY, at
from ..pose import Cut, fist, plus, point
from ..reactions import collapsing, toppling
from .sword import DRAWN, OPENED, REACHING, STYLE

READY, FLUNG = STYLE.ready, STYLE.flung.controls
PLANTED = dict.fromkeys((*FEET, "left_ankle", "right_ankle"), STAY)
GRIP_FRAME = 20
"""Where the hand meets the sheath: the middle of the draw, and of putting the sword away."""

# fmt: off
up = Cut(152, (-0.1, -0.08, 0.08))
RISING = Attack(STYLE, "rising", (
    beat(9, (0, -0.2, -0.04), 4, (18, -22, 4), right=up(74, 0.56, 62), left=REACHING),
    beat(15, (0, -0.29, 0), 2, (26, -30, 6), right=up(84, 0.58, 84)),
    beat(19, (0, -0.23, 0.07), 18, (18, -6, 3), right=up(52, 0.64, 58)),
    beat(22, (0, -0.13, 0.12), 32, (6, 22, 0), right=up(4, 0.72, 4)),
    beat(26, (0, -0.05, 0.13), 40, (-8, 40, -3), right=up(-48, 0.7, -58), left=DRAWN),
    beat(31, (0, -0.03, 0.11), 42, (-13, 44, -4), right=up(-66, 0.68, -88)),
    beat(37, (0, -0.05, 0.08), 40, (-8, 40, -3), right=up(-56, 0.62, -82), left=DRAWN),
), strike=(19, 27), follow_through=37, length=62, travel=0.35, distance=1.15, damage=10)

COCKED, HOLDING = point(-0.34, -0.3, -0.04, 10, 8), fist(0.1, 0.02, 0.66, 60)
FINISHER = Attack(STYLE, "finisher", (
    beat(12, (0, -0.12, -0.1), 0, (0, -38, 2), right=COCKED, left=REACHING),
    beat(22, (0, -0.16, -0.1), 0, (4, -46, 2), right=COCKED.moved(z=-0.06), left=HOLDING),
    beat(29, (0, -0.22, 0.2), 36, (16, 26, 0), right=point(-0.1, -0.2, 0.52, 5, 8), left=DRAWN),
    beat(38, (0, -0.24, 0.24), 40, (19, 32, 0), right=point(-0.09, -0.18, 0.52, 5, 12)),
    beat(54, (0, -0.2, 0.22), 38, (14, 30, 0), right=point(-0.09, -0.18, 0.52, 5, 16), left=DRAWN),
    beat(64, (0, -0.12, -0.02), 30, (2, 20, 0), right=point(-0.22, -0.2, 0.26, 10, 24)),
    beat(70, (-0.02, -0.13, 0), 10, (4, -10, 3), right=point(-0.56, -0.06, 0.36, -50, 24, -60), left=OPENED),
    beat(78, (-0.04, -0.16, 0.02), 2, (8, -26, 5), right=point(-0.66, -0.26, 0.06, -92, -8, -70)),
    beat(96, (-0.03, -0.14, 0.02), 4, (6, -22, 4), right=point(-0.62, -0.3, 0.1, -84, -12, -60), left=OPENED),
), strike=(24, 31), follow_through=96, length=124, travel=0, distance=1.15, damage=0, stride=0.2)

FINISHED = STYLE.keyed(
    "finished",
    at(0, READY),
    at(12, hips=(0, -0.16, -0.03), pelvis=(0, 6, 0), chest=(-6, 0, 4), head=(-8, 0, 4), **FLUNG),
    at(26, hips=(0, -0.16, 0), chest=(0, 0, 0), head=(0, 0, 0)),
    at(33, hips=(0, -0.12, -0.1), pelvis=(10, 0, 0), chest=(34, 0, 0), head=(20, 0, 0)),
    at(40, head=(48, 0, 0), left=fist(0.16, -0.26, 0.3, 20)),
    at(56, hips=(0, -0.1, -0.08), chest=(26, 4, 3), head=(10, 0, 0), left=STAY),
    at(66, hips=(0, -0.08, -0.04), pelvis=(0, 0, 0), chest=(-12, -12, 0), head=(-30, 0, 0)),
    at(74, hips=(0.02, -0.16, -0.2), pelvis=(-8, 0, 0), chest=(-14, -6, -5), **FLUNG),
    at(84, **PLANTED),
    *toppling(STYLE, 86),
    stride=2,
)

BACKSTAB = Attack(STYLE, "backstab", (
    beat(11, (0, -0.14, 0), 2, (6, -36, 2), right=COCKED, left=HOLDING),
    beat(18, (0, -0.17, 0.04), 2, (8, -42, 2), right=COCKED.moved(z=-0.05), left=HOLDING),
    beat(25, (0, -0.2, 0.2), 24, (12, 6, 0), right=point(-0.12, -0.26, 0.42, 8, 20), left=HOLDING.moved(0.06, 0.06, -0.1)),
    beat(44, (0, -0.15, 0.2), 26, (6, 8, 0), right=point(-0.12, -0.22, 0.42, 8, 28), left=HOLDING.moved(0.06, 0.06, -0.12)),
    beat(55, (0, -0.12, -0.04), 4, (2, -34, 2), right=COCKED, left=HOLDING),
    beat(68, (0, -0.1, -0.04), 10, (4, -16, 2), right=point(-0.36, -0.36, 0.14, -16, 6), left=REACHING),
), strike=(19, 26), follow_through=68, length=96, travel=0, distance=1, damage=0, stride=0.1)

BACKSTABBED = STYLE.keyed(
    "backstabbed",
    at(0, READY),
    at(20, hips=(0, -0.07, -0.02), pelvis=(0, 10, 0), chest=(-2, 8, 0), head=(-4, 30, 0), right=STAY, left=STAY),
    at(28, hips=(0, -0.04, 0.08), pelvis=(-4, 4, 0), chest=(-26, 0, 0), head=(-16, 8, 0)),
    at(34, head=(-46, 0, 0), **FLUNG),
    at(48, hips=(0, -0.04, 0.06), chest=(-22, 4, 3)),
    *collapsing(STYLE, 42),
    stride=2,
)

LOWERED = point(-0.4, -0.46, 0.06, -40, 4)
THROW = Attack(STYLE, "throw", (
    beat(6, (0, -0.12, 0), 14, (8, 10, 0), left=fist(0.24, -0.12, 0.3, 30)),
    beat(14, (0, -0.16, 0.12), 0, (14, -30, 0), right=LOWERED, left=fist(0.03, 0, 0.66, 40)),
    beat(22, (0, -0.22, 0.08), 0, (10, -24, 0), left=fist(0.04, 0.02, 0.56, 20)),
    beat(36, (0, -0.08, 0.04), 0, (-8, -28, 0), left=fist(0.04, 0.36, 0.58, 10)),
    beat(46, (0, -0.12, -0.04), 12, (-12, 4, 0), left=fist(0.12, 0.36, 0.42, 10)),
    beat(54, (0, -0.22, 0.2), 0, (22, -42, 0), left=fist(0, 0.12, 0.76, 60)),
    beat(66, (0, -0.22, 0.16), 0, (24, -40, 0), right=LOWERED, left=fist(0, -0.2, 0.6, 60)),
), strike=(12, 18), follow_through=66, length=92, travel=0, distance=0.85, damage=0, stride=0.05)

THROWN = STYLE.keyed(
    "thrown",
    at(0, READY),
    at(12, hips=READY.hips, chest=READY.chest),
    at(22, hips=(0, -0.1, 0.08), pelvis=(4, 0, 0), chest=(8, 0, 0), head=(-14, 0, 0), **FLUNG),
    at(23, **PLANTED),
    at(27, **{foot: plus(getattr(READY, foot), 0, 0.08, 0) for foot in FEET}),
    at(37, hips=(0, 0.32, 0.08), chest=(-6, 0, 0), head=(-28, 0, 0), left=fist(0.1, -0.04, 0.3, 40)),
    at(37, left_foot=(0.14, 0.42, 0.02), right_foot=(-0.12, 0.34, 0.2), left_ankle=(45, 8), right_ankle=(40, -8)),
    at(46, hips=(0, 0.34, 0.2), left_foot=(0.14, 0.4, 0.24), right_foot=(-0.12, 0.46, 0)),
    at(54, hips=(0, 0.2, -0.12), pelvis=(-14, 0, 0), chest=(-24, 0, 0), head=(0, 0, 0)),
    at(54, left_foot=(0.14, 0.34, 0.3), right_foot=(-0.12, 0.3, 0.2)),
    at(62, READY, hips=(0, -0.12, -0.06), **FLUNG),
    at(78, READY),
    stride=2,
)

SIPPING = fist(0.1, 0.17, 0.23, 35, 30)
DRINK = STYLE.reaction(
    "drink", 96,
    at(12, left=fist(0.25, -0.46, 0.06, 0), chest=(8, 16, 0), head=(12, 10, 0)),
    at(20, right=point(-0.36, -0.44, 0.2, -30, 14)),
    at(24, left=fist(0.16, -0.1, 0.34, 10)),
    at(36, left=SIPPING, chest=(-2, 6, 0), head=(-14, 4, 0)),
    at(64, left=fist(0.09, 0.23, 0.21, 60, 45), chest=(-8, 6, 0), head=(-32, 4, 0)),
    at(78, left=fist(0.22, -0.14, 0.32, 10), head=(2, 2, 0), right=point(-0.36, -0.44, 0.2, -30, 14)),
    stride=2,
)

AT_HIP = point(0.12, -0.4, 0.22, 150, -28, 60)
HIP_KEYS = (
    at(10, right=point(-0.1, -0.2, 0.46, 76, 6, 40)),
    at(GRIP_FRAME, right=AT_HIP, left=fist(0.3, -0.42, -0.06, 10), chest=(9, 40, 0), head=(12, 16, 0)),
)
SHEATHE = STYLE.reaction(
    "sheathe", GRIP_FRAME * 2, *HIP_KEYS, at(31, right=point(-0.12, -0.36, 0.36, 66, 14, 30)),
)
DRAW = replace(
    SHEATHE, name="sword_draw", pose_at=lambda frame: SHEATHE.pose_at(SHEATHE.length - frame),
)

AXE_THROW = STYLE.reaction(
    "axe_throw", 50,
    at(8, left=fist(0.4, -0.02, 0.16, 20)),
    at(16, hips=(0, -0.08, -0.08), pelvis=(0, 40, 0), chest=(-8, 52, 0), left=fist(0.36, 0.32, 0.02, 40)),
    at(24, hips=(0, -0.14, 0.1), pelvis=(6, 8, 0), chest=(14, -18, 0), left=fist(0.24, 0.16, 0.58, 50)),
    at(24, right=point(-0.36, -0.4, 0.18, -30, 24)),
    at(32, hips=(0, -0.16, 0.12), chest=(20, -28, 0), left=fist(0.14, -0.24, 0.52, 50)),
)

HUNCHED = {"right": point(-0.3, -0.36, 0.3, -24, 24), "left": fist(0.14, -0.2, 0.28, 0)}
SPREAD = {"right": point(-0.66, 0.06, 0.1, -70, 52), "left": fist(0.6, 0.08, 0.08, 0)}
ROAR = STYLE.reaction(
    "roar", 120,
    at(22, hips=(0, -0.26, -0.04), pelvis=(14, 14, 0), chest=(36, 4, 0), head=(50, 0, 0), **HUNCHED),
    at(30, hips=(0, -0.28, -0.04), chest=(38, 4, 0), head=(52, 0, 0), **HUNCHED),
    at(42, hips=(0, -0.12, 0.06), pelvis=(-6, 12, 0), chest=(-22, 0, 0), head=(-38, 0, 0), **SPREAD),
    *(at(50 + 8 * i, chest=(-22, 3 * (-1) ** i, 0), head=(-36, 9 * (-1) ** i, 0)) for i in range(5)),
    at(94, hips=(0, -0.13, 0.05), chest=(-16, 0, 0), head=(-24, 0, 0), **SPREAD),
    stride=2,
)
# fmt: on

CLIPS = (
    *(attack.clip for attack in (RISING, FINISHER, BACKSTAB, THROW)),
    *(FINISHED, BACKSTABBED, THROWN, DRINK, SHEATHE, DRAW, AXE_THROW, ROAR),
)


def sheath() -> Transform:
    """Where the hand leaves the sword, from the hips."""
    bones = SHEATHE.bones_at(GRIP_FRAME)
    return bones["Hips"].inverse() * weapon(bones, "Right")
