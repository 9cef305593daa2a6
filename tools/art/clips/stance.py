"""Poses that many clips share."""

from dataclasses import replace

from ..pose import Pose

READY = Pose(
    hips=(0, -0.07, 0),
    pelvis=(3, -20, 0),
    chest=(6, -12, 0),
    head=(2, 0, 0),
    right_hand=(-32, -52, 0.8),
    left_hand=(42, -54, 0.76),
    blade=(-4, 36, 0),
    left_foot=(0.2, 0, 0.3),
    right_foot=(-0.26, 0, -0.1),
    left_ankle=(0, 5),
    right_ankle=(0, -38),
    wind=4,
)
LUNGE = replace(
    READY,
    hips=(0.02, -0.19, 0.2),
    left_foot=(0.22, 0, 0.62),
    right_ankle=(32, -16),
    wind=35,
)
AIRBORNE = replace(
    READY,
    hips=(0, 0, 0),
    pelvis=(0, -10, 0),
    chest=(6, -6, 0),
    head=(10, 0, 0),
    right_hand=(-72, -18, 0.85),
    left_hand=(75, -8, 0.85),
    blade=(-45, 38, 0),
    left_foot=(0.16, 0.22, 0.24),
    right_foot=(-0.17, 0.1, -0.1),
    left_ankle=(25, 8),
    right_ankle=(45, -15),
    wind=65,
)
