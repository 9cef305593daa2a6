"""The knight's bones. He faces +Z, so his left is +X. Limbs run down their own -Y."""

from dataclasses import dataclass

from .geometry import Transform, Vec, euler

HIP_HEIGHT = 0.92
THIGH, SHIN = 0.39, 0.38
UPPER_ARM, FOREARM = 0.28, 0.27
SIDES = {"L": 1, "R": -1}

Bones = dict[str, Transform]


@dataclass(frozen=True)
class Bone:
    parent: str | None
    rest: Transform


def _bone(parent: str | None, offset: Vec, pitch: float = 0, roll: float = 0) -> Bone:
    return Bone(parent, Transform(offset, euler(Vec(pitch, 0, roll))))


def _limbs(side: str) -> dict[str, Bone]:
    out = SIDES[side]
    return {
        f"upper_arm.{side}": _bone("chest", Vec(0.25 * out, 0.2, 0), roll=35 * out),
        f"forearm.{side}": _bone(f"upper_arm.{side}", Vec(0, -UPPER_ARM, 0)),
        f"hand.{side}": _bone(f"forearm.{side}", Vec(0, -FOREARM, 0)),
        f"weapon.{side}": _bone(f"hand.{side}", Vec(0, -0.06, 0), pitch=120),
        f"thigh.{side}": _bone("hips", Vec(0.115 * out, -0.05, 0)),
        f"shin.{side}": _bone(f"thigh.{side}", Vec(0, -THIGH, 0)),
        f"foot.{side}": _bone(f"shin.{side}", Vec(0, -SHIN, 0)),
        f"toe.{side}": _bone(f"foot.{side}", Vec(0, -0.1, 0.12)),
    }


BONES = {
    "root": _bone(None, Vec()),
    "hips": _bone("root", Vec(0, HIP_HEIGHT, 0)),
    "spine": _bone("hips", Vec(0, 0.1, 0)),
    "chest": _bone("spine", Vec(0, 0.16, 0)),
    "head": _bone("chest", Vec(0, 0.3, 0)),
    "plume": _bone("head", Vec(0, 0.31, -0.06)),
    "cape": _bone("chest", Vec(0, 0.24, -0.17)),
    "cape_tip": _bone("cape", Vec(0, -0.36, -0.06)),
    **_limbs("L"),
    **_limbs("R"),
}


def to_model(local: Bones) -> Bones:
    model: Bones = {}
    for name, bone in BONES.items():
        model[name] = model[bone.parent] * local[name] if bone.parent else local[name]
    return model


def to_local(model: Bones) -> Bones:
    return {
        name: model[bone.parent].inverse() * model[name] if bone.parent else model[name]
        for name, bone in BONES.items()
    }


REST = to_model({name: bone.rest for name, bone in BONES.items()})
