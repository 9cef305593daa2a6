"""Attacks outside the chain: heavy, running, airborne and counter."""

from dataclasses import replace

from ..clip import keyed
from ..pose import Pose
from ..timeline import Key
from .attack import Attack
from .locomotion import running
from .stance import AIRBORNE, LUNGE, READY

HEAVY_GATHERED = replace(
    READY,
    hips=(0, -0.15, -0.04),
    chest=(14, -24, 0),
    right_hand=(14, -26, 0.72),
    blade=(-12, 62, 0),
    two_handed=1,
)
HEAVY_RAISED = replace(
    HEAVY_GATHERED,
    hips=(-0.03, -0.05, -0.12),
    pelvis=(-8, -24, 0),
    chest=(-20, -22, 0),
    head=(-6, -4, 0),
    right_hand=(22, 72, 0.92),
    blade=(0, 168, 0),
    left_ankle=(24, 5),
    wind=6,
)
HEAVY_LEADING = replace(
    LUNGE,
    hips=(0, -0.11, 0.1),
    pelvis=(4, -10, 0),
    chest=(2, -6, 0),
    head=(0, 0, 0),
    right_hand=(34, 50, 0.95),
    blade=(0, 100, 0),
    two_handed=1,
    right_ankle=(16, -26),
    wind=24,
)
HEAVY_CONTACT = replace(
    HEAVY_LEADING,
    hips=(0, -0.22, 0.22),
    pelvis=(14, -2, 0),
    chest=(24, 2, 0),
    head=(10, 0, 0),
    right_hand=(28, 2, 0.98),
    blade=(0, 16, 0),
    right_ankle=(36, -14),
    wind=48,
)
HEAVY_DOWN = replace(
    HEAVY_CONTACT,
    hips=(0, -0.34, 0.24),
    pelvis=(24, 0, 0),
    chest=(46, 4, 0),
    head=(24, 0, 0),
    right_hand=(32, -38, 0.98),
    blade=(0, -27, 0),
    right_ankle=(46, -12),
    wind=78,
)
HEAVY_END = replace(
    HEAVY_DOWN, hips=(0, -0.31, 0.22), chest=(41, 4, 0), head=(12, 0, 0), wind=25
)

RUSH_COILED = replace(
    READY,
    hips=(0, -0.02, 0.02),
    pelvis=(10, -34, 0),
    chest=(14, -64, 0),
    head=(4, -10, 0),
    right_hand=(-128, -22, 0.92),
    left_hand=(-10, -6, 0.85),
    blade=(-165, -6, 95),
    left_foot=(0.16, 0.26, 0.44),
    right_foot=(-0.16, 0.2, -0.42),
    left_ankle=(0, 0),
    right_ankle=(65, -20),
    wind=65,
)
RUSH_LEADING = replace(
    LUNGE,
    hips=(0, -0.22, 0.14),
    pelvis=(14, -10, 0),
    chest=(20, -30, 4),
    head=(4, -4, 0),
    right_hand=(-62, -20, 0.92),
    left_hand=(45, -25, 0.75),
    blade=(-98, -8, 104),
    right_foot=(-0.22, 0, -0.26),
    right_ankle=(42, -16),
    wind=65,
)
RUSH_CONTACT = replace(
    RUSH_LEADING,
    hips=(0.02, -0.26, 0.22),
    pelvis=(12, 12, 0),
    chest=(18, 16, 4),
    head=(4, 2, 0),
    right_hand=(8, 2, 0.98),
    left_hand=(105, -35, 0.8),
    blade=(0, 10, 108),
)
RUSH_PAST = replace(
    RUSH_CONTACT,
    hips=(0.04, -0.23, 0.22),
    pelvis=(8, 26, 0),
    chest=(8, 50, 4),
    head=(0, 12, 0),
    right_hand=(54, 18, 0.96),
    left_hand=(145, -35, 0.9),
    blade=(84, 28, 105),
    wind=55,
)
RUSH_END = replace(
    RUSH_PAST,
    hips=(0.04, -0.21, 0.18),
    chest=(4, 58, 2),
    right_hand=(68, 22, 0.86),
    blade=(124, 36, 90),
    wind=20,
)

AIR_RAISED = replace(
    AIRBORNE,
    hips=(0, 0.05, -0.04),
    pelvis=(-12, -12, 0),
    chest=(-22, -18, 0),
    head=(0, 0, 0),
    right_hand=(22, 72, 0.92),
    blade=(0, 165, 0),
    two_handed=1,
    left_foot=(0.16, 0.34, -0.1),
    right_foot=(-0.16, 0.38, -0.32),
    left_ankle=(65, 5),
    right_ankle=(85, -5),
    wind=25,
)
AIR_CONTACT = replace(
    AIR_RAISED,
    hips=(0, 0.02, 0.04),
    pelvis=(10, 0, 0),
    chest=(24, 2, 0),
    head=(14, 0, 0),
    right_hand=(28, -2, 0.98),
    blade=(0, 8, 0),
    left_foot=(0.22, 0.3, 0.3),
    right_foot=(-0.22, 0.24, 0.02),
    left_ankle=(15, 10),
    right_ankle=(45, -10),
    wind=65,
)
AIR_END = replace(
    AIR_CONTACT,
    pelvis=(18, 0, 0),
    chest=(46, 4, 0),
    head=(28, 0, 0),
    right_hand=(36, -50, 0.98),
    blade=(0, -52, 0),
    wind=90,
)

THRUST_DRAWN = replace(
    READY,
    hips=(-0.04, -0.18, -0.1),
    pelvis=(0, -44, 0),
    chest=(0, -66, 0),
    head=(4, -10, 0),
    right_hand=(-40, -38, 0.62),
    left_hand=(-6, -2, 0.92),
    blade=(6, 12, 0),
    wind=12,
)
THRUST_OUT = replace(
    LUNGE,
    hips=(0.02, -0.25, 0.28),
    pelvis=(12, 20, 0),
    chest=(18, 50, 0),
    head=(4, 6, 0),
    right_hand=(5, 12, 0.99),
    left_hand=(155, -14, 0.95),
    blade=(1, 4, 15),
    right_ankle=(45, -8),
    wind=55,
)
THRUST_END = replace(
    THRUST_OUT,
    hips=(0.02, -0.24, 0.25),
    chest=(15, 46, 0),
    right_hand=(5, 9, 0.94),
    wind=18,
)


def _rising(pose: Pose) -> Pose:
    """Half-way back to the ready stance, before the front foot leaves its place."""
    return replace(
        pose.toward(READY, 0.5), left_foot=pose.left_foot, right_foot=READY.right_foot
    )


ATTACKS = (
    Attack(
        keyed(
            "attack_heavy",
            Key(0, READY),
            Key(10, HEAVY_GATHERED),
            Key(26, HEAVY_GATHERED.toward(HEAVY_RAISED, 0.92)),
            Key(35, HEAVY_RAISED),
            Key(40, HEAVY_LEADING),
            Key(43, HEAVY_CONTACT),
            Key(46, HEAVY_DOWN),
            Key(60, HEAVY_END),
            Key(76, _rising(HEAVY_END)),
            Key(90, READY),
        ),
        strike=(39, 48),
        follow_through=60,
    ),
    Attack(
        keyed(
            "attack_run",
            Key(0, running(0.5)),
            Key(13, RUSH_COILED),
            Key(19, RUSH_LEADING),
            Key(22, RUSH_CONTACT),
            Key(25, RUSH_PAST),
            Key(36, RUSH_END),
            Key(49, _rising(RUSH_END)),
            Key(63, READY),
        ),
        strike=(18, 27),
        follow_through=36,
    ),
    Attack(
        keyed(
            "attack_air",
            Key(0, AIRBORNE),
            Key(10, AIRBORNE.toward(AIR_RAISED, 0.95)),
            Key(13, AIR_RAISED),
            Key(19, AIR_CONTACT),
            Key(23, AIR_CONTACT.toward(AIR_END, 0.92)),
            Key(30, AIR_END),
            Key(51, READY),
        ),
        strike=(15, 24),
        follow_through=30,
    ),
    Attack(
        keyed(
            "attack_counter",
            Key(0, READY),
            Key(9, READY.toward(THRUST_DRAWN, 0.95)),
            Key(12, THRUST_DRAWN),
            Key(18, THRUST_OUT),
            Key(30, THRUST_END),
            Key(42, _rising(THRUST_END)),
            Key(54, READY),
        ),
        strike=(12, 21),
        follow_through=30,
    ),
)
