"""The mannequin's bones. It faces +Z, so its left is +X.

The solver works with every bone's axes along the model's in the T pose. `AXES` turns
those into the axes of Godot's SkeletonProfileHumanoid.
"""

from ..geometry import Quat, Transform, Vec, X, Y, Z, about, arc, frame
from ..skeleton import Bone

SIDES = {"Left": 1, "Right": -1}
HIP_HEIGHT = 0.98
THIGH, SHIN = 0.43, 0.415
UPPER_ARM, FOREARM = 0.29, 0.26
BALL_HEIGHT = 0.025
GRIP_SLANT = 33
"""Degrees by which a grip lies across the palm, so that a blade can follow the arm."""
FINGERS = {
    # The knuckle's distance from the wrist and toward the thumb, and the length.
    "Index": (0.098, 0.031, 0.088),
    "Middle": (0.096, 0.010, 0.094),
    "Ring": (0.089, -0.011, 0.088),
    "Little": (0.079, -0.031, 0.072),
}
PHALANGES = {"Proximal": 0.0, "Intermediate": 0.46, "Distal": 0.75}
THUMB = {"Metacarpal": 0.0, "Proximal": 0.042, "Distal": 0.076}

PARENTS: dict[str, str | None] = {}
JOINTS: dict[str, Vec] = {}
"""Where each bone starts in the T pose."""
AXES: dict[str, Quat] = {}


def _add(name: str, parent: str | None, joint: Vec, along: Vec, front: Vec) -> str:
    PARENTS[name], JOINTS[name], AXES[name] = parent, joint, frame(along, front)
    return name


def _spine() -> None:
    heights = {"Root": 0, "Hips": HIP_HEIGHT, "Spine": 1.07, "Chest": 1.19}
    parent = None
    for name, y in (heights | {"UpperChest": 1.32, "Neck": 1.51, "Head": 1.6}).items():
        parent = _add(name, parent, Y * y, Y, Z)


def _arm(side: str) -> None:
    out, down = X * SIDES[side], Y * -1
    shoulder = out * 0.185 + Y * 1.46
    elbow, wrist = shoulder + out * UPPER_ARM, shoulder + out * (UPPER_ARM + FOREARM)
    bone = _add(f"{side}Shoulder", "UpperChest", shoulder - out * 0.15, out, Y)
    bone = _add(f"{side}UpperArm", bone, shoulder, out, down)
    bone = _add(f"{side}LowerArm", bone, elbow, out, Z)
    bone = hand = _add(f"{side}Hand", bone, wrist, out, down)
    along, pad = out * 0.816497 + Z * 0.57735, out * 0.57735 - Z * 0.816497
    for part, distance in THUMB.items():
        joint = wrist + out * 0.022 + Vec(0, -0.012, 0.024) + along * distance
        bone = _add(f"{side}Thumb{part}", bone, joint, along, pad)
    for finger, (knuckle, across, length) in FINGERS.items():
        bone = hand
        for part, share in PHALANGES.items():
            joint = wrist + out * (knuckle + length * share) + Z * across
            bone = _add(f"{side}{finger}{part}", bone, joint, out, down)


def _leg(side: str) -> None:
    hip, down = Vec(0.09 * SIDES[side], 0.93, 0), Y * -1
    bone = _add(f"{side}UpperLeg", "Hips", hip, down, Z)
    bone = _add(f"{side}LowerLeg", bone, hip + down * THIGH, down, Z * -1)
    bone = _add(f"{side}Foot", bone, hip + down * (THIGH + SHIN), Z, Y)
    _add(f"{side}Toes", bone, Vec(hip.x, BALL_HEIGHT, 0.135), Z, down)


_spine()
for _limb in (_arm, _leg):
    for _side in SIDES:
        _limb(_side)

OFFSETS = {name: JOINTS[name] - JOINTS[up or name] for name, up in PARENTS.items()}
BONES = {
    name: Bone(
        parent,
        Transform(rotation=AXES[parent or name].inverse())
        * Transform(OFFSETS[name], AXES[name]),
    )
    for name, parent in PARENTS.items()
}
GRIPS = {
    side: Transform(
        Vec(0.08 * out, -0.029, 0), about(Y, GRIP_SLANT * out) * frame(Z, X * out)
    )
    for side, out in SIDES.items()
}
"""Where a weapon sits from the wrist, in the solver's axes."""


def grip_on_bone(side: str) -> Transform:
    """Where a weapon sits under the hand's attachment."""
    return Transform(rotation=AXES[f"{side}Hand"].inverse()) * GRIPS[side]


def closed_fingers(side: str, gripping: bool) -> dict[str, Quat]:
    """Local rotations that close a hand, round a grip or as a fist."""
    curls = {
        "Index": (52, 88, 55),
        "Middle": (66, 90, 55),
        "Ring": (76, 92, 52),
        "Little": (84, 90, 48),
    }
    turns = {}
    for finger, angles in curls.items():
        for part, angle in zip(
            PHALANGES, angles if gripping else (88, 104, 62), strict=True
        ):
            turns[f"{side}{finger}{part}"] = about(X, angle)
    base = f"{side}ThumbMetacarpal"
    across = arc(AXES[base] @ Y, Vec(0.62 * SIDES[side], -0.66, 0.42).unit())
    turns[base] = AXES[f"{side}Hand"].inverse() * across * AXES[base]
    turns[f"{side}ThumbProximal"] = about(X, 38)
    turns[f"{side}ThumbDistal"] = about(X, 52)
    return turns
