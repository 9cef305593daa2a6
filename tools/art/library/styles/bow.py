"""A bow in the left hand: a stance, and one shot. It walks and reels with the unarmed clips."""

from dataclasses import replace

from ..clip import Clip
from ..curves import Motion, at
from ..locomotion import breathing
from ..pose import Pose, fist, point
from ..props import BOW
from ..style import Carry, Style

# fmt: off
STANCE = Pose(
    hips=(0, -0.05, 0), pelvis=(2, -42, 0), chest=(4, -36, 0), head=(2, -4, 0),
    right=fist(-0.2, -0.42, 0.04, 10), left=point(0.18, -0.38, 0.42, -14, 52),
    left_foot=(0.08, 0, 0.32), left_ankle=(0, -20),
    right_foot=(-0.2, 0, -0.16), right_ankle=(0, -66),
)
STYLE = Style("bow", STANCE, Carry(STANCE.right, STANCE.left), props={"Left": BOW})
AIMING = replace(
    STANCE, pelvis=(0, -58, 0), chest=(0, -76, 0), head=(2, -8, 0),
    right=fist(-0.15, 0.13, 0.04, 40, 70), left=point(-0.08, 0.1, 0.76, -10, 84),
)
SHOT = Motion((
    at(0, STANCE),
    at(14, chest=(4, -48, 0), right=fist(-0.12, 0, 0.4, 30, 20), left=point(-0.02, 0.02, 0.62, -10, 78)),
    at(36, AIMING),
    at(48, AIMING),
    at(54, AIMING, right=fist(-0.22, 0.13, -0.14, 40, 70), left=AIMING.left.moved(0, -0.02, 0.01)),
    at(62, AIMING, right=fist(-0.24, 0.08, -0.16, 40, 60), left=AIMING.left.moved(0, -0.04, 0)),
    at(84, STANCE),
))
# fmt: on

CLIPS = (
    STYLE.cycle("idle", 144, lambda phase: breathing(STYLE.ready, phase, 1), stride=4),
    Clip("bow_shot", 84, SHOT, STYLE.props, stride=2),
)
