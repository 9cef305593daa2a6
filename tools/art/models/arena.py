"""The arena: an octagon 29 m across, with a dais toward -Z and three open gates."""

import math

from ..geometry import Transform, Vec, Y, about
from ..mesh import Mesh
from ..palette import (
    BRICK,
    DARK_WOOD,
    EMBER,
    FLAME,
    GOLD,
    INK,
    IRON,
    LINEN,
    MORTAR,
    RED,
    SAND,
    STONES,
    WORN_SAND,
    Swatch,
)
from ..shapes import Shape, box, lathe, plate
from . import castle, grounds, props
from .scenery import Scenery, around

STONE, LIGHT, DARK = STONES
SIDE = 12
APOTHEM = SIDE / 2 / math.tan(math.pi / 8)
GATES = (45, 180, 315)
STEP_RISE, STEP_RUN, STEPS = 0.25, 0.5, 4
DAIS, DAIS_FRONT = STEP_RISE * STEPS, -9


def arena() -> list[Mesh]:
    level = Scenery()
    _ground(level)
    grounds.ring(level)
    for yaw in range(0, 360, 45):
        turn = about(Y, yaw)
        place = Transform(turn @ Vec(0, 0, -APOTHEM), turn)
        if yaw in GATES:
            _gate(level, place)
        else:
            castle.wall(level, place, SIDE)
            _stand(level, place)
        corner = around(APOTHEM + 1.7, yaw + 22.5)
        castle.tower(level, corner.x, corner.z, 1.3, 5.4)
    _dais(level)
    for angle in (60, 110, 250, 300):
        _pillar(level, around(8.6, angle))
    for prop, angle in (
        (props.spear_rack(), 90),
        (props.spear_rack(), 270),
        (props.barrel(), 100),
        (props.barrel(), 48),
        (props.crate(), 43),
        (props.crate(), 260),
        (props.barrel(), 315),
    ):
        props.put(level, prop, around(APOTHEM - 0.8, angle), angle + 180)
    grounds.country(level, 27)
    return level.meshes()


def _solid(level: Scenery, name: str, swatch: Swatch, shape: Shape) -> None:
    level.add(swatch, shape)
    level.collide(name, shape)


def _ground(level: Scenery) -> None:
    floor = box(40, 1, 40).at(y=-0.5)
    level.ground.add(SAND, floor)
    level.collide("Floor", floor)
    for angle in range(0, 360, 12):
        spot = around(level.between(6.4, 13), angle, 0.003)
        level.ground.add(WORN_SAND, level.patch(spot, level.between(0.5, 1.4)))
        props.tuft(level, around(level.between(13.6, 14.2), angle))


def _gate(level: Scenery, place: Transform) -> None:
    """A passage 3 m wide, 3.6 m high and 4 m deep, under a raised portcullis."""
    for side in (-1, 1):
        for swatch, shape in (
            (STONE, box(3, 3.2, 1).at(4.5, 1.6, -0.5)),
            (STONE, box(1.5, 5, 4.4).at(2.25, 2.5, -1.8)),
        ):
            _solid(level, "Gate", swatch, shape.scaled(x=side).placed(place))
        castle.banner(level, place, side * 3.9)
        _fire(level, place @ Vec(side * 2.25, 2.3, 0.7), 0.6)
    _solid(level, "Lintel", STONE, box(3, 1.4, 4.4).at(0, 4.3, -1.8).placed(place))
    _solid(level, "Passage", INK, box(3, 3.6, 0.4).at(0, 1.8, -4).placed(place))
    bars = box(3, 0.09, 0.1).at(y=3.4)
    for index in range(7):
        bar = lathe((2.95, 0), (3.15, 0.06), (3.6, 0.06), sides=4)
        bars += bar.at(x=(index - 3) * 0.4)
    for swatch, shape in (
        (IRON, bars.at(z=0.15)),
        (INK, box(0.04, 3.6, 2.6).at(1.49, 1.8, -2.6).paired()),
        (MORTAR, box(3, 0.02, 4.4).at(z=-1.8)),
        (LIGHT, box(0.35, 3.6, 0.2).at(1.66, 1.8, 0.42).paired()),
        (
            LIGHT,
            box(3.9, 0.4, 0.3).at(0, 3.8, 0.42) + box(6.3, 0.25, 4.7).at(0, 5, -1.8),
        ),
        (LIGHT, box(3, 0.22, 1.3).at(4.5, 3.2, -0.5).paired()),
        (DARK, box(3, 0.5, 1.12).at(4.5, 0.25, -0.5).paired()),
        (IRON, box(0.08, 0.08, 0.4).at(2.25, 2.3, 0.55).paired()),
        (
            STONE,
            (box(0.9, 0.6, 0.5).at(x=0.85) + box(0.9, 0.6, 0.5).at(x=2.55))
            .paired()
            .at(0, 5.4, 0.2),
        ),
        (
            RED,
            plate(
                ((0, -0.45), (0.35, 0), (0.35, 0.3), (-0.35, 0.3), (-0.35, 0)), 0.1
            ).at(0, 4.5, 0.45),
        ),
    ):
        level.add(swatch, shape.placed(place))


def _stand(level: Scenery, place: Transform) -> None:
    """Benches behind a wall, under a striped awning."""
    for row in range(3):
        height = 3.4 + row * 0.6
        bench = box(SIDE - 1, height, 1).at(0, height / 2, -1.6 - row)
        level.add(DARK if row % 2 else LIGHT, bench.placed(place))
    for index in range(9):
        cloth = box(1.1, 0.05, 3.4).turned(pitch=16).at(0, 6.5, -2.5)
        hem = plate(((0, -0.4), (0.55, 0), (-0.55, 0)), 0.03).at(0, 6.04, -0.87)
        stripe = (cloth + hem).at(x=(index - 4) * 1.1)
        level.add(LINEN if index % 2 else RED, stripe.placed(place))
    posts = box(0.14, 2.9, 0.14).at(0, 4.6, -1.1) + box(0.14, 2.4, 0.14).at(0, 5.7, -4)
    level.add(DARK_WOOD, (posts.at(x=4.7) + posts.at(x=1.6)).paired().placed(place))


def _dais(level: Scenery) -> None:
    """Stairs lead up its middle, and a ramp up each side."""

    def block(name: str, width: float, height: float, depth: float, z: float) -> None:
        level.collide(name, box(width, height, depth).at(0, height / 2, z))
        level.add(MORTAR, box(width, height - 0.08, depth).at(0, height / 2 - 0.04, z))
        level.add(LIGHT, box(width + 0.06, 0.08, depth + 0.06).at(0, height - 0.04, z))
        level.add(
            RED, box(1.8, height + 0.01, depth + 0.08).at(0, height / 2 + 0.005, z)
        )

    block("Dais", 9, DAIS, APOTHEM + DAIS_FRONT, (DAIS_FRONT - APOTHEM) / 2)
    for step in range(1, STEPS):
        z = DAIS_FRONT + STEP_RUN * (step - 0.5)
        block("Step", 4.6, DAIS - STEP_RISE * step, STEP_RUN, z)
    wedge = plate(((0, 0), (4, 0), (0, DAIS)), 2.2).turned(yaw=-90)
    for side in (-1, 1):
        _solid(level, "Ramp", STONE, wedge.at(side * 3.4, 0, DAIS_FRONT))
        _pillar(level, Vec(side * 2.4, DAIS, -11.4))
    seat = box(1.3, 0.55, 0.9, 0.05).at(y=0.275)
    back = plate(((-0.65, 0), (0.65, 0), (0.65, 1.7), (0, 2.3), (-0.65, 1.7)), 0.2)
    cushion = box(0.9, 1.1, 0.08).at(0, 1.1, -0.32) + box(1, 0.1, 0.7).at(0, 0.58, 0.05)
    throne = [(GOLD, seat + back.at(z=-0.45)), (RED, cushion)]
    props.put(level, throne, Vec(0, DAIS, 0.7 - APOTHEM))


def _pillar(level: Scenery, spot: Vec) -> None:
    level.collide("Pillar", lathe((0, 0.55), (3.2, 0.55)).at(*spot.parts()))
    for swatch, shape in (
        (DARK, lathe((0, 0.62), (0.3, 0.62), (0.45, 0.5))),
        (LIGHT, lathe((0.4, 0.5), (2.8, 0.43))),
        (BRICK, lathe((2.2, 0.47), (2.45, 0.465))),
        (STONE, lathe((2.75, 0.44), (3, 0.64), (3.2, 0.64))),
    ):
        level.add(swatch, shape.at(*spot.parts()))
    _fire(level, spot + Y * 3.2, 1)


def _fire(level: Scenery, spot: Vec, size: float) -> None:
    parts = [
        (IRON, lathe((0, 0.2), (0.12, 0.18), (0.35, 0.48))),
        (EMBER, lathe((0.3, 0.2), (0.55, 0.28), (1.25, 0), sides=5)),
    ]
    for yaw in range(0, 360, 72):
        tongue = lathe((0.3, 0.1), (0.45, 0.17), (level.between(0.7, 1.05), 0), sides=4)
        parts.append((FLAME, tongue.at(z=0.22).turned(yaw=yaw)))
    for swatch, shape in parts:
        level.add(swatch, shape.scaled(size, size, size).at(*spot.parts()))
