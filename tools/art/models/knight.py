"""The knight. Each part is modelled around its own bone."""

from ..geometry import Vec, clamp
from ..mesh import Mesh, Weights
from ..palette import GOLD, INK, IRON, LEATHER, LINEN, STEEL, TEAM, Swatch
from ..shapes import Shape, ball, box, lathe, loft, plate, rectangle
from ..skeleton import REST, SIDES

Parts = dict[str, list[tuple[Swatch, Shape]]]


def knight() -> Mesh:
    mesh = Mesh("Body")
    # Cloth comes first, so that scenes find the team colour on surface 0.
    _skirt(mesh)
    _cape(mesh)
    for bone, parts in (_head() | _torso()).items():
        for swatch, shape in parts:
            _attach(mesh, bone, swatch, shape)
    for bone, parts in (_arm() | _leg()).items():
        for side, out in SIDES.items():
            for swatch, shape in parts:
                _attach(mesh, f"{bone}.{side}", swatch, shape.scaled(x=out))
    return mesh


def _attach(mesh: Mesh, bone: str, swatch: Swatch, shape: Shape) -> None:
    mesh.add(swatch, shape.placed(REST[bone]), lambda _: {bone: 1})


def _head() -> Parts:
    def helm(*profile: tuple[float, float]) -> Shape:
        return lathe(*profile, keel=True).scaled(z=1.1)

    def on_visor(shape: Shape) -> Shape:
        return shape.at(z=0.151).turned(yaw=22.5).scaled(z=1.1).paired()

    breaths = box(0.012, 0.05, 0.008).at(-0.005, 0.07) + box(0.012, 0.05, 0.008).at(
        0.025, 0.075
    )
    feather = lathe(
        (-0.03, 0.015), (0.07, 0.05), (0.17, 0.06), (0.33, 0), sides=5
    ).scaled(x=0.8)
    return {
        "head": [
            (STEEL, helm((-0.02, 0.135), (0.03, 0.163), (0.14, 0.163))),
            (INK, helm((0.14, 0.15), (0.18, 0.15))),
            (
                STEEL,
                helm((0.13, 0.15), (0.19, 0.15)).scaled(x=1.08, z=0.85).at(z=-0.038),
            ),
            (GOLD, helm((0.177, 0.172), (0.207, 0.168))),
            (STEEL, helm((0.207, 0.16), (0.275, 0.125), (0.32, 0.05))),
            (GOLD, box(0.028, 0.17, 0.025).at(0, 0.105, 0.174)),
            (INK, on_visor(breaths)),
            (GOLD, lathe((0.29, 0.04), (0.335, 0.028), sides=6).at(z=-0.05)),
        ],
        "plume": [
            (TEAM, feather.scaled(y=0.8).turned(pitch=-52)),
            (TEAM, feather.turned(pitch=-84).at(y=0.02)),
            (TEAM, feather.scaled(y=0.9).turned(pitch=-118).at(0, 0.02, -0.03)),
        ],
    }


def _torso() -> Parts:
    breast = lathe((-0.07, 0.175), (0.06, 0.235), (0.18, 0.245), (0.27, 0.14))
    diamond = plate(((0, -0.085), (0.058, 0), (0, 0.06), (-0.058, 0)), 0.02)
    return {
        "chest": [
            (TEAM, breast.scaled(z=0.76)),
            (LINEN, diamond.turned(pitch=3).at(0, 0.115, 0.168)),
            (STEEL, lathe((0.205, 0.215), (0.275, 0.15), (0.3, 0.115)).scaled(z=0.82)),
            (IRON, lathe((0.28, 0.085), (0.36, 0.085), sides=6)),
        ],
        "spine": [(TEAM, lathe((-0.07, 0.165), (0.15, 0.17)).scaled(z=0.76))],
        "hips": [
            (IRON, lathe((-0.14, 0.12), (-0.04, 0.17), (0.04, 0.16)).scaled(z=0.75)),
            (LEATHER, lathe((0.015, 0.2), (0.085, 0.192)).scaled(z=0.8)),
            (GOLD, box(0.085, 0.085, 0.025, 0.008).at(0, 0.05, 0.15)),
            (LEATHER, box(0.06, 0.11, 0.1, 0.015).at(0.205, 0, -0.03)),
        ],
    }


def _arm() -> Parts:
    def pauldron(*profile: tuple[float, float]) -> Shape:
        return lathe(*profile).turned(roll=-22).at(x=0.015)

    return {
        "upper_arm": [
            (IRON, lathe((-0.28, 0.055), (0, 0.072), sides=6)),
            (STEEL, pauldron((-0.04, 0.128), (0.045, 0.112), (0.1, 0.05))),
            (GOLD, pauldron((-0.062, 0.135), (-0.04, 0.134))),
            (STEEL, lathe((-0.15, 0.092), (-0.05, 0.085))),
        ],
        "forearm": [
            (IRON, ball(0.064)),
            (STEEL, lathe((-0.245, 0.052), (-0.06, 0.083), (-0.04, 0.065), sides=6)),
            (LEATHER, ball(0.046).at(y=-0.265)),
        ],
        "hand": [
            (LEATHER, box(0.095, 0.11, 0.11, 0.02).turned(pitch=25).at(y=-0.055)),
            (STEEL, box(0.03, 0.095, 0.1, 0.01).turned(pitch=25).at(0.045, -0.05)),
            (LEATHER, box(0.04, 0.06, 0.04, 0.01).at(-0.035, -0.06, 0.055)),
        ],
    }


def _leg() -> Parts:
    def shoe(*rings: tuple[float, float, float, float]) -> Shape:
        return loft([rectangle(*ring) for ring in rings])

    return {
        "thigh": [(IRON, lathe((-0.39, 0.068), (-0.12, 0.095), (0.02, 0.08), sides=6))],
        "shin": [
            (STEEL, ball(0.078).at(z=0.02)),
            (
                GOLD,
                lathe((0, 0.04), (0.03, 0), sides=4, keel=True)
                .turned(pitch=90)
                .at(z=0.088),
            ),
            (
                STEEL,
                lathe(
                    (-0.35, 0.064), (-0.15, 0.092), (-0.06, 0.074), sides=6, keel=True
                ),
            ),
        ],
        "foot": [
            (
                LEATHER,
                shoe(
                    (0.14, -0.1, -0.08, 0.12),
                    (0.14, -0.025, -0.08, 0.12),
                    (0.1, 0.05, -0.06, 0.05),
                ),
            ),
        ],
        "toe": [
            (
                STEEL,
                shoe(
                    (0.145, 0, -0.02, 0.1),
                    (0.145, 0.04, -0.02, 0.095),
                    (0.11, 0.085, -0.02, 0.025),
                ),
            ),
        ],
    }


def _skirt(mesh: Mesh) -> None:
    def skin(point: Vec) -> Weights:
        legs = clamp((0.92 - point.y) / 0.2) * 0.95
        left = clamp(0.5 + point.x / 0.16)
        return {"hips": 1 - legs, "thigh.L": legs * left, "thigh.R": legs * (1 - left)}

    mesh.add(
        TEAM, lathe((0.72, 0.262), (0.84, 0.228), (0.94, 0.18)).scaled(z=0.84), skin
    )
    mesh.add(LINEN, lathe((0.69, 0.268), (0.72, 0.262)).scaled(z=0.84).uncapped(), skin)


def _cape(mesh: Mesh) -> None:
    def skin(point: Vec) -> Weights:
        tip = clamp((1.2 - point.y) / 0.25)
        return {"cape": 1 - tip, "cape_tip": tip}

    def row(y: float, half: float, z: float) -> tuple[Vec, ...]:
        folds = ((-1, 0.045), (-0.6, -0.012), (-0.3, 0.01), (0, -0.02))
        line = [*folds, *((-x, depth) for x, depth in folds[-2::-1])]
        inside = [Vec(x * half, y, z + depth + 0.012) for x, depth in line]
        return *inside, *(point - Vec(0, 0, 0.012) for point in inside[::-1])

    hem = row(0.76, 0.255, -0.282)
    cloth = [
        hem,
        row(1.06, 0.225, -0.24),
        row(1.34, 0.18, -0.205),
        row(1.44, 0.12, -0.15),
    ]
    for swatch, rings in ((TEAM, cloth), (LINEN, [row(0.72, 0.26, -0.288), hem])):
        # The folded end caps are not convex, and are too thin to be missed.
        mesh.add(swatch, loft(rings).uncapped(), skin)
