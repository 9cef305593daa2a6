"""The training yard: 21 m square, with its gate toward -Z."""

import math

from ..geometry import Transform, Vec, Y, about
from ..mesh import Mesh
from ..palette import (
    BRICK,
    DARK_WOOD,
    GRASS,
    MORTAR,
    PAVING,
    SAND,
    STONES,
    WOOD,
    WORN_SAND,
)
from ..shapes import box, lathe, plate
from . import castle, grounds, props
from .scenery import Scenery, around

HALF = 10.5
STEP_RISE, STEP_RUN, STEPS = 0.25, 0.5, 4
TERRACE = STEP_RISE * STEPS


def yard() -> list[Mesh]:
    level = Scenery()
    _ground(level)
    grounds.ring(level)
    _path(level)
    for yaw in range(0, 360, 90):
        turn = about(Y, yaw)
        castle.wall(level, Transform(turn @ Vec(0, 0, -HALF), turn), 21)
        corner = turn @ Vec(HALF + 0.4, 0, HALF + 0.4)
        castle.tower(level, corner.x, corner.z, 1.7, 5.2)
    castle.gate(level, -HALF)
    _terrace(level)
    _thin_wall(level)
    _clutter(level)
    grounds.country(level, 19)
    return level.meshes()


def _ground(level: Scenery) -> None:
    floor = box(2 * HALF + 2, 1, 2 * HALF + 2).at(y=-0.5)
    level.ground.add(SAND, floor)
    level.collide("Floor", floor)

    for angle in range(0, 360, 24):
        spot = around(level.between(6.4, 8.4), angle, 0.003)
        level.ground.add(WORN_SAND, level.patch(spot, level.between(0.5, 1.2)))
    for yaw in range(0, 360, 90):
        for x in range(-10, 10):
            spot = about(Y, yaw) @ Vec(x + level.between(0, 1), 0.007, 0.3 - HALF)
            if spot.z > -10 or abs(spot.x) > 2.8:
                level.ground.add(GRASS, level.patch(spot, level.between(0.7, 1.3)))
                props.tuft(level, spot * level.between(0.91, 0.99))


def _path(level: Scenery) -> None:
    for row in range(7):
        for column in range(3):
            slab = box(level.between(0.68, 0.76), 0.024, level.between(0.62, 0.7))
            slab = slab.turned(yaw=level.between(-4, 4)).at(
                (column - 1) * 0.82, 0, -5.3 - row * 0.77
            )
            level.ground.add(level.pick(PAVING), slab)


def _terrace(level: Scenery) -> None:
    """A raised corner, reached by stairs and by a ramp."""
    stone = STONES[0]

    def block(
        name: str, width: float, height: float, depth: float, x: float, z: float
    ) -> None:
        level.collide(name, box(width, height, depth).at(x, height / 2, z))
        level.add(MORTAR, box(width, height - 0.08, depth).at(x, height / 2 - 0.04, z))
        level.add(stone, box(width + 0.06, 0.08, depth + 0.06).at(x, height - 0.04, z))

    block("Terrace", 6.5, TERRACE, 5, -7.25, -8)
    for step in range(1, STEPS):
        z = -5.5 + STEP_RUN * (step - 0.5)
        block("Step", 2.6, TERRACE - STEP_RISE * step, STEP_RUN, -5.4, z)
    run = 4.0
    wedge = plate(((0, 0), (run, 0), (0, TERRACE)), 2).turned(yaw=-90).at(-8.4, 0, -5.5)
    level.collide("Ramp", wedge)
    level.add(DARK_WOOD, wedge.at(y=-0.05))
    slope = math.degrees(math.atan2(TERRACE, run))
    for index in range(10):
        along = (index + 0.5) / 10
        plank = box(level.between(2.05, 2.2), 0.05, 0.34).turned(pitch=slope)
        level.add(
            WOOD, plank.at(-8.4, TERRACE * (1 - along) - 0.02, -5.5 + run * along)
        )
    level.ground.add(
        BRICK, lathe((0, 1.1), (0.01, 1.1), sides=12).at(-6.5, TERRACE, -8)
    )


def _thin_wall(level: Scenery) -> None:
    """Planks 8 cm thick, across x = 6.2."""
    place = Transform(Vec(6.2, 0, -2.5), about(Y, -90))
    level.collide("ThinWall", box(3, 2, 0.08).at(y=1).placed(place))
    for index in range(10):
        top = level.between(1.9, 1.98)
        outline = ((-0.13, 0), (0.13, 0), (0.13, top), (0, top + 0.12), (-0.13, top))
        level.add(WOOD, plate(outline, 0.05).at(x=(index - 4.5) * 0.3).placed(place))
    for y in (0.4, 1.6):
        level.add(DARK_WOOD, box(3, 0.14, 0.09).at(y=y).placed(place))


def _clutter(level: Scenery) -> None:
    for prop, x, y, z, yaw in (
        (props.spear_rack(), 5.4, 0, -9.7, 0),
        (props.spear_rack(), -9.7, 0, 2, 90),
        (props.barrel(), 7.9, 0, -9.4, 0),
        (props.barrel(), 8.6, 0, -8.8, 20),
        (props.barrel(), -4.8, TERRACE, -9.8, 0),
        (props.barrel(), -9.5, 0, 5.6, 0),
        (props.crate(), 9.6, 0, -5.9, 8),
        (props.crate(), 9.5, 0, -4.8, -10),
        (props.crate(), 9.6, 0.93, -5.4, 25),
        (props.crate(), -9.6, TERRACE, -8.2, 12),
        (props.crate(), -5.6, 0, 9.6, 15),
        (props.bale(), 9.5, 0, 1.4, 85),
        (props.bale(), 9.5, 0, 2.7, 97),
        (props.bale(), 9.5, 0.55, 2, 88),
        (props.bale(), 5.2, 0, 9.6, 6),
    ):
        props.put(level, prop, Vec(x, y, z), yaw)
