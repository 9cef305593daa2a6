"""A spear: side on, with the rear hand driving the shaft through the front one."""

from dataclasses import replace

from ..attack import Attack, beat
from ..moveset import Moveset
from ..pose import Pose, fist, point
from ..props import SPEAR
from ..style import Carry, Style

# fmt: off
WIDE, DRAWN, CLOSE = (1, 0.5), (1, 0.62), (1, 0.18)
STANCE = Pose(
    hips=(0, -0.12, 0), pelvis=(3, -48, 0), chest=(7, -52, 0), head=(2, -4, 0),
    right=point(-0.27, -0.46, -0.04, 12, 20), left=fist(0.05, -0.3, 0.42), hold=WIDE,
    left_foot=(0.09, 0, 0.37), left_ankle=(0, -12),
    right_foot=(-0.2, 0, -0.18), right_ankle=(0, -70),
)
RUNNING = Carry(point(-0.24, -0.21, 0.25, 74, 23), fist(0.15, -0.1, 0.36), (1, 0.48))
STYLE = Style(
    "spear", STANCE, RUNNING, (0.06, 0), {"Right": SPEAR},
    flung=Carry(point(-0.54, -0.18, 0.3, -42, 50), fist(0.52, -0.1, 0.28, 30)),
    tucked=Carry(point(-0.52, -0.07, 0.26, -88, 4, -90), fist(0.2, 0, 0.3, 50)),
)
GUARD = replace(
    STANCE, hips=(0, -0.16, -0.03), pelvis=(4, -36, 0), chest=(7, -26, 0), head=(8, -2, 0),
    right=point(-0.3, -0.34, 0.24, 62, 42), hold=(1, 0.54),
)
PARRY = replace(
    GUARD, hips=(0, -0.13, 0.04), pelvis=(4, -48, 0), chest=(7, -58, 2),
    right=point(-0.27, -0.42, 0.04, -14, 46), hold=WIDE,
)

LIGHT_1 = Attack(STYLE, "light_1", (
    beat(9, (0, -0.12, -0.09), -56, (2, -66, 0), right=point(-0.24, -0.42, -0.26, 7, 11), hold=DRAWN),
    beat(13, (0, -0.14, -0.05), -54, (5, -68, 0), right=point(-0.24, -0.42, -0.28, 7, 10), hold=DRAWN),
    beat(16, (0, -0.16, 0.05), -40, (11, -52, 0), right=point(-0.24, -0.46, 0.02, 7, 9)),
    beat(20, (0, -0.19, 0.17), -26, (18, -24, 0), right=point(-0.13, -0.37, 0.44, 5, 9), hold=CLOSE),
    beat(24, (0, -0.2, 0.18), -25, (19, -22, 0), right=point(-0.12, -0.37, 0.46, 5, 9), hold=CLOSE),
    beat(32, (0, -0.15, 0.07), -42, (11, -46, 0), right=point(-0.25, -0.46, 0.08, 9, 12), hold=(1, 0.42)),
), strike=(16, 23), follow_through=32, length=54, travel=0.3, distance=1.9, damage=11)

LIGHT_2 = Attack(STYLE, "light_2", (
    beat(10, (-0.03, -0.12, -0.06), -60, (0, -84, 4), right=point(-0.24, -0.38, -0.13, -52, 34), hold=WIDE),
    beat(14, (-0.03, -0.13, -0.03), -56, (2, -88, 4), right=point(-0.32, -0.34, -0.09, -58, 34)),
    beat(18, (-0.01, -0.16, 0.05), -38, (9, -62, 2), right=point(-0.39, -0.36, 0.11, -28, 20)),
    beat(22, (0.02, -0.19, 0.12), -18, (15, -24, -2), right=point(-0.2, -0.42, 0.25, 12, 9), hold=(1, 0.38)),
    beat(26, (0.04, -0.2, 0.13), -4, (17, 6, -5), right=point(-0.06, -0.42, 0.33, 52, 0)),
    beat(31, (0.04, -0.19, 0.11), 0, (17, 16, -6), right=point(-0.01, -0.42, 0.33, 68, -6), hold=(1, 0.38)),
    beat(38, (0.02, -0.16, 0.06), -14, (12, -6, -3), right=point(-0.14, -0.39, 0.27, 48, 4), hold=(1, 0.44)),
), strike=(18, 27), follow_through=38, length=64, travel=0.3, distance=1.7, damage=14, after=LIGHT_1)

LIGHT_3 = Attack(STYLE, "light_3", (
    beat(13, (0, -0.08, -0.08), -48, (-6, -52, 2), right=point(-0.26, -0.24, 0.12, 4, 72), hold=(1, 0.46)),
    beat(20, (0, -0.06, -0.03), -44, (-10, -52, 2), right=point(-0.25, -0.14, 0.16, 0, 88)),
    beat(24, (0, -0.13, 0.07), -36, (5, -44, 0), right=point(-0.23, -0.16, 0.2, 4, 54)),
    beat(28, (0, -0.25, 0.17), -30, (23, -36, 0), right=point(-0.21, -0.42, 0.16, 7, 8), hold=(1, 0.4)),
    beat(32, (0, -0.31, 0.2), -30, (31, -36, 0), right=point(-0.21, -0.5, 0.06, 7, -14)),
    beat(37, (0, -0.31, 0.2), -30, (31, -36, 0), right=point(-0.21, -0.51, 0.04, 7, -16)),
    beat(46, (0, -0.24, 0.13), -36, (22, -42, 0), right=point(-0.24, -0.5, 0.02, 9, -4), hold=(1, 0.44)),
), strike=(24, 32), follow_through=46, length=76, travel=0.4, distance=1.7, damage=22, after=LIGHT_2, stride=0.16)

HEAVY = Attack(STYLE, "heavy", (
    beat(14, (0, -0.15, -0.12), -58, (0, -68, 0), right=point(-0.22, -0.4, -0.24, 7, 14), hold=DRAWN),
    beat(24, (0, -0.23, -0.17), -66, (-3, -84, 0), right=point(-0.21, -0.42, -0.34, 5, 11), hold=(1, 0.68)),
    beat(30, (0, -0.24, -0.1), -62, (4, -86, 0), right=point(-0.21, -0.42, -0.35, 5, 11), hold=(1, 0.68), left=fist(0.05, -0.3, 0.42)),
    beat(34, (0, -0.26, 0.1), -36, (14, -50, 0), right=point(-0.26, -0.45, 0.04, 6, 10), hold=(0.8, 0.46), left=fist(0.06, -0.34, 0.38)),
    beat(39, (0, -0.31, 0.32), -2, (27, 30, -3), right=point(-0.14, -0.27, 0.74, 4, 7), hold=(0, 0.3)),
    beat(45, (0, -0.33, 0.35), 2, (30, 40, -3), right=point(-0.12, -0.25, 0.76, 4, 6), left=fist(0.44, -0.2, -0.34, 10)),
    beat(54, (0, -0.28, 0.26), -10, (23, 12, -2), right=point(-0.22, -0.38, 0.5, 5, 10), hold=(0, 0.2)),
    beat(68, (0, -0.18, 0.1), -38, (11, -42, 0), right=point(-0.26, -0.42, 0.08, 10, 15), hold=(1, 0.42), left=STANCE.left),
), strike=(34, 42), follow_through=54, length=88, travel=0.45, distance=2.2, damage=32, stride=0.3, charge=21)

RUN_ATTACK = Attack(STYLE, "run_attack", (
    beat(8, (0, -0.12, 0), -20, (12, -40, 0), right=point(-0.27, -0.4, 0, 18, 18), hold=WIDE),
    beat(15, (0, 0, 0), -44, (6, -68, 0), right=point(-0.24, -0.42, -0.28, 7, 8), hold=DRAWN),
    beat(19, (0, -0.12, 0.06), -38, (13, -54, 0), right=point(-0.24, -0.46, 0, 7, 8)),
    beat(23, (0, -0.25, 0.22), -24, (24, -22, 0), right=point(-0.13, -0.36, 0.44, 5, 9), hold=CLOSE),
    beat(29, (0, -0.28, 0.25), -24, (26, -20, 0), right=point(-0.12, -0.36, 0.46, 5, 9), hold=CLOSE),
    beat(38, (0, -0.2, 0.13), -40, (15, -44, 0), right=point(-0.25, -0.46, 0.1, 9, 12), hold=(1, 0.42)),
), strike=(19, 26), follow_through=38, length=66, travel=1.5, distance=1.95, damage=20, stride=0.24)

AIR_ATTACK = Attack(STYLE, "air_attack", (
    beat(10, (0, 0, -0.04), -44, (0, -68, 0), right=point(-0.26, -0.3, -0.26, 8, -6), hold=(1, 0.58)),
    beat(13, (0, 0.01, -0.03), -44, (2, -70, 0), right=point(-0.26, -0.3, -0.28, 8, -10), hold=(1, 0.58)),
    beat(16, (0, -0.01, 0), -38, (14, -54, 0), right=point(-0.26, -0.42, -0.08, 8, -12)),
    beat(21, (0, -0.14, 0.08), -28, (31, -26, 0), right=point(-0.15, -0.5, 0.26, 5, -12), hold=CLOSE),
    beat(25, (0, -0.25, 0.1), -28, (33, -26, 0), right=point(-0.15, -0.5, 0.27, 5, -10), hold=CLOSE),
    beat(33, (0, -0.29, 0.07), -38, (24, -42, 0), right=point(-0.25, -0.48, 0.04, 8, -2), hold=(1, 0.42)),
), strike=(16, 24), follow_through=33, length=58, travel=0.3, distance=1.7, damage=18)
# fmt: on

MOVESET = Moveset(
    STYLE, GUARD, PARRY, (LIGHT_1, LIGHT_2, LIGHT_3, HEAVY, RUN_ATTACK, AIR_ATTACK)
)
