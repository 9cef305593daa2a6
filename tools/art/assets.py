"""Which file is made from what."""

from collections.abc import Callable
from pathlib import Path

from . import gltf
from .clips import CLIPS
from .models import dummy, knight, weapons, yard

FOLDER = Path(__file__).resolve().parents[2] / "godot_project" / "assets"
ASSETS: dict[str, Callable[[], bytes]] = {
    "characters/knight.glb": lambda: gltf.skinned(knight.knight(), CLIPS),
    "characters/dummy.glb": lambda: gltf.static(dummy.stand(), dummy.figure()),
    "weapons/sword.glb": lambda: gltf.static(weapons.sword()),
    "weapons/hammer.glb": lambda: gltf.static(weapons.hammer()),
    "scenery/yard.glb": lambda: gltf.static(*yard.yard()),
}
