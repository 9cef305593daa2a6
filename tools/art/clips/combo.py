"""The light chain: a forehand cut, a backhand cut and a leaping spin."""

from dataclasses import replace

from ..clip import keyed
from ..timeline import Key
from .attack import Attack
from .stance import LUNGE, READY

FOREHAND_COILED = replace(
    READY,
    hips=(-0.05, -0.09, -0.07),
    pelvis=(-2, -38, 0),
    chest=(-8, -62, -4),
    head=(2, -12, 0),
    right_hand=(-112, 34, 0.72),
    left_hand=(-8, -8, 0.86),
    blade=(-168, 42, 70),
    left_ankle=(14, 0),
    wind=10,
)
FOREHAND_LEADING = replace(
    LUNGE,
    hips=(-0.02, -0.14, 0.09),
    pelvis=(4, -8, 0),
    chest=(4, -28, -4),
    head=(4, -4, 0),
    right_hand=(-58, 22, 0.86),
    left_hand=(36, -24, 0.76),
    blade=(-98, 40, 65),
    right_ankle=(14, -28),
    wind=22,
)
FOREHAND_CONTACT = replace(
    LUNGE,
    pelvis=(8, 12, 0),
    chest=(14, 16, -6),
    head=(6, 3, 0),
    right_hand=(8, -2, 0.97),
    left_hand=(92, -42, 0.72),
    blade=(0, 6, 65),
)
FOREHAND_PAST = replace(
    LUNGE,
    hips=(0.05, -0.21, 0.23),
    pelvis=(10, 26, 0),
    chest=(20, 48, -8),
    head=(9, 12, 0),
    right_hand=(52, -24, 0.96),
    left_hand=(135, -38, 0.82),
    blade=(82, -20, 72),
    wind=42,
)
FOREHAND_END = replace(
    FOREHAND_PAST,
    hips=(0.06, -0.2, 0.21),
    chest=(17, 58, -6),
    right_hand=(68, -26, 0.86),
    left_hand=(150, -36, 0.85),
    blade=(114, -8, 35),
    wind=18,
)

BACKHAND_COILED = replace(
    FOREHAND_END,
    hips=(0.08, -0.24, 0.16),
    pelvis=(10, 32, 0),
    chest=(16, 72, -4),
    head=(6, 18, 0),
    right_hand=(88, -16, 0.72),
    blade=(158, 4, -70),
    wind=12,
)
BACKHAND_LEADING = replace(
    LUNGE,
    hips=(0.05, -0.22, 0.2),
    pelvis=(8, 10, 0),
    chest=(14, 36, 0),
    head=(4, 6, 0),
    right_hand=(46, -9, 0.84),
    left_hand=(115, -45, 0.7),
    blade=(92, -4, -98),
    wind=22,
)
BACKHAND_CONTACT = replace(
    LUNGE,
    hips=(0, -0.17, 0.24),
    pelvis=(6, -12, 0),
    chest=(9, -2, 4),
    head=(2, 0, 0),
    right_hand=(2, 2, 0.97),
    left_hand=(90, -38, 0.75),
    blade=(6, 7, -102),
)
BACKHAND_PAST = replace(
    LUNGE,
    hips=(-0.03, -0.14, 0.22),
    pelvis=(2, -30, 0),
    chest=(0, -44, 4),
    head=(-2, -10, 0),
    right_hand=(-72, 14, 0.97),
    left_hand=(62, -24, 0.88),
    blade=(-82, 20, -102),
    right_ankle=(22, -34),
    wind=42,
)
BACKHAND_END = replace(
    BACKHAND_PAST,
    hips=(-0.04, -0.14, 0.18),
    chest=(-4, -56, 4),
    right_hand=(-104, 18, 0.92),
    left_hand=(50, -22, 0.9),
    blade=(-122, 30, -85),
    wind=18,
)

SPIN_CROUCH = replace(
    BACKHAND_END,
    hips=(0.03, -0.28, 0.22),
    pelvis=(14, -4, 0),
    chest=(24, 4, 0),
    head=(8, -4, 0),
    right_hand=(-32, -24, 0.82),
    left_hand=(70, -45, 0.8),
    blade=(-30, 26, -45),
    wind=14,
)
SPIN_RISING = replace(
    SPIN_CROUCH,
    hips=(0, 0.1, 0.22),
    pelvis=(0, 0, 0),
    chest=(0, -8, 0),
    head=(0, -30, 0),
    right_hand=(10, -12, 0.7),
    left_hand=(70, -30, 0.6),
    blade=(40, 42, -80),
    left_foot=(0.15, 0.3, 0.42),
    right_foot=(-0.15, 0.2, 0.14),
    left_ankle=(35, 0),
    right_ankle=(45, -10),
    tumble=(0, -95, 0),
    wind=45,
)
SPIN_COILED = replace(
    SPIN_RISING,
    hips=(0, 0.14, 0.24),
    pelvis=(4, 14, 0),
    chest=(6, 46, 0),
    head=(0, -10, 0),
    right_hand=(64, 6, 0.74),
    left_hand=(120, -25, 0.7),
    blade=(112, 26, -80),
    tumble=(0, -265, 0),
    wind=70,
)
SPIN_LEADING = replace(
    LUNGE,
    hips=(0.02, -0.14, 0.24),
    pelvis=(8, 12, 0),
    chest=(12, 38, 0),
    head=(4, 4, 0),
    right_hand=(48, 6, 0.86),
    left_hand=(115, -25, 0.8),
    blade=(92, 18, -80),
    tumble=(0, -360, 0),
    wind=70,
)
SPIN_CONTACT = replace(
    SPIN_LEADING,
    hips=(0, -0.23, 0.25),
    pelvis=(10, -12, 0),
    chest=(16, -4, 6),
    head=(6, 0, 0),
    right_hand=(2, 3, 0.98),
    left_hand=(95, -15, 0.9),
    blade=(4, 7, -80),
    wind=62,
)
SPIN_PAST = replace(
    SPIN_CONTACT,
    hips=(-0.04, -0.3, 0.24),
    pelvis=(14, -34, 0),
    chest=(24, -48, 6),
    head=(10, -10, 0),
    right_hand=(-80, -10, 0.98),
    left_hand=(66, 2, 0.95),
    blade=(-92, -8, -82),
    right_ankle=(30, -40),
    wind=52,
)
SPIN_END = replace(
    SPIN_PAST,
    hips=(-0.05, -0.29, 0.2),
    chest=(22, -60, 6),
    right_hand=(-116, -14, 0.96),
    left_hand=(54, 4, 0.95),
    blade=(-138, -8, -75),
    wind=20,
)
SPUN_READY = replace(READY, tumble=(0, -360, 0))

ATTACKS = (
    Attack(
        keyed(
            "attack_1",
            Key(0, READY),
            Key(11, READY.toward(FOREHAND_COILED, 0.93)),
            Key(15, FOREHAND_COILED),
            Key(19, FOREHAND_LEADING),
            Key(22, FOREHAND_CONTACT),
            Key(25, FOREHAND_PAST),
            Key(33, FOREHAND_END),
            Key(
                44, replace(FOREHAND_END.toward(READY, 0.5), left_foot=LUNGE.left_foot)
            ),
            Key(57, READY),
        ),
        strike=(18, 27),
        follow_through=33,
    ),
    Attack(
        keyed(
            "attack_2",
            Key(0, FOREHAND_END),
            Key(11, BACKHAND_COILED),
            Key(16, BACKHAND_LEADING),
            Key(19, BACKHAND_CONTACT),
            Key(22, BACKHAND_PAST),
            Key(30, BACKHAND_END),
            Key(
                41, replace(BACKHAND_END.toward(READY, 0.5), left_foot=LUNGE.left_foot)
            ),
            Key(54, READY),
        ),
        strike=(15, 24),
        follow_through=30,
    ),
    Attack(
        keyed(
            "attack_3",
            Key(0, BACKHAND_END),
            Key(9, SPIN_CROUCH),
            Key(16, SPIN_RISING),
            Key(23, SPIN_COILED),
            Key(28, SPIN_LEADING),
            Key(31, SPIN_CONTACT),
            Key(34, SPIN_PAST),
            Key(45, SPIN_END),
            Key(
                60,
                replace(SPIN_END.toward(SPUN_READY, 0.55), left_foot=LUNGE.left_foot),
            ),
            Key(75, SPUN_READY),
        ),
        strike=(27, 36),
        follow_through=45,
    ),
)
