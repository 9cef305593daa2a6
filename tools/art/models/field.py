"""The top-down field: a fenced meadow 44 m square, with nothing tall inside it."""

from ..geometry import Transform, Vec, Y, about
from ..mesh import Mesh
from ..palette import (
    DARK_WOOD,
    GOLD,
    GRASS,
    LEAVES,
    LINEN,
    MEADOWS,
    RED,
    SAND,
    STONES,
    WOOD,
    WORN_SAND,
)
from ..shapes import Shape, ball, box, lathe
from . import grounds, props
from .scenery import Scenery, around

HALF = 22


def field() -> list[Mesh]:
    level = Scenery()
    level.ground.add(GRASS, box(140, 1, 140).at(y=-0.5))
    level.collide("Floor", box(2 * HALF + 4, 1, 2 * HALF + 4).at(y=-0.5))
    _meadow(level)
    for yaw in range(0, 360, 90):
        turn = Transform(rotation=about(Y, yaw))
        _road(level, turn)
        _fence(level, turn)
        _outside(level, turn)
    level.ground.add(SAND, lathe((-0.1, 5.8), (0.005, 5.8), sides=14))
    grounds.ring(level)
    for angle in range(45, 360, 90):
        _rocks(level, around(level.between(10, 12), angle + level.between(-15, 15)))
        spot = around(level.between(19, 22), angle + level.between(-15, 15))
        props.put(level, props.bale(), spot, level.between(0, 180))
        props.put(level, props.barrel(), spot + Vec(1.2, 0, 0.6))
    return level.meshes()


def _meadow(level: Scenery) -> None:
    def anywhere(y: float) -> Vec:
        return Vec(level.between(-HALF, HALF), y, level.between(-HALF, HALF))

    for layer, swatch in enumerate(MEADOWS, 1):
        for _ in range(45):
            level.ground.add(
                swatch, level.patch(anywhere(0.001 * layer), level.between(1, 3))
            )
    for index in range(260):
        spot = anywhere(0)
        if min(abs(spot.x), abs(spot.z)) < 2.2 or spot.length() < 6.3:
            continue
        if index % 3:
            props.tuft(level, spot)
            continue
        petals = level.pick((LINEN, GOLD))
        for angle in (0, 110, 230):
            bloom = spot + around(level.between(0.15, 0.5), angle, 0.08)
            level.ground.add(
                petals, lathe((0, 0.07), (0.04, 0), sides=5).at(*bloom.parts())
            )


def _road(level: Scenery, turn: Transform) -> None:
    for z in range(5, HALF + 14):
        spot = Vec(level.between(-0.25, 0.25), 0.004, z)
        level.ground.add(SAND, level.patch(spot, level.between(1.5, 1.9)).placed(turn))
        if z > 6:
            rut = level.patch(
                Vec(level.between(-1, 1), 0.007, z), level.between(0.15, 0.45)
            )
            level.ground.add(WORN_SAND, rut.placed(turn))


def _fence(level: Scenery, turn: Transform) -> None:
    level.collide("Fence", box(2 * HALF + 2, 4, 1).at(0, 2, HALF + 0.45).placed(turn))
    for x in range(-HALF, HALF, 2):
        height = 1.7 if abs(x) == 2 else level.between(1, 1.2)
        level.add(
            DARK_WOOD, box(0.24, height, 0.24).at(x, height / 2, HALF).placed(turn)
        )
        for y in (0.4, 0.85):
            rail = box(2, 0.14, 0.1).turned(roll=level.between(-3, 3))
            level.add(WOOD, rail.at(x + 1, y, HALF).placed(turn))


def _outside(level: Scenery, turn: Transform) -> None:
    """Bushes, then the horde's tents, then trees too far off to hide a fighter."""
    for x in range(-HALF - 6, HALF + 6, 3):
        if abs(x) < 4:
            continue
        size = level.between(0.6, 1.1)
        bush = ball(size).at(
            x + level.between(-1, 1), size * 0.4, HALF + level.between(1.4, 2.4)
        )
        level.add(level.pick(LEAVES), bush.placed(turn))
        props.pine(level, turn @ Vec(x, 0, HALF + level.between(8, 13)))
    for swatch, shape in (
        (LINEN, lathe((0, 1.6), (1.1, 1.45))),
        (RED, lathe((1.05, 1.75), (2.4, 0))),
    ):
        level.add(swatch, shape.at(4.4, 0, HALF + 4.8).paired().placed(turn))


def _rocks(level: Scenery, spot: Vec) -> None:
    hull = Shape(())
    for angle, size in ((0, 0.8), (130, 0.55), (250, 0.45)):
        rock = ball(size, sides=5).turned(level.between(-15, 15), level.between(0, 70))
        rock = rock.at(*(spot + around(0.55, angle, size * 0.4)).parts())
        level.add(level.pick(STONES), rock)
        hull += rock
    level.collide("Rocks", hull)
