"""Being hurt, dying and healing."""

from dataclasses import replace

from ..clip import keyed
from ..timeline import Key, ease_in, ease_out
from .stance import READY

STRUCK = replace(
    READY,
    hips=(0, -0.1, -0.11),
    pelvis=(-6, -26, 0),
    chest=(-20, -28, 6),
    head=(-22, -16, 8),
    right_hand=(-62, -28, 0.86),
    left_hand=(40, -14, 0.8),
    blade=(-40, 48, 0),
    left_ankle=(-14, 5),
    wind=8,
)
WINCING = replace(
    READY,
    hips=(0, -0.14, -0.07),
    chest=(12, -20, 2),
    head=(16, -6, 0),
    left_hand=(5, -46, 0.6),
    wind=16,
)
SHOVED = replace(
    READY,
    hips=(0, -0.11, 0.14),
    pelvis=(14, -12, 0),
    chest=(18, 6, -4),
    head=(-20, 0, 0),
    right_hand=(-95, -42, 0.9),
    left_hand=(115, -36, 0.88),
    blade=(-45, 24, 0),
    right_ankle=(28, -30),
    wind=10,
)
STOOPED = replace(
    SHOVED,
    hips=(0, -0.17, 0.11),
    chest=(32, 2, 0),
    head=(26, 0, 0),
    right_hand=(-55, -50, 0.86),
    left_hand=(60, -52, 0.82),
    blade=(-26, 20, 0),
    wind=48,
)
THROWN = replace(
    READY,
    hips=(0, 0.02, -0.18),
    pelvis=(-22, -8, 0),
    chest=(-34, -12, 4),
    head=(-14, 0, 0),
    right_hand=(-42, 8, 0.95),
    left_hand=(34, 14, 0.95),
    blade=(-38, 56, 0),
    left_foot=(0.18, 0.24, 0.36),
    right_foot=(-0.2, 0.1, 0.12),
    left_ankle=(-20, 5),
    right_ankle=(20, -20),
    wind=0,
)
BRACED = replace(
    READY,
    hips=(0, -0.4, -0.2),
    pelvis=(26, -16, 0),
    chest=(48, -14, -8),
    head=(26, 0, 0),
    right_hand=(-92, -22, 0.92),
    left_hand=(24, -68, 0.98),
    blade=(-72, 10, 0),
    right_foot=(-0.26, 0, -0.5),
    right_ankle=(45, -22),
    wind=70,
)
LOOKING_UP = replace(
    BRACED, hips=(0, -0.37, -0.17), chest=(40, -14, -6), head=(2, 0, 0), wind=15
)

KNEELING = replace(
    READY,
    hips=(0, -0.41, 0.02),
    pelvis=(0, -4, 0),
    chest=(8, -4, 3),
    head=(26, 6, 6),
    right_hand=(-75, -68, 0.95),
    left_hand=(70, -74, 0.95),
    blade=(-48, -14, 0),
    left_foot=(0.17, 0, -0.3),
    right_foot=(-0.19, 0, -0.3),
    left_ankle=(75, 4),
    right_ankle=(75, -6),
)
SAGGING = replace(
    KNEELING,
    hips=(0, -0.415, 0.05),
    pelvis=(8, -4, 0),
    chest=(22, -2, 5),
    head=(44, 8, 8),
)
PRONE = replace(
    KNEELING,
    hips=(0, -0.74, 0.47),
    pelvis=(86, 0, 0),
    chest=(88, 0, 2),
    head=(84, 8, 12),
    right_hand=(-58, -14, 0.88),
    left_hand=(130, -15, 0.9),
    blade=(-32, -2, 90),
    left_foot=(0.24, 0.03, -0.44),
    right_foot=(-0.19, 0.03, -0.45),
    left_ankle=(125, 10),
    right_ankle=(130, -6),
)
REBOUND = replace(
    PRONE, chest=(80, 0, 2), head=(72, 8, 10), blade=(-32, 5, 90), wind=95
)

FLASK_TAKEN = replace(
    READY,
    chest=(8, 4, 0),
    head=(16, 14, 0),
    right_hand=(-55, -62, 0.88),
    left_hand=(85, -84, 0.74),
    blade=(-28, 6, 0),
)
FLASK_RAISED = replace(
    FLASK_TAKEN,
    hips=(0, -0.05, -0.01),
    chest=(-2, -14, 0),
    head=(-6, 0, 0),
    left_hand=(-42, 10, 0.58),
)
FLASK_DRAINED = replace(
    FLASK_RAISED,
    hips=(0, -0.04, 0.01),
    chest=(-14, -14, 0),
    head=(-32, 0, 0),
    left_hand=(-46, 40, 0.64),
)

CLIPS = (
    keyed(
        "hit", Key(0, READY), Key(4, STRUCK, ease_out), Key(14, WINCING), Key(27, READY)
    ),
    keyed(
        "hit_back",
        Key(0, READY),
        Key(4, SHOVED, ease_out),
        Key(13, STOOPED),
        Key(30, READY),
    ),
    keyed(
        "knockback",
        Key(0, READY),
        Key(7, THROWN, ease_out),
        Key(21, BRACED),
        Key(36, LOOKING_UP),
        Key(57, READY),
    ),
    keyed(
        "death",
        Key(0, READY),
        Key(5, STRUCK, ease_out),
        Key(18, replace(STRUCK.toward(WINCING, 0.5), left_foot=(0.2, 0, -0.05))),
        Key(34, KNEELING, ease_in),
        Key(54, SAGGING),
        Key(74, PRONE, ease_in),
        Key(80, REBOUND, ease_out),
        Key(87, PRONE, ease_in),
        Key(96, PRONE),
    ),
    keyed(
        "drink",
        Key(0, READY),
        Key(14, FLASK_TAKEN),
        Key(32, FLASK_RAISED),
        Key(48, FLASK_RAISED.toward(FLASK_DRAINED, 0.85)),
        Key(64, FLASK_DRAINED),
        Key(90, READY),
    ),
)
