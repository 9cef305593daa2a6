"""Leaving the ground, falling and landing. The game moves the body itself."""

from dataclasses import replace

from ..clip import cycle, keyed
from ..timeline import Key, ease_out
from .locomotion import breathing
from .stance import AIRBORNE, READY

SQUASHED = replace(
    READY,
    hips=(0, -0.33, -0.03),
    pelvis=(20, -16, 0),
    chest=(32, -8, 0),
    head=(16, 0, 0),
    right_hand=(-55, -46, 0.88),
    left_hand=(52, -50, 0.88),
    blade=(-34, 14, 0),
    wind=55,
)
STRETCHED = replace(
    AIRBORNE,
    hips=(0, 0.04, 0),
    chest=(-4, -14, 0),
    head=(-10, 0, 0),
    right_hand=(-95, -48, 0.9),
    left_hand=(28, 26, 0.78),
    blade=(-55, 18, 0),
    left_foot=(0.15, 0.24, 0.26),
    right_foot=(-0.16, 0.02, -0.08),
    right_ankle=(55, -15),
    wind=0,
)
TUCKED = replace(
    AIRBORNE,
    chest=(12, -8, 0),
    head=(2, 0, 0),
    left_hand=(52, 8, 0.8),
    left_foot=(0.15, 0.42, 0.26),
    right_foot=(-0.16, 0.28, -0.16),
    right_ankle=(65, -15),
    wind=28,
)

CLIPS = (
    keyed(
        "jump",
        Key(0, READY.toward(SQUASHED, 0.5)),
        Key(6, STRETCHED, ease_out),
        Key(16, TUCKED),
        Key(27, AIRBORNE),
    ),
    cycle("fall", 36, lambda phase: breathing(AIRBORNE, phase, depth=2)),
    keyed(
        "land",
        Key(
            0,
            replace(
                AIRBORNE.toward(READY, 0.6),
                left_foot=READY.left_foot,
                right_foot=READY.right_foot,
            ),
        ),
        Key(6, SQUASHED, ease_out),
        Key(24, READY),
    ),
)
