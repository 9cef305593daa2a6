"""Two daggers: crouched and close, each hand striking as the other draws back."""

from dataclasses import replace

from ..attack import Attack, beat
from ..curves import STAY, at
from ..moveset import Moveset
from ..pose import Cut, Hand, Pose, point
from ..props import DAGGER
from ..style import Carry, Style


def _both(right: Hand) -> Carry:
    return Carry(right, right.mirrored())


# fmt: off
STANCE = Pose(
    hips=(0, -0.17, -0.02), pelvis=(12, -20, 0), chest=(21, -14, 0), head=(4, -2, 0),
    right=point(-0.27, -0.27, 0.25, 8, 42), left=point(0.19, -0.2, 0.45, -16, 44),
    left_foot=(0.19, 0, 0.33), left_ankle=(0, 4),
    right_foot=(-0.23, 0, -0.14), right_ankle=(12, -36),
)
STYLE = Style(
    "daggers", STANCE, _both(point(-0.27, -0.35, 0.2, -8, 38)), (0.8, 0.8),
    {"Right": DAGGER, "Left": DAGGER},
    flung=_both(point(-0.54, -0.14, 0.26, -50, 45)),
    tucked=_both(point(-0.36, -0.1, 0.28, -70, 20, -60)),
    limp=_both(point(-0.79, -0.18, 0, -90, 45)),
    bounce=1.5,
)
GUARD = replace(
    STANCE, hips=(0, -0.2, -0.05), chest=(15, -6, 0), head=(12, 0, 0),
    right=point(-0.13, -0.04, 0.36, 52, 52, 30), left=point(0.13, -0.04, 0.41, -52, 52, -30),
)
PARRY = replace(
    GUARD, hips=(0, -0.15, 0.03), chest=(7, -4, 0),
    right=point(-0.42, -0.04, 0.38, -24, 54, -40), left=point(0.42, -0.04, 0.42, 24, 54, 40),
)
RIGHT_BACK, LEFT_BACK = point(-0.3, -0.28, 0.02, -4, 30), point(0.32, -0.28, 0.04, 8, 34)

slash = Cut(58, (-0.08, -0.08, 0.1))
LIGHT_1 = Attack(STYLE, "light_1", (
    beat(7, (-0.02, -0.16, -0.05), -32, (14, -42, 3), right=slash(78, 0.44, 125), left=point(0.12, -0.16, 0.5, -20, 40)),
    beat(11, (0, -0.18, 0.04), -14, (19, -20, 2), right=slash(52, 0.54, 100)),
    beat(14, (0.01, -0.2, 0.14), 6, (25, 18, -3), right=slash(4, 0.74, 26), left=LEFT_BACK),
    beat(17, (0.03, -0.21, 0.17), 14, (28, 40, -5), right=slash(-44, 0.64, -30)),
    beat(23, (0.03, -0.2, 0.13), 14, (26, 44, -5), right=slash(-58, 0.54, -34), left=point(0.36, -0.16, -0.04, 36, 48)),
), strike=(11, 17), follow_through=23, length=44, travel=0.3, distance=0.95, damage=8)

LIGHT_2 = Attack(STYLE, "light_2", (
    beat(6, (0.03, -0.19, 0), 14, (17, 42, -4), left=slash(84, 0.46, 128).mirrored(), right=point(-0.04, -0.26, 0.42, 24, 20)),
    beat(10, (0.01, -0.19, 0.05), -6, (19, 16, -2), left=slash(54, 0.54, 100).mirrored()),
    beat(13, (-0.01, -0.2, 0.14), -26, (25, -24, 3), left=slash(4, 0.74, 26).mirrored(), right=RIGHT_BACK),
    beat(16, (-0.03, -0.21, 0.16), -36, (28, -48, 5), left=slash(-44, 0.64, -30).mirrored()),
    beat(22, (-0.03, -0.2, 0.12), -36, (25, -52, 5), left=slash(-56, 0.56, -30).mirrored(), right=point(-0.3, -0.28, -0.12, -14, 24)),
), strike=(10, 16), follow_through=22, length=44, travel=0.3, distance=0.95, damage=8, limb="LeftHand", after=LIGHT_1)

LIGHT_3 = Attack(STYLE, "light_3", (
    beat(8, (-0.01, -0.25, -0.08), -40, (22, -56, 4), right=point(-0.27, -0.34, -0.2, 2, 6), left=point(0.02, -0.14, 0.5, -26, 36)),
    beat(12, (0, -0.28, -0.02), -36, (25, -56, 4), right=point(-0.27, -0.35, -0.2, 3, 6)),
    beat(15, (0, -0.27, 0.12), -10, (25, -14, 0), right=point(-0.24, -0.28, 0.26, 6, 14)),
    beat(19, (0, -0.25, 0.29), 14, (26, 44, -4), right=point(-0.04, 0, 0.8, 2, 14), left=point(0.4, -0.2, -0.36, 110, -10)),
    beat(24, (0, -0.25, 0.31), 16, (27, 48, -4), right=point(-0.03, 0.03, 0.8, 2, 18)),
    beat(32, (0, -0.22, 0.2), 2, (24, 24, -2), right=point(-0.14, -0.16, 0.54, 6, 32), left=LEFT_BACK),
), strike=(15, 22), follow_through=32, length=58, travel=0.4, distance=1.15, damage=15, after=LIGHT_2, stride=0.3)

flat = Cut(74, (-0.06, -0.1, 0.08))
HEAVY = Attack(STYLE, "heavy", (
    beat(12, (-0.03, -0.28, -0.04), -40, (26, -64, 4), right=point(-0.34, -0.24, -0.24, -100, 16), left=point(-0.14, -0.24, 0.36, -80, 24)),
    at(17, tumble=STAY),
    at(15, left_foot=STAY, right_foot=STAY),
    beat(20, (0, -0.02, 0), -4, (10, -10, 0), right=point(-0.56, -0.1, 0.14, -70, 30), left=point(0.5, -0.16, 0.16, 70, 24), tumble=(0, 30, 0)),
    at(24, left_foot=(0.12, 0.46, -0.16), right_foot=(-0.12, 0.4, -0.36), left_ankle=(40, 0), right_ankle=(55, -10)),
    beat(27, (0, 0.14, 0), -10, (6, -30, 4), right=flat(92, 0.5, 135), tumble=(0, 195, 0)),
    beat(34, (0, -0.06, 0.04), -12, (14, -26, 4), right=flat(66, 0.54, 112), left=point(0.46, -0.16, 0.26, 40, 34), tumble=(0, 342, 0)),
    at(37, left_foot=(0.19, 0, 0.48), right_foot=(-0.23, 0, -0.22), left_ankle=(0, 4), right_ankle=(12, -36), tumble=(0, 360, 0)),
    beat(38, (0.01, -0.22, 0.14), 8, (26, 20, -3), right=flat(2, 0.76, 20)),
    beat(41, (0.03, -0.3, 0.18), 18, (32, 48, -6), right=flat(-52, 0.64, -42), left=point(0.42, -0.18, -0.3, 110, 0)),
    beat(46, (0.04, -0.33, 0.17), 22, (33, 58, -7), right=flat(-70, 0.56, -56)),
    beat(54, (0.03, -0.28, 0.12), 14, (28, 44, -5), right=slash(-54, 0.54, -24), left=LEFT_BACK),
), strike=(34, 42), follow_through=54, length=82, travel=0.6, distance=1.0, damage=24, charge=12)

back = Cut(-92, (-0.1, -0.12, 0.12))
RUN_ATTACK = Attack(STYLE, "run_attack", (
    beat(7, (0, -0.14, 0), 4, (24, 14, 0), right=back(40, 0.32, 90, 10), left=back(36, 0.34, 80).mirrored().moved(y=-0.16)),
    beat(13, (0, -0.04, 0), 0, (24, 18, 0), right=back(56, 0.34, 116, 15), left=back(50, 0.34, 100).mirrored().moved(y=-0.16)),
    beat(17, (0, -0.15, 0.07), -8, (26, 8, 0), right=back(34, 0.44, 84, 10), left=back(30, 0.44, 76).mirrored().moved(y=-0.14)),
    beat(20, (0, -0.24, 0.2), -12, (28, 0, 0), right=back(-4, 0.66, 14), left=back(-4, 0.64, 14).mirrored().moved(y=-0.08)),
    beat(23, (0, -0.29, 0.25), -14, (27, -4, 0), right=back(-62, 0.7, -46), left=back(-62, 0.7, -46).mirrored()),
    beat(28, (0, -0.3, 0.25), -14, (25, -6, 0), right=back(-106, 0.6, -88), left=back(-106, 0.6, -88).mirrored()),
    beat(35, (0, -0.25, 0.16), -16, (24, -8, 0), right=point(-0.54, -0.22, 0.14, -58, 16, -30), left=point(0.54, -0.22, 0.14, 58, 16, 30)),
), strike=(17, 23), follow_through=35, length=60, travel=1.4, distance=1.0, damage=14, stride=0.24)

over = Cut(16, (-0.16, -0.04, 0.08))
AIR_ATTACK = Attack(STYLE, "air_attack", (
    beat(8, (0, 0, -0.03), -8, (-8, -4, 0), right=over(84, 0.46, 140), left=over(84, 0.46, 140).mirrored()),
    beat(11, (0, 0.01, -0.02), -8, (-11, -4, 0), right=over(90, 0.47, 154), left=over(90, 0.47, 154).mirrored()),
    beat(14, (0, 0, 0.02), -8, (8, -2, 0), right=over(58, 0.54, 104), left=over(58, 0.54, 104).mirrored()),
    beat(17, (0, -0.07, 0.1), -10, (30, 0, 0), right=over(-6, 0.68, 14), left=over(-6, 0.68, 14).mirrored()),
    beat(21, (0, -0.22, 0.13), -12, (42, 0, 0), right=over(-56, 0.64, -32), left=over(-56, 0.64, -32).mirrored().moved(x=0.05)),
    beat(28, (0, -0.34, 0.1), -14, (40, -4, 0), right=point(-0.3, -0.42, 0.3, -10, -12), left=point(0.3, -0.42, 0.34, 10, -12)),
), strike=(14, 22), follow_through=28, length=52, travel=0.3, distance=0.9, damage=14)
# fmt: on

MOVESET = Moveset(
    STYLE, GUARD, PARRY, (LIGHT_1, LIGHT_2, LIGHT_3, HEAVY, RUN_ATTACK, AIR_ATTACK)
)
