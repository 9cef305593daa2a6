"""Weapons. The hand is at the origin, the reach along +Y and the edge toward +Z."""

from ..mesh import Mesh
from ..palette import DARK_WOOD, GOLD, IRON, LEATHER, RED, STEEL, WOOD
from ..shapes import ball, box, lathe, plate


def sword() -> Mesh:
    mesh = Mesh("Sword")
    blade = lathe((0.1, 0.046), (0.2, 0.052), (0.85, 0.047), (1, 0), sides=4, keel=True)
    mesh.add(STEEL, blade.scaled(x=0.3))
    quillon = plate(((0, 0.062), (0.125, 0.078), (0.15, 0.13), (0, 0.1)), 0.036)
    mesh.add(GOLD, quillon.paired().turned(yaw=90))
    mesh.add(RED, ball(0.025).at(y=0.09))
    mesh.add(LEATHER, lathe((-0.17, 0.019), (0.07, 0.022), sides=6))
    mesh.add(GOLD, ball(0.034).at(y=-0.195))
    return mesh


def hammer() -> Mesh:
    mesh = Mesh("Hammer")
    mesh.add(WOOD, lathe((-0.2, 0.023), (0.8, 0.027), sides=6))
    mesh.add(LEATHER, lathe((-0.17, 0.028), (0.1, 0.028), sides=6))
    mesh.add(IRON, ball(0.04).at(y=-0.21))
    mesh.add(IRON, box(0.15, 0.17, 0.2, 0.02).at(y=0.85))
    mesh.add(GOLD, lathe((0.68, 0.032), (0.77, 0.048), sides=6))
    mesh.add(GOLD, lathe((0.93, 0.045), (1, 0), sides=4))
    face = lathe((0.09, 0.085), (0.13, 0.12), (0.19, 0.12), (0.21, 0.095))
    for pitch in (90, -90):
        mesh.add(STEEL, face.turned(pitch=pitch).at(y=0.85))
    return mesh


def axe() -> Mesh:
    mesh = Mesh("Axe")
    mesh.add(DARK_WOOD, lathe((-0.2, 0.024), (0.95, 0.028), sides=6))
    mesh.add(LEATHER, lathe((-0.17, 0.03), (0.1, 0.03), sides=6))
    mesh.add(IRON, box(0.075, 0.16, 0.09, 0.015).at(y=0.82))
    cheek = ((0, 0.76), (0.19, 0.63), (0.23, 0.8), (0.19, 0.97), (0, 0.88))
    edge = (
        (0.23, 0.8),
        (0.19, 0.63),
        (0.22, 0.56),
        (0.3, 0.8),
        (0.24, 1),
        (0.19, 0.97),
    )
    for swatch, outline, thickness in ((IRON, cheek, 0.04), (STEEL, edge, 0.022)):
        mesh.add(swatch, plate(outline, thickness).turned(yaw=-90))
    mesh.add(
        STEEL, lathe((0.04, 0.045), (0.17, 0), sides=4).turned(pitch=-90).at(y=0.82)
    )
    return mesh


def spear() -> Mesh:
    mesh = Mesh("Spear")
    mesh.add(WOOD, lathe((-0.35, 0.021), (1.2, 0.021), sides=6))
    mesh.add(LEATHER, lathe((-0.17, 0.026), (0.1, 0.026), sides=6))
    mesh.add(RED, lathe((1.02, 0.06), (1.15, 0.026), sides=6))
    mesh.add(GOLD, box(0.035, 0.035, 0.2, 0.008).at(y=1.17))
    head = lathe((1.18, 0.025), (1.28, 0.075), (1.55, 0), sides=4, keel=True)
    mesh.add(STEEL, head.scaled(x=0.3))
    return mesh
