"""The worst that a clip does by each rule of good motion, for the tests to judge."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from ..clip import FPS
from ..geometry import Quat, Vec, X, Y, Z, about, clamp
from ..skeleton import Bones
from .arms import FOREARM_TWIST, weapon, wrist_angles
from .body import clearance
from .clip import Clip
from .props import ON_FOREARM, SHIELD, SHIELD_RADIUS, Prop
from .rig import BALL_HEIGHT, SIDES

Finding = tuple[float, int, str]
"""A measure, its frame, and what it is of."""
FLESH = (
    ("Head", Vec(0, 0.06, 0.015), Vec(0, 0.12, 0.01), 0.085),
    ("UpperChest", Vec(-0.06, 0.06, 0), Vec(0.06, 0.06, 0), 0.115),
    ("Chest", Vec(-0.04, 0, 0), Vec(0.04, 0, 0), 0.105),
    ("Hips", Vec(-0.05, 0, 0), Vec(0.05, 0, 0), 0.105),
    *((f"{side}UpperLeg", Vec(), Y * -0.42, 0.068) for side in SIDES),
    *((f"{side}LowerLeg", Vec(), Y * -0.42, 0.048) for side in SIDES),
)
"""Capsules (bone, ends, radius) that fill the head, the trunk and the legs."""


def angle(first: Quat, second: Quat) -> float:
    return 2 * math.degrees(math.asin(clamp((first.inverse() * second).v.length())))


def wrists(clip: Clip) -> Iterator[tuple[float, float, float]]:
    """Twist, flex and deviation of each hand in each frame."""
    for bones in clip.frames.values():
        for side in SIDES:
            forearm = bones[f"{side}LowerArm"].rotation
            twist, *_ = wrist_angles(
                side, forearm.inverse() * bones[f"{side}Hand"].rotation
            )
            straight = forearm * about(X, -twist * FOREARM_TWIST / (1 - FOREARM_TWIST))
            yield wrist_angles(side, straight.inverse() * bones[f"{side}Hand"].rotation)


def hinge_errors(clip: Clip) -> Iterator[Finding]:
    """How far a forearm or a shin points out of its plane, or the wrong way in it."""
    for frame, bones in clip.frames.items():
        for side, out in SIDES.items():
            for limb, along, fold in (("Arm", X * out, Z), ("Leg", Y * -1, Z * -1)):
                upper, lower = (
                    bones[side + n + limb].rotation for n in ("Upper", "Lower")
                )
                line = upper.inverse() @ (lower @ along)
                error = max(abs(line.dot(along.cross(fold))), -line.dot(fold))
                yield error, frame, side + limb


def under_floor(clip: Clip) -> Iterator[Finding]:
    for frame, bones in clip.frames.items():
        yield -clearance(bones), frame, "body"
        for side in SIDES:
            yield 0.03 - bones[f"{side}LowerArm"].origin.y, frame, f"{side} elbow"
            yield 0.02 - weapon(bones, side).origin.y, frame, f"{side} hand"
        for side, prop in clip.props.items():
            for point in prop.outline:
                yield -(weapon(bones, side) @ point).y, frame, prop.name


def weapon_in_body(clip: Clip) -> Iterator[Finding]:
    for frame, bones in clip.frames.items():
        flesh = [(n, bones[n] @ a, bones[n] @ b, r) for n, a, b, r in FLESH]
        for side, prop in clip.props.items():
            for start, end in _edges(bones, side, prop):
                for name, a, b, radius in flesh:
                    depth = radius - _between_segments(start, end, a, b)
                    yield depth, frame, f"{prop.name} in {name}"


def arms_in_body(clip: Clip) -> Iterator[Finding]:
    """How deep the middle line of a forearm is in the head or the trunk."""
    for frame, bones in clip.frames.items():
        for side in SIDES:
            arm = bones[f"{side}LowerArm"].origin, weapon(bones, side).origin
            for name, a, b, radius in FLESH[:4]:
                apart = _between_segments(*arm, bones[name] @ a, bones[name] @ b)
                yield radius - apart, frame, f"{side} arm in {name}"


def blade_in_shield(clip: Clip) -> Iterator[Finding]:
    if clip.props.get("Left") is not SHIELD:
        return
    for frame, bones in clip.frames.items():
        onto = (weapon(bones, "Left") * ON_FOREARM).inverse() * weapon(bones, "Right")
        a, b = (onto @ point for point in clip.props["Right"].outline)
        if a.y * b.y < 0:
            yield SHIELD_RADIUS - a.lerp(b, a.y / (a.y - b.y)).length(), frame, "blade"


def slips(clip: Clip, travelled: Callable[[int], Vec]) -> Iterator[Finding]:
    """Metres a second at which a foot that is on the floor moves over it."""
    for (start, before), (end, after) in pairwise(clip.frames.items()):
        for toes in (f"{side}Toes" for side in SIDES):
            a, b = before[toes].origin, after[toes].origin
            if max(a.y, b.y) < BALL_HEIGHT + 0.001:
                slip = b + travelled(end) - a - travelled(start)
                yield slip.length() * FPS / (end - start), start, toes


def bumps(clip: Clip) -> Iterator[Finding]:
    """Metres by which the hips' rise in one frame differs from their rise in the last."""
    heights = [bones["Hips"].origin.y for bones in clip.frames.values()]
    for i in range(1, len(heights) - 1):
        change = heights[i - 1] - 2 * heights[i] + heights[i + 1]
        yield abs(change) / clip.stride**2, i * clip.stride, "hips"


def grip_gaps(clip: Clip) -> Iterator[Finding]:
    """Metres from the left palm to its place on the right hand's weapon."""
    for frame, bones in clip.frames.items():
        held, along = clip.pose_at(frame).hold
        if held > 0.999:
            miss = weapon(bones, "Left").origin - weapon(bones, "Right") @ (Y * along)
            yield miss.length(), frame, "left hand"


def jolts(clip: Clip) -> Iterator[Finding]:
    """Degrees by which a bone's turn in one frame differs from its turn in the last."""
    frames = [*clip.frames.items()]
    for name in frames[0][1]:
        turns = [
            (frame, after[name].rotation * before[name].rotation.inverse())
            for (_, before), (frame, after) in pairwise(frames)
        ]
        for (frame, before), (_, after) in pairwise(turns):
            yield angle(before, after) / clip.stride, frame, name


def gap(first: Bones, second: Bones) -> float:
    """The furthest that a point near any joint lies from its counterpart."""
    near = Vec(0.1, 0.1, 0.1)
    return max((first[name] @ near - second[name] @ near).length() for name in first)


def _edges(bones: Bones, side: str, prop: Prop) -> list[tuple[Vec, Vec]]:
    points = [weapon(bones, side) @ point for point in prop.outline]
    if prop is SHIELD:
        return [*zip(points[:6], points[6:], strict=True)]
    return [*pairwise(points)]


def _between_segments(a: Vec, b: Vec, c: Vec, d: Vec) -> float:
    u, v, w = b - a, d - c, a - c
    uu, uv, vv, uw, vw = u.dot(u), u.dot(v), v.dot(v), u.dot(w), v.dot(w)
    s = clamp((uv * vw - vv * uw) / (uu * vv - uv * uv + 1e-12))
    t = clamp((uv * s + vw) / vv)
    s = clamp((uv * t - uw) / uu)
    return (w + u * s - v * t).length()
