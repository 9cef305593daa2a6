"""Guarding, parrying and rolling away."""

from dataclasses import replace

from ..clip import cycle, keyed
from ..pose import Pose, Triple
from ..timeline import Key, ease_out
from .locomotion import breathing
from .stance import READY

GUARD = replace(
    READY,
    hips=(0, -0.15, -0.02),
    chest=(10, -10, 0),
    head=(10, 0, 0),
    right_hand=(8, -10, 0.84),
    blade=(62, 44, -60),
    two_handed=1,
)
GUARD_PRESSED = replace(
    GUARD,
    hips=(0, -0.21, -0.13),
    pelvis=(-4, -24, 0),
    chest=(-8, -18, 0),
    head=(14, -8, 0),
    right_hand=(4, 0, 0.7),
    blade=(76, 48, -60),
    left_ankle=(-16, 5),
    wind=26,
)
PARRY_MET = replace(
    GUARD,
    hips=(0.02, -0.14, 0.07),
    chest=(10, 16, 0),
    head=(4, 0, 0),
    right_hand=(22, 4, 0.9),
    left_hand=(70, -40, 0.7),
    blade=(38, 54, -85),
    two_handed=0,
    wind=16,
)
PARRY_FLUNG = replace(
    PARRY_MET,
    hips=(-0.02, -0.1, 0.03),
    pelvis=(0, -32, 0),
    chest=(-6, -40, 4),
    head=(2, -4, 0),
    right_hand=(-62, 24, 0.95),
    left_hand=(40, -22, 0.85),
    blade=(-66, 50, -85),
    wind=32,
)
BROKEN_OPEN = replace(
    READY,
    hips=(0, -0.08, -0.16),
    pelvis=(-10, -12, 0),
    chest=(-28, -8, 0),
    head=(-28, 0, 0),
    right_hand=(-82, 40, 0.95),
    left_hand=(82, 28, 0.92),
    blade=(-30, 100, -40),
    left_ankle=(-26, 5),
    wind=10,
)
REELING = replace(
    BROKEN_OPEN,
    hips=(-0.03, -0.18, -0.27),
    chest=(-12, -20, 8),
    head=(-12, -12, 8),
    right_hand=(-95, -8, 0.95),
    left_hand=(75, -10, 0.9),
    blade=(-75, 30, -10),
    right_foot=(-0.28, 0, -0.42),
    left_ankle=(-10, 5),
)
WINDED = replace(
    REELING,
    hips=(0, -0.27, -0.18),
    pelvis=(18, -16, 0),
    chest=(40, -8, -5),
    head=(44, 8, -6),
    right_hand=(-60, -66, 0.92),
    left_hand=(0, -72, 0.72),
    blade=(-40, -22, 0),
    left_ankle=(0, 5),
)
SWAYING = replace(
    WINDED, hips=(-0.04, -0.24, -0.19), chest=(33, -14, 6), head=(32, -12, 8)
)

DIVE = replace(
    READY,
    hips=(0, -0.24, 0.05),
    pelvis=(30, 0, 0),
    chest=(52, 0, 0),
    head=(45, 0, 0),
    right_hand=(-40, -30, 0.85),
    left_hand=(12, -32, 0.9),
    blade=(-82, 4, 0),
    right_ankle=(45, -10),
    wind=50,
)
CURLED = replace(
    DIVE,
    hips=(0, -0.42, 0),
    pelvis=(20, 0, 0),
    chest=(66, 0, 0),
    head=(100, 0, 0),
    right_hand=(-40, -60, 0.62),
    left_hand=(5, -62, 0.62),
    blade=(-90, 0, 0),
    left_foot=(0.15, 0.06, 0.2),
    right_foot=(-0.15, 0.06, 0.16),
    left_ankle=(40, 0),
    right_ankle=(45, 0),
    wind=0,
)
UNCURLED = replace(
    DIVE,
    hips=(0, -0.38, 0),
    pelvis=(22, -10, 0),
    chest=(40, -6, 0),
    head=(20, 0, 0),
    left_hand=(45, -45, 0.85),
    blade=(-60, 14, 0),
    right_ankle=(30, -25),
    tumble=(360, 0, 0),
    wind=60,
)


def _rolled(angle: float, height: float) -> Pose:
    """The curled body, raised as one piece. The solver keeps it above the floor."""

    def raised(point: Triple) -> Triple:
        return point[0], point[1] + height, point[2]

    return replace(
        CURLED,
        hips=raised(CURLED.hips),
        left_foot=raised(CURLED.left_foot),
        right_foot=raised(CURLED.right_foot),
        tumble=(angle, 0, 0),
    )


CLIPS = (
    cycle("guard", 96, lambda phase: breathing(GUARD, phase, depth=0.6)),
    keyed("guard_hit", Key(0, GUARD), Key(4, GUARD_PRESSED, ease_out), Key(21, GUARD)),
    keyed(
        "parry",
        Key(0, GUARD),
        Key(4, PARRY_MET),
        Key(9, PARRY_MET.toward(PARRY_FLUNG, 0.92)),
        Key(16, PARRY_FLUNG),
        Key(33, READY),
    ),
    keyed(
        "guard_break",
        Key(0, GUARD),
        Key(8, BROKEN_OPEN, ease_out),
        Key(20, REELING),
        Key(38, WINDED),
        Key(56, SWAYING),
        Key(70, WINDED),
        Key(90, READY),
    ),
    keyed(
        "dodge",
        Key(0, READY),
        Key(5, DIVE),
        Key(11, _rolled(85, height=0.12)),
        Key(17, _rolled(190, height=-0.2)),
        Key(23, _rolled(290, height=-0.2)),
        Key(29, UNCURLED),
        Key(42, replace(READY, tumble=(360, 0, 0))),
    ),
)
