"""The training dummy. Its figure is a mesh of its own, to rock on the stand."""

from ..mesh import Mesh
from ..palette import DARK_WOOD, INK, IRON, LEATHER, LINEN, RED, SACK, STRAW, WOOD
from ..shapes import box, lathe


def stand() -> Mesh:
    mesh = Mesh("Stand")
    mesh.add(DARK_WOOD, lathe((0, 0.36), (0.07, 0.36), (0.1, 0.3)))
    mesh.add(IRON, lathe((0.1, 0.14), (0.2, 0.1)))
    return mesh


def figure() -> Mesh:
    mesh = Mesh("Figure")
    mesh.add(WOOD, lathe((0.1, 0.055), (1.5, 0.055), sides=6))
    mesh.add(STRAW, lathe((0.6, 0.27), (0.82, 0.17), sides=10))
    mesh.add(
        SACK,
        lathe((0.8, 0.18), (0.95, 0.26), (1.32, 0.29), (1.45, 0.13)).scaled(z=0.85),
    )
    mesh.add(LEATHER, lathe((0.78, 0.205), (0.83, 0.205)))
    for layer, (swatch, radius) in enumerate(
        ((RED, 0.17), (LINEN, 0.115), (RED, 0.06))
    ):
        disc = lathe((0, radius), (0.06 + 0.006 * layer, radius), sides=12)
        mesh.add(swatch, disc.turned(pitch=92).at(0, 1.15, 0.175))
    for swatch, arm in (
        (SACK, lathe((0.2, 0.1), (0.42, 0.075), sides=6)),
        (LEATHER, lathe((0.4, 0.085), (0.44, 0.085), sides=6)),
        (STRAW, lathe((0.44, 0.06), (0.53, 0.105), sides=7)),
        (WOOD, lathe((0.5, 0.035), (0.6, 0.035), sides=6)),
    ):
        mesh.add(swatch, arm.turned(roll=-90).at(y=1.3).paired())
    mesh.add(SACK, lathe((1.45, 0.08), (1.52, 0.155), (1.68, 0.155), (1.72, 0.1)))
    mesh.add(IRON, lathe((1.67, 0.22), (1.7, 0.165), (1.77, 0.13), (1.81, 0.04)))
    stitch = box(0.06, 0.014, 0.012)
    eye = stitch.turned(roll=45) + stitch.turned(roll=-45)
    mesh.add(INK, eye.turned(yaw=15).at(0.055, 1.605, 0.143).paired())
    return mesh
