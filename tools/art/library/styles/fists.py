"""Bare hands: a boxer's jab, cross and hook, with the other hand at the chin, and a kick."""

from dataclasses import replace

from ..attack import Attack, beat
from ..curves import STAY, at, step
from ..moveset import Moveset
from ..pose import Pose, fist
from ..props import FIST
from ..style import Carry, Style

# fmt: off
STANCE = Pose(
    hips=(0, -0.08, 0), pelvis=(4, -32, 0), chest=(10, -28, 0), head=(10, -5, 0),
    right=fist(-0.17, 0.06, 0.21, 5), left=fist(0.07, 0.06, 0.41, 10),
    left_foot=(0.12, 0, 0.35), left_ankle=(0, -14),
    right_foot=(-0.21, 0, -0.15), right_ankle=(14, -46),
)
STYLE = Style(
    "fists", STANCE, Carry(fist(-0.21, -0.25, 0.24), fist(0.21, -0.25, 0.24)), (0.9, 0.9),
    {"Right": FIST, "Left": FIST},
    flung=Carry(fist(-0.5, -0.16, 0.3, 30), fist(0.52, -0.1, 0.28, 30)),
    tucked=Carry(fist(-0.2, 0, 0.3, 50), fist(0.2, 0, 0.3, 50)),
    limp=Carry(fist(-0.8, -0.14, 0, -50), fist(0.69, -0.4, 0, -50)),
    bounce=2,
)
GUARD = replace(
    STANCE, hips=(0, -0.14, -0.03), chest=(18, -14, 0), head=(24, -4, 0),
    right=fist(-0.11, 0.14, 0.26, -25, -12), left=fist(0.04, 0.15, 0.3, -25, -12),
)
PARRY = replace(
    GUARD, hips=(-0.04, -0.11, 0.02), pelvis=(4, -18, 0), chest=(8, 0, 5), head=(8, 0, 0),
    right=fist(-0.12, 0.02, 0.24, 0), left=fist(0.36, 0.1, 0.38, 55, 10),
)
RIGHT_CHIN, LEFT_CHIN = fist(-0.15, 0.08, 0.18, 0), fist(0.15, 0.07, 0.21, 0)

LIGHT_1 = Attack(STYLE, "light_1", (
    beat(5, (0, -0.1, -0.02), -26, (10, -20, 0), left=fist(0.09, -0.01, 0.34, 15)),
    beat(8, (0, -0.1, 0.05), -34, (12, -34, 1), left=fist(0.06, 0.01, 0.5, 45, 10)),
    beat(11, (-0.01, -0.11, 0.14), -44, (15, -58, 3), left=fist(0, 0.03, 0.86, 55, 25), right=RIGHT_CHIN),
    beat(14, (-0.01, -0.11, 0.15), -44, (15, -60, 3), left=fist(0, 0.03, 0.84, 55, 25)),
    beat(21, (0, -0.1, 0.07), -38, (12, -40, 1), left=fist(0.05, 0.01, 0.44, 25), right=RIGHT_CHIN),
), strike=(8, 14), follow_through=21, length=38, travel=0.22, distance=0.9, damage=6, limb="LeftHand", stride=0.1)

LIGHT_2 = Attack(STYLE, "light_2", (
    beat(6, (-0.02, -0.12, -0.02), -40, (10, -46, 3), right=fist(-0.19, -0.01, 0.08, 5)),
    beat(10, (0.01, -0.12, 0.07), -12, (14, -12, 0), right=fist(-0.16, 0.01, 0.36, 40, 10)),
    beat(13, (0.04, -0.13, 0.17), 12, (20, 38, -6), right=fist(-0.02, 0.03, 0.84, 55, 25), left=LEFT_CHIN),
    beat(17, (0.04, -0.14, 0.19), 14, (21, 44, -7), right=fist(0, 0.02, 0.82, 55, 25)),
    beat(25, (0.04, -0.13, 0.11), 4, (16, 22, -5), right=fist(-0.1, 0.02, 0.38, 20), left=LEFT_CHIN),
), strike=(10, 16), follow_through=25, length=46, travel=0.25, distance=0.9, damage=9, after=LIGHT_1, stride=0.1)

LIGHT_3 = Attack(STYLE, "light_3", (
    beat(7, (0.06, -0.18, 0.03), 10, (18, 34, -9), left=fist(0.32, -0.08, 0.12, 10, 20), right=fist(-0.06, 0.04, 0.27)),
    beat(13, (0.04, -0.16, 0.09), -8, (17, 14, -6), left=fist(0.42, -0.02, 0.34, 15, 50)),
    beat(16, (0, -0.11, 0.17), -36, (16, -34, 2), left=fist(0.1, 0.04, 0.6, 15, 70), right=RIGHT_CHIN),
    beat(19, (-0.03, -0.1, 0.16), -52, (14, -68, 6), left=fist(-0.2, 0.04, 0.48, 15, 70)),
    beat(24, (-0.04, -0.1, 0.12), -56, (13, -78, 7), left=fist(-0.28, 0.02, 0.34, 15, 60), right=fist(-0.17, 0.04, 0.02)),
    beat(32, (-0.02, -0.1, 0.07), -44, (12, -52, 3), left=fist(-0.06, 0, 0.38, 20, 15), right=RIGHT_CHIN),
), strike=(13, 20), follow_through=32, length=56, travel=0.3, distance=0.8, damage=14, limb="LeftHand", after=LIGHT_2)

HEAVY = Attack(STYLE, "heavy", (
    beat(10, (0, -0.14, -0.04), -38, (14, -38, 0), right=RIGHT_CHIN),
    *step("left_foot", 2, 13, (0.06, 0, 0.2)),
    at(15, right_foot=STAY, right_ankle=(30, -40), left_ankle=STAY),
    beat(19, (0.04, -0.07, 0.06), -10, (6, -20, 0)),
    at(24, right_foot=(-0.09, 0.5, 0.4), right_ankle=(-5, 0), left_ankle=(0, 28)),
    beat(25, (0.05, -0.04, 0.08), 14, (-10, -6, 0), right=fist(-0.26, -0.14, 0.2, 10)),
    at(27, right_foot=(-0.07, 0.68, 0.74), right_ankle=(-40, 4)),
    at(31, right_foot=(-0.03, 1.0, 1.33), right_ankle=(-68, 6)),
    beat(31, (0.04, -0.04, 0.24), 26, (-26, -8, 0), right=fist(-0.38, -0.42, -0.16, 10), left=fist(0.08, 0.04, 0.3)),
    at(31, pelvis=(-28, 26, 0)),
    at(35, right_foot=(-0.03, 0.98, 1.33), right_ankle=(-66, 6)),
    beat(36, (0.04, -0.04, 0.24), 26, (-27, -10, 0), right=fist(-0.38, -0.42, -0.18, 10)),
    at(36, pelvis=(-28, 26, 0)),
    at(43, right_foot=(-0.12, 0.44, 0.46), right_ankle=(10, -10), left_ankle=(0, 24)),
    beat(44, (0.04, -0.06, 0.08), 2, (-2, -14, 0), right=fist(-0.22, -0.1, 0.18, 5)),
    at(53, right_foot=STANCE.right_foot, right_ankle=STANCE.right_ankle, left_ankle=STANCE.left_ankle),
    beat(55, (0, -0.12, -0.04), -30, (12, -28, 0), right=STANCE.right, left=STANCE.left),
), strike=(27, 34), follow_through=53, length=76, travel=0.3, distance=1.15, damage=24, limb="RightFoot", charge=13)

RUN_ATTACK = Attack(STYLE, "run_attack", (
    beat(7, (0, -0.12, 0), -12, (14, -26, 2), right=fist(-0.26, -0.06, 0.04, 10, 15), left=fist(0.12, -0.02, 0.44, 40)),
    beat(13, (0, 0.08, 0), -30, (6, -54, 5), right=fist(-0.27, 0.06, -0.1, 20, 40), left=fist(0.06, 0.02, 0.6, 60, 15)),
    beat(18, (0, -0.04, 0.07), -10, (16, -16, 0), right=fist(-0.22, 0.08, 0.3, 50, 40)),
    beat(21, (0.03, -0.16, 0.2), 12, (26, 38, -7), right=fist(-0.02, 0, 0.84, 52, 30), left=LEFT_CHIN),
    beat(26, (0.04, -0.22, 0.24), 16, (30, 48, -8), right=fist(0.04, -0.1, 0.8, 52, 30)),
    beat(35, (0.03, -0.17, 0.14), 0, (20, 18, -4), right=fist(-0.1, -0.02, 0.38, 20), left=LEFT_CHIN),
), strike=(18, 24), follow_through=35, length=60, travel=1.45, distance=0.95, damage=15, stride=0.22)

AIR_ATTACK = Attack(STYLE, "air_attack", (
    beat(8, (0, 0, -0.03), -26, (-6, -44, 4), right=fist(-0.28, 0.2, -0.04, 20, 30), left=fist(0.1, -0.06, 0.52, 50)),
    beat(11, (0, 0.01, -0.02), -24, (-7, -48, 4), right=fist(-0.27, 0.22, -0.07, 20, 35)),
    beat(14, (0, 0, 0.04), -8, (12, -14, 0), right=fist(-0.22, 0.14, 0.3, 50, 40)),
    beat(18, (0.02, -0.08, 0.14), 10, (32, 34, -6), right=fist(-0.02, -0.28, 0.76, 52, 30), left=LEFT_CHIN),
    beat(22, (0.03, -0.22, 0.15), 12, (39, 42, -7), right=fist(0.02, -0.42, 0.64, 52, 30)),
    beat(29, (0.02, -0.28, 0.1), 0, (30, 20, -4), right=fist(-0.1, -0.16, 0.38, 25), left=LEFT_CHIN),
), strike=(14, 22), follow_through=29, length=52, travel=0.3, distance=0.85, damage=14)
# fmt: on

MOVESET = Moveset(
    STYLE, GUARD, PARRY, (LIGHT_1, LIGHT_2, LIGHT_3, HEAVY, RUN_ATTACK, AIR_ATTACK)
)
