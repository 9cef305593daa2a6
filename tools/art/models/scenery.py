"""Collects a level's visible meshes and its collision shapes."""

from dataclasses import dataclass, field
from random import Random

from ..geometry import Vec, Y, about
from ..mesh import Mesh
from ..palette import MORTAR, Swatch
from ..shapes import Shape


def around(radius: float, angle: float, y: float = 0) -> Vec:
    return about(Y, angle) @ Vec(0, y, radius)


@dataclass
class Scenery:
    ground: Mesh = field(default_factory=lambda: Mesh("Ground"))
    buildings: Mesh = field(default_factory=lambda: Mesh("Buildings"))
    colliders: list[Mesh] = field(default_factory=list)
    _random: Random = field(default_factory=lambda: Random(7))

    def add(self, swatch: Swatch, shape: Shape) -> None:
        self.buildings.add(swatch, shape)

    def collide(self, name: str, convex: Shape) -> None:
        # Godot's importer turns a mesh with this suffix into a StaticBody3D.
        mesh = Mesh(f"{name}{len(self.colliders)}-convcolonly")
        mesh.add(MORTAR, convex)
        self.colliders.append(mesh)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random.random()

    def pick(self, swatches: tuple[Swatch, ...]) -> Swatch:
        return swatches[int(self.between(0, len(swatches)))]

    def patch(self, centre: Vec, radius: float) -> Shape:
        """A level, ragged disc."""
        rim = (around(radius, a + self.between(0, 35)) for a in range(0, 360, 45))
        return Shape((tuple(centre + point for point in rim),))

    def meshes(self) -> list[Mesh]:
        return [self.ground, self.buildings, *self.colliders]
