"""The mannequin's mesh: smooth limbs, skinned as an ordinary character's are."""

import math
from collections.abc import Callable
from itertools import pairwise

from ..geometry import Transform, Vec, Y, clamp
from ..mesh import Mesh, Weights
from ..palette import CLAY, INK, LEATHER, SLATE, TEAM
from ..shapes import Shape, lathe, loft
from ..timeline import ease_in_out
from .rig import AXES, FINGERS, JOINTS, PHALANGES, SIDES, THUMB

Ring = tuple[float, float, float, float]
"""Height, half width, half depth, and how far forward the middle is."""

# fmt: off
PELVIS = (
    (0.85, 0.04, 0.04, 0), (0.875, 0.12, 0.085, -0.008), (0.93, 0.15, 0.108, -0.012),
    (0.99, 0.158, 0.108, -0.008), (1.05, 0.142, 0.098, 0), (1.06, 0.1, 0.07, 0),
)
TORSO = (
    (1.02, 0.12, 0.08, 0), (1.06, 0.138, 0.095, 0), (1.12, 0.134, 0.095, 0.004),
    (1.19, 0.143, 0.103, 0.008), (1.26, 0.158, 0.115, 0.011), (1.33, 0.17, 0.122, 0.01),
    (1.4, 0.178, 0.113, 0.004), (1.46, 0.182, 0.09, -0.006),
    (1.5, 0.158, 0.068, -0.01), (1.535, 0.055, 0.05, -0.01),
)
NECK = ((1.49, 0.056, 0.056, -0.008), (1.56, 0.048, 0.052, 0), (1.64, 0.05, 0.055, 0))
HEAD = (
    (1.568, 0.02, 0.02, 0.06), (1.585, 0.048, 0.055, 0.042), (1.63, 0.068, 0.085, 0.022),
    (1.68, 0.077, 0.098, 0.012), (1.73, 0.078, 0.098, 0.008),
    (1.77, 0.062, 0.078, 0.005), (1.793, 0.034, 0.044, 0.004), (1.8, 0.008, 0.01, 0.004),
)
VISOR = (
    (1.672, 0.05, 0.05, 0.05), (1.68, 0.069, 0.066, 0.05), (1.705, 0.07, 0.066, 0.05),
    (1.713, 0.05, 0.05, 0.048),
)
LEG = (
    (0.07, 0.033, 0.038, 0), (0.14, 0.037, 0.041, -0.002), (0.25, 0.047, 0.052, -0.008),
    (0.36, 0.056, 0.062, -0.014), (0.44, 0.055, 0.06, -0.005), (0.5, 0.057, 0.063, 0.004),
    (0.56, 0.062, 0.067, 0.004), (0.68, 0.073, 0.08, 0.006), (0.82, 0.084, 0.092, 0.002),
    (0.91, 0.08, 0.092, -0.002), (0.97, 0.055, 0.07, 0), (0.99, 0.02, 0.03, 0),
)
# Heights run outward from the shoulder, and widths are upright in the T pose.
SLEEVE = (
    (-0.046, 0.012, 0.014, 0), (-0.038, 0.034, 0.037, 0), (-0.02, 0.052, 0.056, 0),
    (0.005, 0.059, 0.063, 0), (0.06, 0.057, 0.061, 0), (0.13, 0.051, 0.055, 0), (0.135, 0.044, 0.047, 0),
)
ARM = (
    (0.12, 0.047, 0.05, 0), (0.18, 0.045, 0.051, 0.002),
    (0.25, 0.039, 0.041, 0), (0.29, 0.038, 0.039, 0), (0.33, 0.04, 0.043, 0),
    (0.38, 0.04, 0.044, 0), (0.47, 0.028, 0.033, 0), (0.53, 0.022, 0.028, 0),
    (0.56, 0.021, 0.028, 0),
)
PALM = (
    (0.53, 0.023, 0.03, 0), (0.555, 0.022, 0.031, 0), (0.59, 0.021, 0.043, 0.002),
    (0.63, 0.016, 0.044, 0.001), (0.648, 0.011, 0.03, 0.01),
)
# Heights run forward from the ankle, and depths are upright.
FOOT = (
    (-0.062, 0.015, 0.018, -0.026), (-0.045, 0.033, 0.04, -0.04), (0, 0.038, 0.056, -0.056),
    (0.05, 0.042, 0.042, -0.042), (0.11, 0.048, 0.028, -0.028),
    (0.15, 0.048, 0.023, -0.023), (0.19, 0.038, 0.017, -0.017), (0.208, 0.018, 0.009, -0.012),
)
# fmt: on


def mannequin() -> Mesh:
    mesh = Mesh("Body")
    spine = _chain(
        lambda point: point.y,
        "Hips",
        ("Spine", 1.07, 0.06),
        ("Chest", 1.19, 0.06),
        ("UpperChest", 1.32, 0.07),
    )
    neck = _chain(
        lambda p: p.y, "UpperChest", ("Neck", 1.52, 0.03), ("Head", 1.6, 0.03)
    )
    mesh.add_smooth(TEAM, _tube(TORSO, 16), lambda p: _shouldered(spine(p), p))
    mesh.add_smooth(SLATE, _tube(PELVIS, 16), spine)
    mesh.add_smooth(CLAY, _tube(NECK), neck)
    mesh.add_smooth(CLAY, _tube(HEAD, 16), _rigid("Head"))
    mesh.add_smooth(INK, _tube(VISOR, 16), _rigid("Head"))
    for side in SIDES:
        _arm(mesh, side)
        _fingers(mesh, side)
        _leg(mesh, side)
    return mesh


def _tube(rings: tuple[Ring, ...], sides: int = 12) -> Shape:
    angles = [math.tau * i / sides for i in range(sides)]
    return loft(
        [
            tuple(Vec(x * math.sin(a), y, ahead + z * math.cos(a)) for a in angles)
            for y, x, z, ahead in rings
        ]
    )


def _rigid(bone: str) -> Callable[[Vec], Weights]:
    return lambda _: {bone: 1}


def _chain(
    measure: Callable[[Vec], float], first: str, *joints: tuple[str, float, float]
) -> Callable[[Vec], Weights]:
    """Each joint is a bone, where it takes over, and half the width of the blend."""

    def weights(point: Vec) -> Weights:
        shares: Weights = {first: 1}
        for bone, start, blend in joints:
            share = ease_in_out(clamp((measure(point) - start) / blend / 2 + 0.5))
            shares = {name: w * (1 - share) for name, w in shares.items()}
            shares[bone] = share
        return shares

    return weights


def _shouldered(weights: Weights, point: Vec) -> Weights:
    share = 0.8 * clamp((abs(point.x) - 0.06) / 0.11) * clamp((point.y - 1.33) / 0.12)
    bone = "LeftShoulder" if point.x > 0 else "RightShoulder"
    return {name: w * (1 - share) for name, w in weights.items()} | {bone: share}


def _arm(mesh: Mesh, side: str) -> None:
    start = JOINTS[f"{side}UpperArm"]
    skin = _chain(
        lambda point: abs(point.x) - abs(start.x),
        f"{side}UpperArm",
        (f"{side}LowerArm", 0.29, 0.045),
        (f"{side}Hand", 0.545, 0.03),
    )
    for swatch, rings in ((TEAM, SLEEVE), (CLAY, ARM), (CLAY, PALM)):
        shape = _tube(rings).turned(roll=-90 * SIDES[side]).at(*start.parts())
        mesh.add_smooth(swatch, shape, skin)


def _fingers(mesh: Mesh, side: str) -> None:
    digits = {"Thumb": ([*THUMB], [*THUMB.values(), 0.104], 0.0125)}
    for finger, (*_, length) in FINGERS.items():
        stops = [length * share for share in (*PHALANGES.values(), 1)]
        digits[finger] = [*PHALANGES], stops, 0.0102
    for finger, (parts, stops, r) in digits.items():
        for part, (start, end) in zip(parts, pairwise(stops), strict=True):
            bone, length = f"{side}{finger}{part}", end - start
            profile = (-r, r / 3), (0, r), (length, r * 0.92), (length + r / 2, r / 3)
            shape = lathe(*profile, sides=6).placed(Transform(JOINTS[bone], AXES[bone]))
            mesh.add_smooth(CLAY, shape, _rigid(bone))


def _leg(mesh: Mesh, side: str) -> None:
    x = JOINTS[f"{side}UpperLeg"].x
    leg = _chain(
        lambda point: -point.dot(Y),
        "Hips",
        (f"{side}UpperLeg", -0.95, 0.06),
        (f"{side}LowerLeg", -0.5, 0.055),
        (f"{side}Foot", -0.09, 0.03),
    )
    foot = _chain(lambda point: point.z, f"{side}Foot", (f"{side}Toes", 0.135, 0.025))
    mesh.add_smooth(SLATE, _tube(LEG).at(x=x), leg)
    mesh.add_smooth(LEATHER, _tube(FOOT).turned(pitch=90).at(x=x), foot)
