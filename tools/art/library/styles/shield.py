"""Sword and shield: low and compact, cutting round a shield that stays in front."""

from dataclasses import replace

from ..attack import Attack, beat
from ..curves import step
from ..moveset import Moveset
from ..pose import Cut, Pose, point, shield
from ..props import SHIELD, SWORD
from ..style import Carry, Style

# fmt: off
STANCE = Pose(
    hips=(0, -0.11, 0), pelvis=(5, -26, 0), chest=(10, -22, 0), head=(5, -2, 0),
    right=point(-0.34, -0.32, 0.2, -4, 48), left=shield(-0.01, -0.25, 0.38, 14, 0, 38),
    left_foot=(0.14, 0, 0.37), left_ankle=(0, -4),
    right_foot=(-0.22, 0, -0.17), right_ankle=(0, -48),
)
RUNNING = Carry(point(-0.3, -0.36, 0.22, -14, 50), shield(0.2, -0.33, 0.27, 72, 0, 5))
STYLE = Style(
    "shield", STANCE, RUNNING, (0.45, 0.35), {"Right": SWORD, "Left": SHIELD},
    flung=Carry(point(-0.56, -0.14, 0.26, -50, 45), shield(0.5, -0.2, 0.3, 112, 10, 5)),
    tucked=Carry(point(-0.42, -0.14, 0.27, -82, 8, -90), shield(0.3, -0.14, 0.34, 90, 0, 0)),
    limp=Carry(point(-0.8, -0.12, 0, -90, 52), shield(0.76, -0.28, 0, 180, 0, 0)),
)
GUARD = replace(
    STANCE, hips=(0, -0.17, -0.02), chest=(16, -30, 0), head=(14, -3, 0),
    right=point(-0.34, -0.24, 0.08, -6, 36), left=shield(-0.08, -0.03, 0.38, 4, 8, 40),
)
PARRY = replace(
    GUARD, hips=(0.02, -0.13, 0.05), pelvis=(4, -12, 0), chest=(6, 2, -3),
    left=shield(0.36, -0.04, 0.44, 62, 12), right=point(-0.36, -0.26, 0.08, -4, 26),
)
AHEAD, ASIDE = shield(-0.01, -0.2, 0.45, 16, 0, 34), shield(0.42, -0.3, 0.02, 96, 0, 5)
COCKED = point(-0.36, -0.26, -0.08, -12, 40)

down = Cut(28, (-0.14, -0.06, 0.08))
LIGHT_1 = Attack(STYLE, "light_1", (
    beat(10, (-0.02, -0.1, -0.06), -36, (2, -48, 3), right=down(98, 0.4, 140), left=AHEAD),
    beat(15, (-0.01, -0.12, -0.02), -34, (4, -50, 4), right=down(96, 0.42, 164), left=AHEAD),
    beat(18, (0, -0.14, 0.05), -14, (10, -22, 2), right=down(60, 0.52, 114)),
    beat(21, (0.01, -0.17, 0.12), 4, (18, 14, -2), right=down(4, 0.71, 26), left=shield(0.36, -0.27, 0.2, 72, 0, 10)),
    beat(24, (0.02, -0.19, 0.15), 10, (24, 30, -5), right=down(-44, 0.67, -26)),
    beat(29, (0.02, -0.19, 0.14), 12, (26, 36, -5), right=down(-62, 0.63, -44), left=ASIDE),
    beat(34, (0.02, -0.16, 0.1), 8, (20, 32, -3), right=point(0.06, -0.42, 0.38, 30, -16, 0), left=ASIDE),
), strike=(18, 25), follow_through=34, length=60, travel=0.35, distance=1.15, damage=12)

back = Cut(-76, (-0.12, -0.1, 0.1))
LIGHT_2 = Attack(STYLE, "light_2", (
    beat(9, (0.03, -0.14, 0), 14, (10, 46, -3), right=back(58, 0.36, 112, 10), left=shield(0.38, -0.42, -0.06, 104, -8, 0)),
    beat(13, (0.02, -0.15, 0.02), 10, (10, 48, -3), right=back(60, 0.36, 130, 15), left=shield(0.38, -0.42, -0.06, 104, -8, 0)),
    beat(16, (0.01, -0.16, 0.07), -4, (12, 28, -1), right=back(38, 0.46, 92, 10)),
    beat(19, (-0.01, -0.17, 0.12), -20, (14, -2, 2), right=back(-4, 0.67, 14)),
    beat(22, (-0.03, -0.17, 0.13), -30, (13, -26, 4), right=back(-60, 0.69, -42)),
    beat(27, (-0.03, -0.16, 0.1), -36, (11, -42, 5), right=back(-98, 0.56, -80), left=STANCE.left),
    beat(32, (-0.02, -0.14, 0.06), -34, (10, -38, 3), right=point(-0.52, -0.28, 0, -66, 12, -30), left=STANCE.left),
), strike=(16, 23), follow_through=32, length=58, travel=0.35, distance=1.15, damage=14, after=LIGHT_1)

LIGHT_3 = Attack(STYLE, "light_3", (
    beat(10, (0, -0.17, -0.12), -4, (8, 16, -2), right=point(-0.38, -0.32, 0.2, -24, 44), left=shield(0.14, -0.22, 0.24, 36, 0, 20)),
    beat(15, (0, -0.21, -0.07), -8, (13, 14, -2), left=shield(0.12, -0.18, 0.24, 30, 0, 25)),
    beat(19, (0, -0.2, 0.1), -30, (18, -24, 0), left=shield(0, -0.1, 0.42, 10, 4, 40)),
    beat(23, (0, -0.2, 0.27), -46, (22, -60, 2), right=COCKED, left=shield(-0.1, -0.04, 0.58, 6, 8, 45)),
    beat(28, (0, -0.21, 0.29), -48, (24, -64, 2), left=shield(-0.08, -0.04, 0.59, 10, 8, 45)),
    beat(37, (0, -0.18, 0.18), -38, (17, -44, 1), right=COCKED, left=AHEAD),
), strike=(19, 26), follow_through=37, length=64, travel=0.45, distance=1.0, damage=16, limb="LeftHand", after=LIGHT_2, stride=0.28)

over = Cut(10, (-0.14, -0.02, 0.06))
HEAVY = Attack(STYLE, "heavy", (
    beat(12, (0, -0.16, -0.06), -32, (8, -36, 0), right=over(50, 0.36, 105), left=AHEAD),
    beat(24, (0, -0.08, -0.06), -36, (-8, -52, 4), right=over(108, 0.46, 176), left=shield(0.04, -0.1, 0.5, 22, 10)),
    beat(31, (0, -0.05, -0.02), -16, (-12, -42, 3), right=over(110, 0.48, 192)),
    beat(35, (0, -0.11, 0.06), 10, (3, -10, 1), right=over(76, 0.58, 128)),
    beat(38, (0, -0.21, 0.12), 28, (22, 22, -2), right=over(8, 0.75, 32), left=ASIDE),
    beat(41, (0, -0.28, 0.16), 34, (35, 36, -3), right=over(-46, 0.73, -20)),
    beat(46, (0, -0.3, 0.16), 36, (39, 40, -4), right=over(-64, 0.69, -34), left=shield(0.42, -0.24, -0.14, 112, 0, 5)),
    beat(56, (0, -0.25, 0.12), 30, (31, 34, -3), right=over(-58, 0.67, -24), left=ASIDE),
    *step("right_foot", 19, 36, (-0.14, 0, 0.52)),
), strike=(35, 42), follow_through=56, length=92, travel=0.6, distance=1.3, damage=30, charge=20)

RUN_ATTACK = Attack(STYLE, "run_attack", (
    beat(7, (0, -0.12, 0), -12, (16, -24, 0), right=point(-0.36, -0.3, 0, -2, 20), left=AHEAD),
    beat(14, (0, 0, 0), -26, (12, -48, 2), right=point(-0.3, -0.26, -0.14, 2, 8), left=AHEAD),
    beat(19, (0, -0.12, 0.06), -12, (16, -20, 0), right=point(-0.28, -0.22, 0.18, 4, 6)),
    beat(23, (0, -0.23, 0.2), 10, (24, 32, -3), right=point(-0.1, -0.08, 0.78, 3, 0), left=shield(0.4, -0.24, 0.12, 80, 0, 10)),
    beat(29, (0, -0.26, 0.23), 12, (27, 38, -3), right=point(-0.08, -0.1, 0.8, 3, -2)),
    beat(37, (0, -0.2, 0.15), 0, (20, 18, -2), right=point(-0.2, -0.22, 0.54, 3, 14), left=shield(0.34, -0.27, 0.2, 70, 0, 10)),
), strike=(19, 26), follow_through=37, length=66, travel=1.5, distance=1.35, damage=18, stride=0.26)

AIR_ATTACK = Attack(STYLE, "air_attack", (
    beat(9, (0, 0, -0.03), -22, (-8, -40, 3), right=down(102, 0.44, 166), left=AHEAD.moved(y=0.07)),
    beat(13, (0, 0.01, -0.02), -20, (-10, -42, 3), right=down(104, 0.44, 182)),
    beat(16, (0, 0, 0), -8, (6, -18, 1), right=down(68, 0.56, 120)),
    beat(19, (0, -0.06, 0.04), 2, (27, 14, -2), right=down(-4, 0.73, 18), left=shield(0.4, -0.24, 0.14, 82, 0, 10)),
    beat(23, (0, -0.2, 0.08), 8, (38, 28, -3), right=down(-60, 0.69, -38)),
    beat(31, (0, -0.3, 0.08), 4, (34, 26, -3), right=down(-58, 0.65, -26), left=ASIDE),
), strike=(16, 24), follow_through=31, length=56, travel=0.3, distance=1.1, damage=18)
# fmt: on

MOVESET = Moveset(
    STYLE, GUARD, PARRY, (LIGHT_1, LIGHT_2, LIGHT_3, HEAVY, RUN_ATTACK, AIR_ATTACK)
)
