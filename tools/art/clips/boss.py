"""Showpieces: a whirlwind, a ground slam, a roar, and a grab with its victim's part."""

from dataclasses import replace

from ..clip import keyed
from ..pose import Pose
from ..timeline import Key, ease_in, ease_out
from .attack import Attack
from .attacks import (
    HEAVY_CONTACT,
    HEAVY_DOWN,
    HEAVY_GATHERED,
    HEAVY_LEADING,
    HEAVY_RAISED,
)
from .combo import FOREHAND_COILED, FOREHAND_END
from .reactions import BRACED, LOOKING_UP, STRUCK, THROWN
from .stance import LUNGE, READY


def _turned(pose: Pose, yaw: float) -> Pose:
    return replace(pose, tumble=(0, yaw, 0))


WHIRL_COILED = replace(
    FOREHAND_COILED,
    hips=(-0.05, -0.22, -0.05),
    right_hand=(-125, -4, 0.9),
    blade=(-170, 8, 90),
)
WHIRLING = replace(
    READY,
    hips=(0, -0.11, 0),
    pelvis=(0, -8, 0),
    chest=(2, -10, -4),
    head=(0, 25, 0),
    right_hand=(-82, 0, 0.98),
    left_hand=(95, -8, 0.95),
    blade=(-88, 0, 90),
    left_foot=(0.16, 0, 0.14),
    right_foot=(-0.24, 0.14, -0.14),
    left_ankle=(20, 5),
    right_ankle=(45, -30),
    wind=75,
)

SLAM_CROUCH = replace(
    HEAVY_GATHERED,
    hips=(0, -0.33, -0.05),
    pelvis=(18, -18, 0),
    chest=(30, -20, 0),
    blade=(-12, 40, 0),
)
SLAM_ALOFT = replace(
    HEAVY_RAISED,
    hips=(0, 0.62, 0),
    left_foot=(0.18, 0.95, 0.25),
    right_foot=(-0.2, 0.8, -0.3),
    right_ankle=(55, -15),
    wind=20,
)
SLAM_FALLING = replace(
    HEAVY_LEADING,
    hips=(0, 0.22, 0.14),
    left_foot=(0.2, 0.36, 0.52),
    right_foot=(-0.24, 0.32, -0.14),
    wind=85,
)
SLAM_DOWN = replace(
    HEAVY_DOWN, hips=(0, -0.42, 0.22), chest=(52, 4, 0), blade=(0, -22, 0), wind=95
)
SLAM_END = replace(SLAM_DOWN, hips=(0, -0.38, 0.2), head=(4, 0, 0), wind=25)

HUNCHED = replace(
    READY,
    hips=(0, -0.27, -0.04),
    pelvis=(16, -10, 0),
    chest=(40, -4, 0),
    head=(44, 0, 0),
    right_hand=(-5, -55, 0.68),
    left_hand=(-15, -50, 0.62),
    blade=(-30, 4, 0),
    wind=20,
)
ROARING = replace(
    READY,
    hips=(0, -0.11, 0.06),
    pelvis=(-8, -8, 0),
    chest=(-26, 0, 0),
    head=(-38, 0, 0),
    right_hand=(-100, 26, 0.92),
    left_hand=(100, 26, 0.88),
    blade=(-95, 58, 0),
    wind=55,
)


def _trembling(side: int) -> Pose:
    return replace(
        ROARING,
        chest=(-26, 3 * side, 2 * side),
        head=(-38, 12 * side, 0),
        wind=55 + 12 * side,
    )


GRAB_COILED = replace(
    READY,
    hips=(0.04, -0.17, -0.08),
    pelvis=(0, 16, 0),
    chest=(-4, 48, 4),
    right_hand=(-30, -45, 0.85),
    left_hand=(125, 36, 0.9),
    blade=(-45, 0, 0),
    wind=10,
)
SNATCHING = replace(
    LUNGE,
    hips=(0, -0.22, 0.27),
    pelvis=(12, -24, 0),
    chest=(24, -42, 0),
    right_hand=(-125, -42, 0.9),
    left_hand=(-6, -4, 0.99),
    blade=(-110, 0, 0),
)
LIFTING = replace(
    SNATCHING,
    hips=(0, -0.13, 0.16),
    pelvis=(-2, -24, 0),
    chest=(-8, -42, 0),
    head=(-14, 0, 0),
    left_hand=(-6, 24, 0.98),
    wind=10,
)
HEAVING = replace(
    LIFTING, hips=(0, -0.16, 0.1), chest=(-16, -16, 0), left_hand=(0, 40, 0.8)
)
HURLING = replace(SNATCHING, chest=(34, -52, 0), left_hand=(-12, -20, 0.99), wind=60)


def _dangling(kick: int) -> Pose:
    return replace(
        READY,
        hips=(0, 0.5, 0),
        pelvis=(-6, 8 * kick, 0),
        chest=(-10, -6 * kick, 0),
        head=(-24, 10 * kick, 0),
        right_hand=(-85, -50 + 10 * kick, 0.9),
        left_hand=(-35, 14, 0.6),
        blade=(-70, -30, 0),
        left_foot=(0.14, 0.62 + 0.08 * kick, 0.08 + 0.24 * kick),
        right_foot=(-0.14, 0.62 - 0.08 * kick, 0.08 - 0.24 * kick),
        left_ankle=(45, 5),
        right_ankle=(45, -5),
    )


ATTACKS = (
    Attack(
        keyed(
            "spin",
            Key(0, READY),
            Key(16, READY.toward(WHIRL_COILED, 0.94)),
            Key(24, WHIRL_COILED),
            *(
                Key(32 + 9 * half, _turned(WHIRLING, 70 + 180 * half))
                for half in range(6)
            ),
            Key(90, _turned(FOREHAND_END, 1080)),
            Key(
                102,
                _turned(
                    replace(FOREHAND_END.toward(READY, 0.5), left_foot=LUNGE.left_foot),
                    1080,
                ),
            ),
            Key(117, _turned(READY, 1080)),
        ),
        strike=(24, 78),
        follow_through=90,
    ),
    Attack(
        keyed(
            "slam",
            Key(0, READY),
            Key(16, SLAM_CROUCH.toward(READY, 0.1)),
            Key(24, SLAM_CROUCH),
            Key(40, SLAM_ALOFT, ease_out),
            Key(48, SLAM_FALLING),
            Key(51, HEAVY_CONTACT),
            Key(54, SLAM_DOWN),
            Key(78, SLAM_END),
            Key(94, replace(SLAM_END.toward(READY, 0.55), left_foot=LUNGE.left_foot)),
            Key(111, READY),
        ),
        strike=(48, 54),
        follow_through=78,
    ),
)
CLIPS = (
    keyed(
        "roar",
        Key(0, READY),
        Key(20, READY.toward(HUNCHED, 0.93)),
        Key(30, HUNCHED),
        Key(39, ROARING, ease_out),
        *(Key(45 + 6 * beat, _trembling((-1) ** beat)) for beat in range(8)),
        Key(96, ROARING),
        Key(120, READY),
    ),
    keyed(
        "grab",
        Key(0, READY),
        Key(22, READY.toward(GRAB_COILED, 0.93)),
        Key(33, GRAB_COILED),
        Key(42, SNATCHING),
        Key(57, replace(SNATCHING, left_hand=(-30, -16, 0.8), wind=15)),
        Key(84, READY),
    ),
    keyed(
        "grab_throw",
        Key(0, SNATCHING),
        Key(20, LIFTING),
        Key(54, LIFTING.toward(HEAVING, 0.15)),
        Key(66, HEAVING),
        Key(72, HURLING, ease_in),
        Key(90, replace(HURLING, wind=20)),
        Key(120, READY),
    ),
    keyed(
        "grabbed",
        Key(0, STRUCK),
        *(Key(20 + 9 * beat, _dangling((-1) ** beat)) for beat in range(6)),
        Key(74, THROWN, ease_in),
        Key(84, BRACED),
        Key(99, LOOKING_UP),
        Key(120, READY),
    ),
)
