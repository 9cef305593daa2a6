"""Things that stand about in a yard, and the country beyond it."""

from ..geometry import Transform, Vec, euler
from ..palette import (
    DARK_WOOD,
    GRASS,
    IRON,
    LEATHER,
    LEAVES,
    STEEL,
    STRAW,
    WOOD,
    Swatch,
)
from ..shapes import Shape, box, lathe
from .scenery import Scenery

Prop = list[tuple[Swatch, Shape]]


def put(level: Scenery, prop: Prop, spot: Vec, yaw: float = 0) -> None:
    """Places a prop, which collides as the convex hull of its parts."""
    place = Transform(spot, euler(Vec(0, yaw, 0)))
    for swatch, shape in prop:
        level.add(swatch, shape.placed(place))
    level.collide("Prop", sum((shape for _, shape in prop), Shape(())).placed(place))


def barrel() -> Prop:
    hoops = lathe((0.16, 0.385), (0.23, 0.405)) + lathe((0.72, 0.405), (0.79, 0.385))
    return [
        (WOOD, lathe((0, 0.33), (0.3, 0.41), (0.65, 0.41), (0.95, 0.33))),
        (IRON, hoops),
    ]


def crate() -> Prop:
    posts = box(0.12, 0.9, 0.12).at(0.39, 0.45, 0.39).paired()
    rims = box(0.92, 0.11, 0.92).at(y=0.055) + box(0.92, 0.11, 0.92).at(y=0.855)
    return [
        (WOOD, box(0.82, 0.93, 0.82).at(y=0.465)),
        (DARK_WOOD, posts + posts.scaled(z=-1) + rims),
    ]


def bale() -> Prop:
    cords = box(0.05, 0.57, 0.72).at(0.3, 0.275).paired()
    return [(STRAW, box(1.2, 0.55, 0.7, 0.06).at(y=0.275)), (LEATHER, cords)]


def spear_rack() -> Prop:
    posts = box(0.12, 1.4, 0.12).at(0.9, 0.7).paired()
    parts = [
        (DARK_WOOD, posts + box(2, 0.1, 0.08).at(y=1.25) + box(2, 0.12, 0.5).at(y=0.06))
    ]
    shaft = lathe((0, 0.025), (1.9, 0.025), sides=4)
    head = lathe((1.88, 0.02), (1.98, 0.07), (2.25, 0), sides=4, keel=True).scaled(
        z=0.4
    )
    for x in (-0.6, -0.2, 0.2, 0.6):
        parts += [
            (s, p.turned(pitch=-6).at(x, 0, 0.2))
            for s, p in ((WOOD, shaft), (STEEL, head))
        ]
    return parts


def pine(level: Scenery, spot: Vec) -> None:
    size, leaves = level.between(1, 1.6), level.pick(LEAVES)
    level.add(DARK_WOOD, lathe((0, 0.3), (2.5, 0.25), sides=4).at(*spot.parts()))
    for y, radius in ((1.6, 1.9), (3.0, 1.5), (4.3, 1.05)):
        tier = lathe((y, radius), (y + 2.4, 0), sides=6).turned(
            yaw=level.between(0, 60)
        )
        level.add(leaves, tier.scaled(size, size, size).at(*spot.parts()))


def tuft(level: Scenery, spot: Vec) -> None:
    for yaw in (0, 120, 240):
        blade = lathe((0, 0.05), (level.between(0.18, 0.36), 0), sides=3).at(z=0.03)
        leaning = blade.turned(pitch=20, yaw=yaw + level.between(0, 90))
        level.ground.add(GRASS, leaning.at(*spot.parts()))
