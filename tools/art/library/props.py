"""What the hands hold. The palm is at the origin, the reach +Y and the edge +Z."""

from collections.abc import Callable
from dataclasses import dataclass

from ..geometry import Transform, Vec, X, Y, Z, about
from ..mesh import Mesh
from ..palette import DARK_WOOD, EMBER, GOLD, IRON, LEATHER, LINEN, RED, STEEL, WOOD
from ..shapes import ball, box, lathe, plate
from .rig import GRIPS

SHIELD_RADIUS = 0.3
ON_FOREARM = GRIPS["Left"].inverse() * Transform(Vec(-0.04, 0.055, 0))
"""The shield's middle, with its face toward +Y: strapped to the back of the left arm."""


@dataclass(frozen=True)
class Prop:
    name: str
    model: Callable[[], Mesh] | None
    base: Vec
    tip: Vec
    radius: float
    """With `base` and `tip`, the capsule that hurts."""
    outline: tuple[Vec, ...] = ()
    """Its outermost points, which must stay above the floor."""


def _bladed(name: str, butt: float, tip: float, width: float, guard: float) -> Mesh:
    mesh = Mesh(name)
    profile = (0.07, width), (tip - width * 5, width * 0.72), (tip, 0)
    mesh.add(STEEL, lathe(*profile, sides=4, keel=True).scaled(x=0.25))
    mesh.add(GOLD, box(0.026, 0.022, guard, 0.006).at(y=0.072))
    mesh.add(LEATHER, lathe((butt + 0.03, 0.015), (0.065, 0.017), sides=6))
    mesh.add(GOLD, ball(0.024).at(y=butt + 0.024))
    return mesh


def _spear() -> Mesh:
    mesh = Mesh("Spear")
    mesh.add(WOOD, lathe((-0.3, 0.016), (1.45, 0.016), sides=6))
    mesh.add(IRON, lathe((-0.35, 0.008), (-0.27, 0.02), sides=6))
    mesh.add(RED, lathe((1.33, 0.034), (1.43, 0.02), sides=6))
    head = lathe((1.42, 0.018), (1.52, 0.05), (1.75, 0), sides=4, keel=True)
    mesh.add(STEEL, head.scaled(x=0.3))
    return mesh


def _shield() -> Mesh:
    mesh, r = Mesh("Shield"), SHIELD_RADIUS
    for swatch, profile in (
        (DARK_WOOD, ((-0.006, r - 0.01), (0, r - 0.01))),
        (IRON, ((-0.004, r), (0.016, r), (0.018, r - 0.025))),
        (RED, ((0.017, r - 0.025), (0.036, r * 0.6), (0.044, 0.06))),
        (STEEL, ((0.04, 0.075), (0.07, 0.055), (0.085, 0.015))),
    ):
        mesh.add(swatch, lathe(*profile, sides=16).placed(ON_FOREARM))
    return mesh


def _bow() -> Mesh:
    """It shoots toward +Z."""
    mesh = Mesh("Bow")
    profile = ((y / 10, 0.022 - abs(y) * 0.002) for y in range(-6, 7))
    stave = lathe(*profile, sides=6).warped(lambda p: p - Z * (p.y**2 * 0.5))
    mesh.add(WOOD, stave)
    mesh.add(LEATHER, lathe((-0.06, 0.026), (0.06, 0.026), sides=6))
    mesh.add(LINEN, lathe((-0.6, 0.004), (0.6, 0.004), sides=4).at(z=-0.18))
    return mesh


def arrow() -> Mesh:
    """It flies along -Z, with its head at the origin."""
    mesh = Mesh("Arrow")
    vane = plate(((0, -0.8), (0.05, -0.82), (0.045, -0.7), (0, -0.62)), 0.006).paired()
    for swatch, shape in (
        (LINEN, lathe((-0.8, 0.011), (0, 0.011), sides=5)),
        (STEEL, lathe((-0.02, 0.011), (0, 0.03), (0.11, 0), sides=4)),
        (RED, vane + vane.turned(yaw=90)),
    ):
        mesh.add(swatch, shape.turned(pitch=-90))
    return mesh


def throwing_axe() -> Mesh:
    """It tumbles about the origin, with its edge toward -Z."""
    mesh = Mesh("ThrowingAxe")
    bit = ((0, 0.07), (0.17, 0), (0.2, 0.1), (0.18, 0.21), (0, 0.15))
    mesh.add(WOOD, lathe((-0.32, 0.02), (0.18, 0.017), sides=6))
    mesh.add(STEEL, plate(bit, 0.016).turned(yaw=90))
    mesh.add(IRON, box(0.046, 0.09, 0.07, 0.008).at(y=0.11))
    return mesh


def flask() -> Mesh:
    """Held by its middle, with its mouth toward +Y."""
    mesh = Mesh("Flask")
    mesh.add(EMBER, lathe((-0.1, 0.035), (-0.06, 0.06), (0, 0.05), (0.05, 0.02)))
    mesh.add(GOLD, lathe((0.05, 0.018), (0.11, 0.016), (0.125, 0.024)))
    return mesh


def _straight(
    name: str, model: Callable[[], Mesh], butt: float, base: float, tip: float
) -> Prop:
    return Prop(name, model, Y * base, Y * tip, 0.06, (Y * butt, Y * tip))


SWORD = _straight(
    "sword", lambda: _bladed("Sword", -0.11, 0.9, 0.032, 0.2), -0.11, 0.08, 0.9
)
GREATSWORD = _straight(
    "greatsword",
    lambda: _bladed("Greatsword", -0.27, 1.25, 0.042, 0.34),
    -0.27,
    0.08,
    1.25,
)
DAGGER = _straight(
    "dagger", lambda: _bladed("Dagger", -0.1, 0.38, 0.026, 0.09), -0.1, 0, 0.38
)
SPEAR = _straight("spear", _spear, -0.35, 0.7, 1.75)
SHIELD = Prop(
    "shield",
    _shield,
    ON_FOREARM @ (X * -0.1),
    ON_FOREARM @ (X * 0.1),
    0.2,
    tuple(ON_FOREARM @ (about(Y, 30 * i) @ X * SHIELD_RADIUS) for i in range(12)),
)
BOW = Prop(
    "bow", _bow, Y * -0.6, Y * 0.6, 0.03, (Vec(0, -0.6, -0.18), Vec(0, 0.6, -0.18))
)
FIST = Prop("fist", None, Vec(0, -0.05, -0.08), Vec(0, 0.01, 0.01), 0.09)
FOOT = Prop("foot", None, Y * -0.03, Y * 0.16, 0.11)
"""It sits on the foot's bone, with no offset."""
MODELLED = (SWORD, SHIELD, GREATSWORD, SPEAR, DAGGER, BOW)
