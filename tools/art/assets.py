"""Which file is made from what."""

from collections.abc import Callable
from pathlib import Path

from . import gltf
from .clips import CLIPS
from .models import dummy, knight, weapons, yard

ROOT = Path(__file__).resolve().parents[2]
ADDON = ROOT / "addons" / "melee_kit"
DEMO = ROOT / "godot_project" / "assets"
ASSETS: dict[Path, Callable[[], bytes]] = {
    ADDON / "models/knight.glb": lambda: gltf.skinned(knight.knight(), CLIPS),
    ADDON / "models/sword.glb": lambda: gltf.static(weapons.sword()),
    DEMO / "characters/dummy.glb": lambda: gltf.static(dummy.stand(), dummy.figure()),
    DEMO / "weapons/hammer.glb": lambda: gltf.static(weapons.hammer()),
    DEMO / "scenery/yard.glb": lambda: gltf.static(*yard.yard()),
}
