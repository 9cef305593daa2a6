"""What the levels share: a paved ring, and the country beyond the walls."""

import math

from ..palette import BRICK, GRASS, HILL, MORTAR, PAVING
from ..shapes import Face, Shape, lathe
from . import props
from .scenery import Scenery, around


def ring(level: Scenery) -> None:
    def flag(inner: float, outer: float, start: float, end: float) -> Face:
        near, far = math.degrees(0.025 / inner), math.degrees(0.025 / outer)
        return (
            around(outer, start + far, 0.012),
            around(outer, end - far, 0.012),
            around(inner, end - near, 0.012),
            around(inner, start + near, 0.012),
        )

    rim = tuple(around(4.86, angle, 0.006) for angle in range(0, 360, 10))
    level.ground.add(MORTAR, Shape((rim,)))
    level.ground.add(BRICK, lathe((0, 0.86), (0.012, 0.86), sides=12).turned(yaw=15))
    courses = (
        (0.9, 1.7, 12),
        (1.74, 2.6, 18),
        (2.64, 3.5, 24),
        (3.54, 4.4, 30),
        (4.44, 4.8, 36),
    )
    for inner, outer, count in courses:
        for index in range(count):
            stone = flag(inner, outer, 360 * index / count, 360 * (index + 1) / count)
            level.ground.add(
                BRICK if count == 36 else level.pick(PAVING), Shape((stone,))
            )


def country(level: Scenery, treeline: float) -> None:
    level.ground.add(GRASS, lathe((-1, 150), (-0.1, 150)))
    for angle in range(0, 360, 9):
        props.pine(
            level,
            around(level.between(treeline, treeline + 9), angle + level.between(-3, 3)),
        )
    for angle in range(0, 360, 24):
        height = level.between(14, 27)
        hill = lathe((0, 34), (height * 0.62, 13), (height, 0), sides=5)
        spot = around(level.between(85, 110), angle)
        level.ground.add(HILL, hill.turned(yaw=level.between(0, 70)).at(*spot.parts()))
