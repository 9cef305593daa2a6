"""One sword: upright and quick, with the sword foot forward and the free arm for balance."""

from dataclasses import replace

from ..attack import Attack, beat
from ..moveset import Moveset
from ..pose import Cut, Pose, fist, point
from ..props import SWORD
from ..style import Carry, Style

# fmt: off
STANCE = Pose(
    hips=(0, -0.08, 0), pelvis=(3, 28, 0), chest=(7, 20, 0), head=(2, 2, 0),
    right=point(-0.19, -0.33, 0.43, 8, 42), left=fist(0.27, -0.38, 0.1, 10),
    left_foot=(0.2, 0, -0.17), left_ankle=(0, 52),
    right_foot=(-0.11, 0, 0.37), right_ankle=(0, 4),
)
RUNNING = Carry(point(-0.3, -0.36, 0.22, -14, 50), fist(0.22, -0.3, 0.22))
STYLE = Style("sword", STANCE, RUNNING, (0.4, 1), {"Right": SWORD})
GUARD = replace(
    STANCE, hips=(0, -0.12, -0.03), chest=(9, 14, 0), head=(8, 2, 0),
    right=point(-0.24, -0.04, 0.42, 72, 30, 75), left=fist(0.2, -0.25, 0.2, 10),
)
PARRY = replace(
    GUARD, hips=(-0.02, -0.1, 0.04), pelvis=(3, 12, 0), chest=(3, -12, 3),
    right=point(-0.44, -0.02, 0.36, -16, 62, -50), left=fist(0.32, -0.3, 0.16, 10),
)
REACHING, DRAWN = fist(0.24, -0.18, 0.4, 45), fist(0.36, -0.34, -0.16, 0)
OPENED = fist(0.58, -0.25, -0.12, 30)

down = Cut(48, (-0.06, -0.08, 0.08))
LIGHT_1 = Attack(STYLE, "light_1", (
    beat(10, (-0.02, -0.08, -0.07), 2, (-3, -36, 3), right=down(92, 0.44, 135), left=REACHING),
    beat(15, (-0.01, -0.1, -0.03), 0, (1, -40, 4), right=down(88, 0.46, 158)),
    beat(18, (0, -0.13, 0.04), 18, (8, -12, 2), right=down(55, 0.54, 112)),
    beat(21, (0, -0.16, 0.11), 36, (15, 26, -3), right=down(2, 0.73, 24)),
    beat(24, (0.01, -0.17, 0.14), 44, (20, 50, -6), right=down(-48, 0.65, -34), left=DRAWN),
    beat(29, (0.02, -0.16, 0.13), 46, (21, 62, -7), right=down(-70, 0.57, -62)),
    beat(34, (0.02, -0.13, 0.09), 42, (16, 56, -4), right=point(0.24, -0.32, 0.28, 66, -8, 20), left=DRAWN),
), strike=(18, 25), follow_through=34, length=60, travel=0.35, distance=1.2, damage=12)

back = Cut(-98, (-0.08, -0.14, 0.06))
LIGHT_2 = Attack(STYLE, "light_2", (
    beat(8, (0.03, -0.13, -0.02), 50, (9, 70, -3), right=back(66, 0.36, 122, 10), left=DRAWN),
    beat(12, (0.02, -0.14, 0), 44, (9, 72, -3), right=back(66, 0.36, 140, 15)),
    beat(15, (0.01, -0.15, 0.05), 28, (10, 48, -1), right=back(42, 0.46, 98, 10)),
    beat(18, (-0.01, -0.15, 0.11), 12, (10, 14, 2), right=back(-4, 0.71, 16)),
    beat(21, (-0.03, -0.14, 0.13), 4, (8, -10, 4), right=back(-60, 0.73, -40), left=OPENED),
    beat(26, (-0.04, -0.12, 0.11), 0, (4, -26, 5), right=back(-94, 0.6, -76)),
    beat(31, (-0.03, -0.11, 0.07), 3, (4, -24, 3), right=point(-0.56, -0.14, 0.14, -62, 26, -40), left=fist(0.42, -0.26, 0.2, 30)),
), strike=(15, 22), follow_through=31, length=57, travel=0.35, distance=1.2, damage=14, after=LIGHT_1)

LIGHT_3 = Attack(STYLE, "light_3", (
    beat(11, (0, -0.12, -0.12), 0, (0, -38, 2), right=point(-0.33, -0.3, -0.02, 6, 12), left=REACHING),
    beat(17, (0, -0.16, -0.08), 2, (6, -42, 2), right=point(-0.3, -0.28, -0.06, 8, 8), left=REACHING),
    beat(21, (0, -0.22, 0.1), 30, (14, 10, 0), right=point(-0.2, -0.24, 0.36, 5, 8), left=fist(0.5, -0.3, 0.04, 25)),
    beat(25, (0, -0.29, 0.27), 52, (22, 62, 0), right=point(-0.05, -0.06, 0.85, 2, 0), left=fist(0.4, -0.14, -0.58, 10)),
    beat(31, (0, -0.31, 0.3), 54, (25, 66, 0), right=point(-0.05, -0.08, 0.86, 2, -2)),
    beat(40, (0, -0.24, 0.2), 46, (17, 52, 0), right=point(-0.1, -0.18, 0.64, 4, 12), left=fist(0.34, -0.24, -0.44, 10)),
), strike=(21, 28), follow_through=40, length=70, travel=0.45, distance=1.5, damage=22, after=LIGHT_2, stride=0.36)

over = Cut(12, (-0.1, -0.02, 0.06))
HEAVY = Attack(STYLE, "heavy", (
    beat(12, (0, -0.11, -0.08), 12, (2, -10, 0), right=over(42, 0.42, 100)),
    beat(24, (0, -0.05, -0.13), 0, (-12, -34, 3), right=over(102, 0.48, 172), left=fist(0.2, 0, 0.55, 60)),
    beat(31, (0, -0.04, -0.06), 2, (-15, -36, 3), right=over(108, 0.48, 190), left=fist(0.2, 0.04, 0.58, 60)),
    beat(35, (0, -0.1, 0.06), 20, (2, -8, 1), right=over(76, 0.58, 128)),
    beat(38, (0, -0.21, 0.17), 36, (22, 24, -2), right=over(8, 0.75, 32)),
    beat(41, (0, -0.29, 0.22), 42, (36, 40, -3), right=over(-48, 0.73, -20), left=fist(0.42, -0.16, -0.36, 0)),
    beat(46, (0, -0.32, 0.22), 44, (41, 46, -4), right=over(-66, 0.69, -34)),
    beat(56, (0, -0.27, 0.18), 40, (33, 40, -3), right=over(-60, 0.67, -24), left=DRAWN),
), strike=(35, 42), follow_through=56, length=88, travel=0.45, distance=1.3, damage=30, stride=0.28, charge=24)

flat = Cut(84, (-0.04, -0.16, 0.06))
RUN_ATTACK = Attack(STYLE, "run_attack", (
    beat(7, (0, -0.1, 0), -12, (12, -28, 2), right=flat(78, 0.48, 105), left=REACHING),
    beat(14, (0, 0.02, 0), -8, (6, -50, 6), right=flat(100, 0.5, 156), left=REACHING),
    beat(19, (0, -0.1, 0.05), 16, (12, -16, 4), right=flat(62, 0.54, 110)),
    beat(22, (0, -0.2, 0.14), 38, (18, 26, -2), right=flat(4, 0.74, 24)),
    beat(25, (0.01, -0.25, 0.2), 48, (22, 56, -6), right=flat(-54, 0.63, -42), left=DRAWN),
    beat(30, (0.02, -0.26, 0.2), 52, (23, 72, -7), right=flat(-82, 0.55, -76)),
    beat(37, (0.02, -0.2, 0.14), 46, (17, 60, -4), right=point(0.26, -0.28, 0.28, 68, 0, 30), left=DRAWN),
), strike=(19, 26), follow_through=37, length=66, travel=1.5, distance=1.25, damage=18, stride=0.24)

AIR_ATTACK = Attack(STYLE, "air_attack", (
    beat(9, (0, 0, -0.03), -4, (-10, -28, 3), right=over(100, 0.48, 168), left=fist(0.24, -0.05, 0.5, 60)),
    beat(13, (0, 0.01, -0.02), 0, (-12, -30, 3), right=over(104, 0.48, 184)),
    beat(16, (0, 0, 0), 14, (6, -6, 1), right=over(70, 0.58, 122)),
    beat(19, (0, -0.06, 0.04), 30, (28, 22, -2), right=over(-4, 0.75, 18)),
    beat(23, (0, -0.2, 0.08), 38, (40, 38, -3), right=over(-64, 0.71, -38), left=OPENED),
    beat(31, (0, -0.3, 0.08), 38, (36, 38, -3), right=over(-62, 0.67, -26), left=OPENED),
), strike=(16, 24), follow_through=31, length=56, travel=0.3, distance=1.1, damage=18)
# fmt: on

MOVESET = Moveset(
    STYLE, GUARD, PARRY, (LIGHT_1, LIGHT_2, LIGHT_3, HEAVY, RUN_ATTACK, AIR_ATTACK)
)
