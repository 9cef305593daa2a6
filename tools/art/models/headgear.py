"""Worn over the knight's helmet, on his `head` bone. Each gives him another outline."""

from itertools import pairwise

from ..geometry import Transform, Vec, Y, arc
from ..mesh import Mesh
from ..palette import BONE, EMBER, FUR, GOLD, IRON, LEATHER, STEEL, STRAW
from ..shapes import Shape, ball, box, lathe


def _horn(radius: float, *path: Vec) -> Shape:
    """Tapers to a point along `path`."""
    shape, parts = Shape(()), len(path) - 1
    for index, (start, end) in enumerate(pairwise(path)):
        line = end - start
        wide, narrow = (radius * (1 - (i / parts) ** 1.5) for i in (index, index + 1))
        part = lathe((-wide * 0.3, wide), (line.length(), narrow), sides=5)
        shape += part.placed(Transform(start, arc(Y, line.unit())))
    return shape


def horns() -> Mesh:
    mesh = Mesh("Horns")
    path = Vec(0.13, 0.23, 0), Vec(0.28, 0.26, 0), Vec(0.36, 0.38, 0.04)
    mesh.add(BONE, _horn(0.06, *path, Vec(0.33, 0.56, 0.1)).paired())
    mesh.add(FUR, lathe((0.17, 0.185), (0.21, 0.2), (0.25, 0.17)).scaled(z=1.1))
    return mesh


def kettle_hat() -> Mesh:
    mesh = Mesh("KettleHat")
    mesh.add(STRAW, lathe((0.17, 0.38), (0.19, 0.38), (0.3, 0.17), (0.46, 0), sides=10))
    mesh.add(LEATHER, lathe((0.275, 0.225), (0.325, 0.15), sides=10))
    return mesh


def spiked_helm() -> Mesh:
    mesh = Mesh("SpikedHelm")
    mesh.add(IRON, lathe((0.18, 0.22), (0.33, 0.21), (0.38, 0.13)).scaled(z=1.08))
    mesh.add(IRON, lathe((-0.06, 0.25), (0.02, 0.22), (0.13, 0.215)).scaled(z=1.08))
    for pitch in (-50, -15, 20, 55):
        spike = lathe((0.17, 0.06), (0.42, 0), sides=4)
        mesh.add(STEEL, spike.turned(pitch=pitch).at(y=0.18))
    return mesh


def crown() -> Mesh:
    mesh = Mesh("Crown")
    mesh.add(GOLD, lathe((0.2, 0.185), (0.3, 0.2)).scaled(z=1.08))
    for yaw in range(0, 360, 45):
        point = lathe((0, 0.06), (0.16 if yaw % 90 else 0.28, 0), sides=4)
        mesh.add(GOLD, point.turned(pitch=12).at(0, 0.28, 0.16).turned(yaw=yaw))
    mesh.add(EMBER, ball(0.034).at(0, 0.255, 0.205))
    eye = box(0.07, 0.028, 0.02).at(z=0.148).turned(yaw=24).scaled(z=1.1)
    mesh.add(EMBER, eye.at(y=0.16).paired())
    return mesh
