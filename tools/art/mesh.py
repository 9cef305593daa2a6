"""Shapes gathered by material, with their skin weights."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from .geometry import Vec
from .palette import Swatch
from .shapes import Shape, normal

Weights = dict[str, float]


@dataclass
class Surface:
    positions: list[Vec] = field(default_factory=list)
    normals: list[Vec] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)


@dataclass
class Mesh:
    name: str
    surfaces: dict[Swatch, Surface] = field(default_factory=dict)

    def add(
        self, swatch: Swatch, shape: Shape, skin: Callable[[Vec], Weights] | None = None
    ) -> None:
        """`skin` says which bones move a point, for a mesh that has a skeleton."""
        surface = self.surfaces.setdefault(swatch, Surface())
        for face in shape.faces:
            first = len(surface.positions)
            surface.positions += face
            surface.normals += [normal(face)] * len(face)
            if skin:
                surface.weights += map(skin, face)
            for corner in range(first + 2, first + len(face)):
                surface.indices += (first, corner - 1, corner)

    def add_smooth(
        self, swatch: Swatch, shape: Shape, skin: Callable[[Vec], Weights]
    ) -> None:
        """As `add`, with faces that share their corners and are shaded as one."""
        surface = self.surfaces.setdefault(swatch, Surface())
        normals: dict[Vec, Vec] = {}
        for face in shape.faces:
            for point in face:
                normals[point] = normals.get(point, Vec()) + normal(face)
        index = {point: i for i, point in enumerate(normals, len(surface.positions))}
        surface.positions += normals
        surface.normals += (total.unit() for total in normals.values())
        surface.weights += map(skin, normals)
        for first, *others in shape.faces:
            for second, third in pairwise(others):
                surface.indices += (index[first], index[second], index[third])
