"""Solves a pose's spine and legs."""

import math

from ..geometry import Quat, Transform, Vec, X, Y, Z, about, clamp, euler
from ..skeleton import Bones
from ..solver import two_bone
from .pose import Numbers, Pose, lean, mix
from .rig import BALL_HEIGHT, HIP_HEIGHT, OFFSETS, PARENTS, SHIN, SIDES, THIGH

LEG = THIGH + SHIN
HEEL = Vec(0, -BALL_HEIGHT, -0.185)
SPINE = {"Spine": 0.3, "Chest": 0.68, "UpperChest": 1}
PADS = (
    ("Head", Vec(0, 0.1, 0.012), 0.102),
    ("UpperChest", Vec(0, 0.05, 0), 0.125),
    ("Chest", Vec(), 0.11),
    ("Hips", Vec(0, -0.02, 0), 0.12),
    *((f"{side}LowerLeg", Vec(), 0.055) for side in SIDES),
    *((f"{side}Foot", Vec(0, -0.05, -0.025), 0.035) for side in SIDES),
    *((f"{side}Toes", Vec(), BALL_HEIGHT) for side in SIDES),
    *((f"{side}Toes", Vec(0, -0.012, 0.06), 0.012) for side in SIDES),
)
"""Spheres (bone, centre, radius) that the body rests on."""


def attach(bones: Bones, name: str, rotation: Quat) -> None:
    bones[name] = Transform(joint(bones, name), rotation)


def joint(bones: Bones, name: str) -> Vec:
    return bones[PARENTS[name] or name] @ OFFSETS[name]


def clearance(bones: Bones) -> float:
    """How far the lowest part of the body is above the floor."""
    return min((bones[name] @ centre).y - radius for name, centre, radius in PADS)


def sinking(pose: Pose) -> float:
    """How far below their keyed height the hips must be for the feet to reach."""
    return _stand(pose)[2]


def _stand(pose: Pose) -> tuple[Transform, dict[str, tuple[Vec, float, float]], float]:
    hips = Transform(Vec(*pose.hips) + Y * HIP_HEIGHT, lean(pose.pelvis))
    feet = {
        "Left": _footing("Left", hips, pose, pose.left_foot, pose.left_ankle),
        "Right": _footing("Right", hips, pose, pose.right_foot, pose.right_ankle),
    }
    return hips, feet, max(_shortfall(side, hips, *foot) for side, foot in feet.items())


def solve_body(pose: Pose) -> Bones:
    hips, feet, sink = _stand(pose)
    bones = {"Hips": Transform(hips.origin - Y * sink, hips.rotation)}
    for name, share in SPINE.items():
        attach(bones, name, lean(mix(pose.pelvis, pose.chest, share)))
    bow, turn, tip = (a - b for a, b in zip(pose.head, pose.chest, strict=True))
    bow, turn = clamp(bow, -50, 50), clamp(turn, -72, 72)
    head = pose.chest[0] + bow, pose.chest[1] + turn, pose.chest[2] + tip
    attach(bones, "Neck", lean(mix(pose.chest, head, 0.45)))
    attach(bones, "Head", lean(head))
    for side, foot in feet.items():
        _leg(bones, side, *foot)
    if any(pose.tumble) or pose.rolling[0]:
        pivot = bones["Hips"].origin
        tumble = Transform(pivot, lean(pose.tumble)) * Transform(pivot * -1)
        bones = {name: tumble * bone for name, bone in bones.items()}
        above = clearance(bones)
        shift = Y * -(above if above < 0 else above * pose.rolling[0])
        bones = {n: Transform(b.origin + shift, b.rotation) for n, b in bones.items()}
    return bones


def _ankle(ball: Vec, pitch: float, yaw: float) -> Vec:
    foot, toes = euler(Vec(pitch, yaw, 0)), ball + Y * BALL_HEIGHT
    if pitch < 0:
        toes += about(Y, yaw) @ HEEL - foot @ HEEL
    return toes - foot @ OFFSETS["LeftToes"]


def _footing(
    side: str, hips: Transform, pose: Pose, place: Numbers, angles: Numbers
) -> tuple[Vec, float, float]:
    """The ball of the foot, and the pitch and yaw that the leg can bear."""
    ball, (pitch, wanted), out = Vec(*place), angles, SIDES[side]
    yaw = pose.pelvis[1] + out * clamp((wanted - pose.pelvis[1]) * out, -32, 55)
    pitch += abs(yaw - wanted) * 0.45
    line = _ankle(ball, pitch, yaw) - hips @ OFFSETS[f"{side}UpperLeg"]
    trailing = clamp(0.5 - line.dot(about(Y, yaw) @ Z) / 0.2) * clamp(
        1.5 - ball.y / 0.2
    )
    rise = clamp((line.length() - LEG + 0.012) / 0.0026, 0, max(55 - pitch, 0))
    return ball, pitch + rise * trailing, yaw


def _shortfall(
    side: str, hips: Transform, ball: Vec, pitch: float, yaw: float
) -> float:
    """How far the hips must sink for a foot to reach the floor."""
    line = hips @ OFFSETS[f"{side}UpperLeg"] - _ankle(ball, pitch, yaw)
    height = math.sqrt(max((LEG * 0.994) ** 2 - line.x**2 - line.z**2, 0.1))
    return max(line.y - height, 0) * clamp(1 - ball.y / 0.2)


def _leg(bones: Bones, side: str, ball: Vec, pitch: float, yaw: float) -> None:
    hip = joint(bones, f"{side}UpperLeg")
    hinge = (about(Y, yaw) @ X).lerp(bones["Hips"].rotation @ X, 0.18)

    def bend() -> tuple[Quat, Quat]:
        line = _ankle(ball, pitch, yaw) - hip
        return two_bone(line, THIGH, SHIN, line.cross(hinge))

    thigh, shin = bend()
    # A shin that leans too far over its foot lifts the heel.
    over = euler(Vec(pitch, yaw, 0)).inverse() @ (shin @ Y)
    if (excess := math.degrees(math.atan2(over.z, over.y)) - 32) > 0:
        pitch += excess * 0.85
        thigh, shin = bend()
    attach(bones, f"{side}UpperLeg", thigh)
    attach(bones, f"{side}LowerLeg", shin)
    attach(bones, f"{side}Foot", euler(Vec(pitch, yaw, 0)))
    bent = clamp(pitch, 0, 65) * clamp(1 - ball.y / 0.14)
    attach(bones, f"{side}Toes", euler(Vec(pitch - bent, yaw, 0)))
