"""Jumping, falling, landing and dodging."""

from dataclasses import replace

from ..clip import wave
from ..geometry import Vec, X, Z, about
from .clip import Clip
from .curves import FEET, at
from .pose import Pose, plus
from .style import Style

ROLL_DISTANCE, ROLL_FRAMES = 3.0, 34
HOP_FRAMES = 18


def falling(style: Style, phase: float = 0) -> Pose:
    """In the air, with the hands measured along the chest's axes."""
    carry, sway = style.running, wave(phase)
    spread = 0.12 * (1 - carry.hold[0])
    return Pose(
        hips=(0, 0, 0),
        pelvis=(2, -8, 0),
        chest=(8 + sway, 0, 0),
        head=(12, 0, 0),
        right=carry.right.moved(-spread, 0.08 + 0.012 * sway, 0.02),
        left=carry.left.moved(spread, 0.08 - 0.012 * sway, 0.02),
        hold=carry.hold,
        left_foot=(0.13, 0.2 + 0.025 * sway, 0.24),
        right_foot=(-0.13, 0.13 - 0.025 * sway, -0.14),
        left_ankle=(24, 8),
        right_ankle=(50, -10),
    )


def _jump(style: Style) -> Clip:
    air = falling(style)
    return style.keyed(
        "jump",
        at(0, style.ready.nudged(hips=(0, -0.08, 0), chest=(10, 0, 0))),
        at(5, hips=(0, -0.02, 0), chest=(-2, 0, 0), head=(-6, 0, 0)),
        at(5, **{foot: plus(getattr(style.ready, foot), 0, 0.03, 0) for foot in FEET}),
        at(5, left_ankle=(40, 8), right_ankle=(45, -10)),
        at(10, right=air.right.moved(y=0.08), left=air.left.moved(y=0.1)),
        at(14, left_foot=(0.12, 0.42, 0.3), right_foot=(-0.12, 0.2, -0.26)),
        at(14, chest=(12, 4, 0), right_ankle=(70, -10)),
        at(26, air),
    )


def _land(style: Style) -> Clip:
    ready = style.ready
    low = ready.nudged(hips=(0, -0.19, -0.03), pelvis=(14, 0, 0), chest=(17, 0, 0))
    right, left = (hand.turned(about(X, -14)) for hand in (low.right, low.left))
    low = replace(low, right=right, left=left, head=(12, 0, 0))
    start = ready.nudged(hips=(0, 0.02, 0), left_ankle=(15, 0), right_ankle=(15, 0))
    return style.reaction("land", 26, at(0, start), at(7, low))


def _roll(style: Style) -> Clip:
    ready, tucked = style.ready, style.tucked.controls
    ball = Pose(
        hips=(0, -0.4, 0),
        pelvis=(22, 0, 0),
        chest=(88, 0, 0),
        head=(135, 0, 0),
        left_foot=(0.12, 0.16, 0.12),
        right_foot=(-0.12, 0.18, 0.08),
        left_ankle=(35, 0),
        right_ankle=(40, 0),
        rolling=(1,),
    )
    ball = style.tucked.on(ball)
    return style.keyed(
        "dodge",
        at(0, ready.nudged(hips=(0, -0.06, 0.03), chest=(12, 0, 0))),
        at(
            6, hips=(0, -0.2, 0.1), pelvis=(30, 0, 0), chest=(56, 0, 0), head=(70, 0, 0)
        ),
        at(6, left_foot=(0.12, 0.16, -0.36), right_foot=(-0.12, 0.1, -0.58)),
        at(6, right=style.flung.right),
        at(12, **tucked),
        at(6, tumble=(22, 0, 0), left_ankle=(45, 0), right_ankle=(55, 0)),
        at(
            12,
            tumble=(96, 0, 0),
            hips=(0, -0.21, 0.06),
            rolling=(0,),
            chest=(92, 0, 0),
            head=(142, 0, 0),
        ),
        at(12, left_foot=(0.12, 0.14, -0.05), right_foot=(-0.12, 0.14, -0.2)),
        at(18, ball, tumble=(185, 0, 0)),
        at(24, ball, tumble=(275, 0, 0)),
        at(31, tumble=(352, 0, 0), hips=(0, -0.48, -0.05), rolling=(1,), **tucked),
        at(31, pelvis=(24, 0, 0), chest=(52, 0, 0), head=(40, 0, 0)),
        at(33, left_foot=ready.left_foot, right_foot=ready.right_foot),
        at(
            34,
            tumble=(360, 0, 0),
            left_ankle=ready.left_ankle,
            right_ankle=ready.right_ankle,
        ),
        at(40, hips=(0, -0.24, 0.03), chest=(26, ready.chest[1] / 2, 0), rolling=(0,)),
        at(52, ready, tumble=(360, 0, 0)),
    )


def _hop(style: Style, name: str, way: Vec) -> Clip:
    """A low spring that keeps facing ahead. Both feet are off the floor as it travels."""
    ready = style.ready
    lead = max(FEET, key=lambda foot: Vec(*getattr(ready, foot)).dot(way))
    keys = []
    for foot in FEET:
        home = Vec(*getattr(ready, foot))
        early, late = (0.04, 0.16) if foot == lead else (-0.28, -0.1)
        keys += [
            at(5, **{foot: plus((home + way * early).parts(), 0, 0.07, 0)}),
            at(12, **{foot: plus((home + way * late).parts(), 0, 0.12, 0)}),
            at(HOP_FRAMES + (0 if foot == lead else 3), **{foot: home.parts()}),
        ]
    for frame, along, drop, tip, bow in (
        (0, 0, -0.05, 0, 5),
        (5, 0.06, -0.03, 13, 10),
        (11, 0.02, 0.03, 6, 10),
        (22, 0.09, -0.14, -5, 12),
    ):
        pose = ready.nudged(
            hips=(way.x * along, drop, way.z * along),
            pelvis=(bow / 2, 0, -way.x * tip / 2),
            chest=(bow + way.z * tip / 3, 0, -way.x * tip),
        )
        keys.append(at(frame, hips=pose.hips, pelvis=pose.pelvis, chest=pose.chest))
    for ankle in ("left_ankle", "right_ankle"):
        flat = getattr(ready, ankle)
        keys += [at(7, **{ankle: plus(flat, 30, 0)}), at(23, **{ankle: flat})]
    return style.reaction(name, 38, *keys)


def clips(style: Style) -> list[Clip]:
    return [
        _jump(style),
        style.cycle("fall", 48, lambda phase: falling(style, phase), stride=4),
        _land(style),
        _roll(style),
        _hop(style, "dodge_back", Z * -1),
        _hop(style, "dodge_left", X),
        _hop(style, "dodge_right", X * -1),
    ]
