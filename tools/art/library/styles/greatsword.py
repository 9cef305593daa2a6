"""A sword in both hands: wide, slow cuts that the whole body has to start and to stop."""

from dataclasses import replace

from ..attack import Attack, beat
from ..curves import at, step
from ..moveset import Moveset
from ..pose import Cut, Pose, fist, point
from ..props import GREATSWORD
from ..style import Carry, Style

# fmt: off
HOLD = (1, -0.15)
STANCE = Pose(
    hips=(0, -0.11, 0), pelvis=(4, -22, 0), chest=(8, -12, 0), head=(3, 0, 0),
    right=point(-0.05, -0.28, 0.47, 0, 46), left=fist(0.1, -0.4, 0.3), hold=HOLD,
    left_foot=(0.16, 0, 0.37), left_ankle=(0, 0),
    right_foot=(-0.22, 0, -0.19), right_ankle=(0, -46),
)
RUNNING = Carry(point(-0.2, 0.03, 0.3, -140, 58, 120), fist(0.1, -0.3, 0.3), HOLD)
STYLE = Style("greatsword", STANCE, RUNNING, (0.08, 0), {"Right": GREATSWORD})
GUARD = replace(
    STANCE, hips=(0, -0.16, -0.03), chest=(8, -20, 0), head=(8, 0, 0),
    right=point(-0.15, -0.06, 0.43, 70, 42, 60),
)
PARRY = replace(
    GUARD, hips=(0.02, -0.13, 0.04), pelvis=(4, -6, 0), chest=(6, 16, -3),
    right=point(0.2, -0.1, 0.46, 30, 62, 30),
)

down = Cut(42, (0, -0.08, 0.1))
LIGHT_1 = Attack(STYLE, "light_1", (
    beat(13, (-0.03, -0.1, -0.08), -36, (-2, -50, 4), right=down(80, 0.4, 128)),
    beat(20, (-0.02, -0.11, -0.03), -34, (0, -56, 5), right=down(84, 0.42, 152)),
    beat(24, (0, -0.14, 0.04), -14, (7, -28, 3), right=down(54, 0.5, 106)),
    beat(28, (0.02, -0.19, 0.12), 6, (17, 6, -3), right=down(0, 0.58, 22)),
    beat(32, (0.04, -0.22, 0.15), 18, (24, 36, -7), right=down(-46, 0.54, -30)),
    beat(38, (0.05, -0.22, 0.13), 24, (25, 52, -9), right=down(-66, 0.5, -52)),
    beat(44, (0.04, -0.18, 0.09), 20, (19, 50, -6), right=point(0.33, -0.37, 0.38, 56, -12, 20)),
), strike=(24, 33), follow_through=44, length=76, travel=0.4, distance=1.45, damage=18)

back = Cut(-66, (0, -0.16, 0.08))
LIGHT_2 = Attack(STYLE, "light_2", (
    beat(11, (0.05, -0.15, -0.03), 26, (8, 66, -4), right=back(68, 0.38, 112)),
    beat(17, (0.04, -0.16, 0), 22, (8, 70, -4), right=back(72, 0.38, 134)),
    beat(21, (0.02, -0.18, 0.05), 4, (10, 42, -2), right=back(46, 0.46, 92)),
    beat(25, (-0.01, -0.19, 0.1), -18, (12, 2, 2), right=back(-2, 0.58, 14)),
    beat(29, (-0.04, -0.18, 0.1), -38, (12, -48, 5), right=back(-66, 0.56, -48)),
    beat(35, (-0.05, -0.16, 0.06), -46, (10, -76, 6), right=back(-98, 0.54, -80)),
    beat(41, (-0.04, -0.14, 0.03), -42, (6, -66, 4), right=point(-0.44, -0.3, 0.06, -80, 8, -35)),
), strike=(21, 30), follow_through=41, length=74, travel=0.4, distance=1.45, damage=20, after=LIGHT_1)

over = Cut(6, (-0.02, -0.02, 0.1))
LIGHT_3 = Attack(STYLE, "light_3", (
    beat(11, (-0.02, -0.1, -0.05), -32, (-2, -42, 3), right=point(-0.3, 0.12, 0.24, -50, 88)),
    beat(21, (0, -0.04, -0.05), -20, (-12, -18, 1), right=over(84, 0.48, 168)),
    beat(26, (0, -0.1, 0.05), -8, (0, -8, 0), right=over(64, 0.54, 116)),
    beat(30, (0, -0.22, 0.15), -2, (22, 0, 0), right=over(0, 0.6, 26)),
    beat(34, (0, -0.3, 0.19), 0, (35, 4, 0), right=over(-50, 0.6, -16)),
    beat(39, (0, -0.32, 0.19), 0, (38, 5, 0), right=over(-60, 0.58, -23)),
    beat(50, (0, -0.26, 0.14), -4, (30, 2, 0), right=over(-56, 0.56, -14)),
), strike=(26, 35), follow_through=50, length=84, travel=0.45, distance=1.5, damage=28, after=LIGHT_2, stride=0.26)

wide = Cut(72, (0, -0.14, 0.06))
HEAVY = Attack(STYLE, "heavy", (
    beat(14, (-0.04, -0.15, -0.08), -40, (6, -56, 3), right=wide(66, 0.42, 95)),
    beat(28, (-0.06, -0.2, -0.1), -52, (8, -92, 6), right=wide(108, 0.42, 162)),
    beat(37, (-0.03, -0.14, -0.02), -34, (4, -82, 6), right=wide(104, 0.42, 176)),
    beat(42, (0, -0.16, 0.05), 0, (8, -38, 4), right=wide(62, 0.48, 112)),
    beat(46, (0.02, -0.22, 0.1), 30, (15, 12, -3), right=wide(0, 0.6, 16)),
    beat(50, (0.04, -0.26, 0.12), 50, (20, 58, -8), right=wide(-62, 0.56, -58)),
    beat(57, (0.06, -0.28, 0.1), 60, (21, 92, -10), right=wide(-102, 0.5, -104)),
    beat(68, (0.04, -0.22, 0.07), 50, (16, 74, -6), right=point(0.46, -0.34, 0.2, 80, -6, 30)),
    at(88, chest=(10, 28, -2), right=point(0.2, -0.3, 0.48, 36, 24, 10)),
    *step("right_foot", 27, 43, (-0.16, 0, 0.46)),
), strike=(42, 51), follow_through=68, length=108, travel=0.6, distance=1.5, damage=42, charge=26)

RUN_ATTACK = Attack(STYLE, "run_attack", (
    beat(8, (0, -0.12, 0), -10, (12, -22, 2), right=down(66, 0.4, 122)),
    beat(16, (0, 0.05, 0), -24, (-4, -48, 5), right=down(88, 0.44, 160)),
    beat(22, (0, -0.08, 0.05), -10, (8, -24, 3), right=down(56, 0.51, 108)),
    beat(26, (0.02, -0.22, 0.15), 8, (22, 8, -3), right=down(-2, 0.59, 20)),
    beat(30, (0.04, -0.29, 0.21), 20, (29, 38, -7), right=down(-48, 0.56, -28)),
    beat(36, (0.05, -0.3, 0.2), 26, (29, 56, -9), right=down(-68, 0.5, -50)),
    beat(45, (0.04, -0.22, 0.13), 20, (20, 50, -6), right=point(0.33, -0.37, 0.38, 56, -12, 20)),
), strike=(22, 31), follow_through=45, length=78, travel=1.6, distance=1.5, damage=26, stride=0.24)

AIR_ATTACK = Attack(STYLE, "air_attack", (
    beat(10, (0, 0, -0.03), -14, (-12, -14, 1), right=over(80, 0.47, 156)),
    beat(14, (0, 0.01, -0.02), -12, (-15, -12, 1), right=over(86, 0.48, 174)),
    beat(18, (0, 0, 0), -8, (3, -6, 0), right=over(62, 0.54, 114)),
    beat(22, (0, -0.08, 0.04), -4, (27, 0, 0), right=over(-10, 0.6, 14)),
    beat(26, (0, -0.24, 0.08), -4, (39, 3, 0), right=over(-58, 0.6, -24)),
    beat(36, (0, -0.34, 0.08), -6, (36, 3, 0), right=over(-58, 0.57, -18)),
), strike=(18, 27), follow_through=36, length=66, travel=0.3, distance=1.35, damage=26)
# fmt: on

MOVESET = Moveset(
    STYLE, GUARD, PARRY, (LIGHT_1, LIGHT_2, LIGHT_3, HEAVY, RUN_ATTACK, AIR_ATTACK)
)
