"""Flat-shaded solids. Faces wind anticlockwise, seen from outside."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .geometry import Transform, Vec, euler

Face = tuple[Vec, ...]


@dataclass(frozen=True)
class Shape:
    faces: tuple[Face, ...]

    def __add__(self, other: Shape) -> Shape:
        return Shape(self.faces + other.faces)

    def warped(self, move: Callable[[Vec], Vec]) -> Shape:
        return Shape(tuple(tuple(map(move, face)) for face in self.faces))

    def placed(self, transform: Transform) -> Shape:
        return self.warped(lambda point: transform @ point)

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        return self.warped(lambda point: point + Vec(x, y, z))

    def turned(self, pitch: float = 0, yaw: float = 0, roll: float = 0) -> Shape:
        return self.placed(Transform(rotation=euler(Vec(pitch, yaw, roll))))

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> Shape:
        """A negative factor mirrors the shape."""
        shape = self.warped(lambda p: Vec(p.x * x, p.y * y, p.z * z))
        return shape if x * y * z > 0 else Shape(tuple(f[::-1] for f in shape.faces))

    def uncapped(self) -> Shape:
        """A loft without its two end faces."""
        return Shape(self.faces[2:])

    def paired(self) -> Shape:
        """The shape and its mirror image across x = 0."""
        return self + self.scaled(x=-1)


def loft(rings: Sequence[Face]) -> Shape:
    """Skins and caps rings that wind anticlockwise, seen from beyond the last."""
    faces = [rings[0][::-1], rings[-1]]
    for low, high in pairwise(rings):
        faces += [(low[i - 1], low[i], high[i], high[i - 1]) for i in range(len(low))]
    distinct = (tuple(dict.fromkeys(face)) for face in faces)
    return Shape(tuple(face for face in distinct if len(face) > 2))


def lathe(*profile: tuple[float, float], sides: int = 8, keel: bool = False) -> Shape:
    """Spins rising (height, radius) pairs about Y. `keel` puts an edge in front."""
    angles = [math.tau * (i + (0 if keel else 0.5)) / sides for i in range(sides)]
    return loft(
        [
            tuple(Vec(r * math.sin(a), y, r * math.cos(a)) for a in angles)
            for y, r in profile
        ]
    )


def ball(radius: float, sides: int = 6) -> Shape:
    profile = ((-1, 0.4), (-0.4, 1), (0.4, 1), (1, 0.4))
    return lathe(*((y * radius, r * radius) for y, r in profile), sides=sides)


def rectangle(width: float, y: float, back: float, front: float) -> Face:
    """A level ring for `loft`."""
    x = width / 2
    return Vec(-x, y, front), Vec(x, y, front), Vec(x, y, back), Vec(-x, y, back)


def box(width: float, height: float, depth: float, bevel: float = 0) -> Shape:
    """A centred box whose top and bottom edges may be bevelled."""
    y, z = height / 2, depth / 2
    rings = [rectangle(width, side * (y - bevel), -z, z) for side in (-1, 1)]
    if bevel:
        low, high = (
            rectangle(width - 2 * bevel, end, bevel - z, z - bevel) for end in (-y, y)
        )
        rings = [low, *rings, high]
    return loft(rings)


def plate(outline: Sequence[tuple[float, float]], thickness: float) -> Shape:
    """Thickens an anticlockwise (x, y) outline, all in view of its first point."""
    half = thickness / 2
    return loft([tuple(Vec(x, y, z) for x, y in outline) for z in (-half, half)])


def normal(face: Face) -> Vec:
    total = Vec()
    for a, b in pairwise(face[1:]):
        total += (a - face[0]).cross(b - face[0])
    return total.unit()
