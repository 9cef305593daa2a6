"""Collects a level's visible meshes and its collision shapes."""

from dataclasses import dataclass, field
from random import Random

from ..mesh import Mesh
from ..palette import MORTAR, Swatch
from ..shapes import Shape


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

    def meshes(self) -> list[Mesh]:
        return [self.ground, self.buildings, *self.colliders]
