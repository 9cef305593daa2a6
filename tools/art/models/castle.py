"""Walls, towers and a gate. A wall's inner face is at z = 0 and looks toward +Z."""

import math

from ..geometry import Transform
from ..palette import DARK_WOOD, GOLD, INK, IRON, LINEN, RED, ROOF, STONES, WOOD
from ..shapes import Shape, box, lathe, plate
from .scenery import Scenery

STONE, LIGHT, DARK = STONES
WALL_HEIGHT = 3.2


def wall(level: Scenery, place: Transform, length: int) -> None:
    body = box(length, WALL_HEIGHT, 1).at(0, WALL_HEIGHT / 2, -0.5).placed(place)
    level.add(STONE, body)
    level.collide("Wall", body)
    level.add(DARK, box(length, 0.5, 1.12).at(0, 0.25, -0.5).placed(place))
    level.add(LIGHT, box(length, 0.22, 1.3).at(0, WALL_HEIGHT, -0.5).placed(place))
    for index in range(length * 2 // 3):
        x = index * 1.5 + 0.75 - length / 2
        level.add(
            STONE, box(0.9, 0.6, 0.5).at(x, WALL_HEIGHT + 0.4, -0.15).placed(place)
        )
    for index in range(length):
        x = index + 0.5 - length / 2 + level.between(-0.12, 0.12)
        y = 0.8 + 0.38 * int(level.between(0, 6))
        block = box(level.between(0.5, 0.75), 0.32, 0.08).at(x, y)
        level.add(level.pick((LIGHT, DARK)), block.placed(place))
    for x in (-length / 3, length / 3):
        buttress = box(0.8, 3.1, 0.7).at(x, 1.55).placed(place)
        level.add(LIGHT, buttress)
        level.collide("Buttress", buttress)
    for side in (-1, 1):
        banner(level, place, side * length * 4.4 / 21)


def banner(level: Scenery, place: Transform, x: float) -> None:
    cloth = plate(((0, -1.55), (0.5, -1.9), (0.5, 0), (-0.5, 0), (-0.5, -1.9)), 0.02)
    diamond = plate(((0, -0.36), (0.25, 0), (0, 0.3), (-0.25, 0)), 0.04).at(y=-0.8)
    rod = box(1.25, 0.07, 0.07)
    for swatch, shape in ((RED, cloth), (LINEN, diamond), (GOLD, rod)):
        level.add(swatch, shape.at(x, 2.95, 0.1).placed(place))


def tower(level: Scenery, x: float, z: float, radius: float, height: float) -> None:
    shaft = lathe((0, radius), (height, radius * 0.92)).at(x, 0, z)
    level.add(STONE, shaft)
    level.collide("Tower", shaft)
    level.add(DARK, lathe((0, radius + 0.08), (0.6, radius + 0.05)).at(x, 0, z))
    wide = radius * 1.12
    level.add(
        LIGHT, lathe((-0.4, radius * 0.92), (0, wide), (0.6, wide)).at(x, height, z)
    )
    roof = lathe((0.6, wide * 1.18), (1.3, wide * 0.66), (0.6 + radius * 1.8, 0))
    level.add(ROOF, roof.at(x, height, z))
    for yaw in range(0, 360, 45):
        y = level.between(1, height - 2)
        face = radius * (1 - 0.08 * y / height) * math.cos(math.pi / 8)
        block = box(radius * 0.42, 0.3, 0.08).at(0, y, face)
        level.add(level.pick((LIGHT, DARK)), block.turned(yaw=yaw).at(x, 0, z))
    for yaw in range(0, 360, 90):
        slit = box(0.18, 0.7, 0.1).at(0, height - 1.2, radius * 0.85)
        level.add(INK, slit.turned(yaw=yaw).at(x, 0, z))


def gate(level: Scenery, z: float) -> None:
    def arch(radius: float, thickness: float) -> Shape:
        angles = (math.pi * step / 8 for step in range(9))
        top = [(radius * math.cos(a), 1.9 + radius * math.sin(a)) for a in angles]
        return plate([(-radius, 0), (radius, 0), *top], thickness).at(z=z)

    house = box(4.6, 4.3, 1.6).at(0, 2.15, z - 0.6)
    level.add(STONE, house)
    level.collide("Gate", house)
    level.add(LIGHT, box(4.6, 0.25, 1.9).at(0, 4.3, z - 0.6))
    level.add(LIGHT, arch(1.65, 0.5))
    level.add(DARK_WOOD, arch(1.35, 0.54))
    for index in range(6):
        x = (index - 2.5) * 0.44
        height = 1.9 + math.sqrt(1.3**2 - (abs(x) + 0.19) ** 2)
        level.add(WOOD, box(0.39, height, 0.6).at(x, height / 2, z))
    for y in (0.6, 1.9):
        level.add(IRON, box(1.25, 0.14, 0.66).at(0.68, y, z).paired())
    for x in (-2.7, 2.7):
        tower(level, x, z - 0.4, 1.0, 4.7)
