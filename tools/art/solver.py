"""Turns a pose's controls into bone transforms."""

import math

from .geometry import Quat, Transform, Vec, X, Y, Z, about, arc, clamp, euler, frame
from .pose import Pose, Triple
from .skeleton import BONES, FOREARM, HIP_HEIGHT, SHIN, SIDES, THIGH, UPPER_ARM, Bones

ARM = UPPER_ARM + FOREARM
SECOND_GRIP = Transform(Vec(0, -0.115, 0))
HEEL = Vec(0, 0, -0.2)
# Spheres (bone, centre, radius) that a fall or a roll rests on.
PADS = (
    ("head", Vec(0, 0.16, 0), 0.17),
    ("chest", Vec(0, 0.12, 0), 0.19),
    ("hips", Vec(), 0.16),
    *((f"shin.{side}", Vec(), 0.07) for side in SIDES),
    *((f"toe.{side}", Vec(), 0.0) for side in SIDES),
)


def solve(pose: Pose, earlier: Pose) -> Bones:
    """Model-space bones. Cloth trails behind, so it also needs an `earlier` pose."""
    bones: Bones = {}
    _torso(bones, pose)
    _cloth(bones, pose, earlier)
    _leg(bones, "L", pose.left_foot, pose.left_ankle)
    _leg(bones, "R", pose.right_foot, pose.right_ankle)
    _arms(bones, pose)
    pivot = bones["hips"].origin
    tumble = Transform(pivot, euler(Vec(*pose.tumble))) * Transform(pivot * -1)
    sunk = max(r - (tumble @ (bones[name] @ centre)).y for name, centre, r in PADS)
    whole = Transform(Y * max(sunk, 0)) * tumble
    return {"root": Transform()} | {name: whole * b for name, b in bones.items()}


def _rest(bones: Bones, name: str) -> Transform:
    bone = BONES[name]
    return bones[bone.parent] * bone.rest if bone.parent else bone.rest


def _aim(bones: Bones, name: str, rotation: Quat) -> None:
    bones[name] = Transform(_rest(bones, name).origin, rotation)


def _torso(bones: Bones, pose: Pose) -> None:
    pelvis, chest = euler(Vec(*pose.pelvis)), euler(Vec(*pose.chest))
    bones["hips"] = Transform(Vec(*pose.hips) + Y * HIP_HEIGHT, pelvis)
    _aim(bones, "spine", pelvis.lerp(chest, 0.55))
    _aim(bones, "chest", chest)
    _aim(bones, "head", euler(Vec(*pose.head)))


def _cloth(bones: Bones, pose: Pose, earlier: Pose) -> None:
    # The cape lies on a bowed back and hangs free of an arched one.
    flare = max(pose.wind - pose.chest[0], -9)
    drag = clamp((earlier.chest[1] - pose.chest[1]) * 0.4, -25, 25)
    lift = flare + abs(drag) * 0.8
    curl = clamp(earlier.wind - pose.wind, -20, 20) + pose.wind * 0.25
    curl -= clamp(pose.chest[0] - pose.wind, 0, 60) * 0.35
    swing = euler(Vec(lift, 0, -drag * 0.6))
    _aim(bones, "cape", bones["chest"].rotation * swing)
    _aim(bones, "cape_tip", bones["cape"].rotation * euler(Vec(curl, 0, -drag * 0.6)))
    bob = clamp((earlier.hips[1] - pose.hips[1]) * 200, -15, 15)
    sway = euler(Vec(earlier.wind * 0.3 + bob, drag, 0))
    _aim(bones, "plume", bones["head"].rotation * sway)


def two_bone(line: Vec, upper: float, lower: float, pole: Vec) -> tuple[Quat, Quat]:
    """Rotations for a limb that spans `line`, with its joint and +Z toward `pole`."""
    span = clamp(line.length(), 0.1, (upper + lower) * 0.998)
    straight = frame(line * -1, pole)

    def corner(near: float, far: float) -> float:
        return math.degrees(math.acos((near**2 + span**2 - far**2) / (2 * near * span)))

    return (
        straight * about(X, -corner(upper, lower)),
        straight * about(X, corner(lower, upper)),
    )


def _leg(bones: Bones, side: str, ball: Triple, angles: tuple[float, float]) -> None:
    pitch, yaw = angles
    flat, foot = about(Y, yaw), euler(Vec(pitch, yaw, 0))
    toe = Vec(*ball)
    if pitch < 0:
        toe += flat @ HEEL - foot @ HEEL
    ankle = toe - foot @ BONES[f"toe.{side}"].rest.origin
    line = ankle - _rest(bones, f"thigh.{side}").origin
    hinge = (flat @ X).lerp(bones["hips"].rotation @ X, 0.35)
    thigh, shin = two_bone(line, THIGH, SHIN, line.cross(hinge))
    _aim(bones, f"thigh.{side}", thigh)
    _aim(bones, f"shin.{side}", shin)
    _aim(bones, f"foot.{side}", foot)
    _aim(
        bones, f"toe.{side}", flat.lerp(foot, clamp(ball[1] / 0.1) if pitch > 0 else 1)
    )


def _wrist(bones: Bones, side: str, hand: Triple) -> Vec:
    left, up, reach = hand
    line = euler(Vec(-up, left, 0)) @ Z * (reach * ARM)
    return _rest(bones, f"upper_arm.{side}").origin + line


def _arm(bones: Bones, side: str, wrist: Vec) -> None:
    chest, out = bones["chest"].rotation, SIDES[side]
    line = wrist - _rest(bones, f"upper_arm.{side}").origin
    # Carrying one comfortable elbow along with the arm keeps it from flipping.
    ahead, elbow = (
        chest @ Vec(0.4 * out, 0, 1).unit(),
        chest @ Vec(0.7 * out, -1, -0.28),
    )
    upper, lower = two_bone(line, UPPER_ARM, FOREARM, arc(ahead, line.unit()) @ elbow)
    _aim(bones, f"upper_arm.{side}", upper * about(Y, 180))
    _aim(bones, f"forearm.{side}", lower * about(Y, 180))


def _arms(bones: Bones, pose: Pose) -> None:
    left, up, roll = pose.blade
    grip = BONES["weapon.R"].rest
    fist = euler(Vec(90 - up, left, 0)) * about(Y, roll) * grip.rotation.inverse()
    right_wrist = _wrist(bones, "R", pose.right_hand)
    second = (Transform(right_wrist, fist) * grip * SECOND_GRIP * grip.inverse()).origin
    # A grip that the left hand cannot reach is drawn toward it.
    line = second - _rest(bones, "upper_arm.L").origin
    pull = line.unit() * (max(line.length() - ARM * 0.97, 0) * pose.two_handed)
    _arm(bones, "R", right_wrist - pull)
    _aim(bones, "hand.R", fist)
    free = _wrist(bones, "L", pose.left_hand)
    _arm(bones, "L", free.lerp(second - pull, pose.two_handed))
    _aim(bones, "hand.L", bones["forearm.L"].rotation.lerp(fist, pose.two_handed))
    for side in SIDES:
        bones[f"weapon.{side}"] = _rest(bones, f"weapon.{side}")
