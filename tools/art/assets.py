"""Which file is made from what."""

from collections.abc import Callable
from pathlib import Path

from . import gltf
from .clips import CLIPS
from .library import props
from .library.files import FILES
from .models import arena, dummy, field, headgear, knight, weapons, yard
from .sounds import combat, jingles

ROOT = Path(__file__).resolve().parents[2]
ADDON = ROOT / "addons" / "melee_kit"
DEMO = ROOT / "godot_project" / "assets"
ASSETS: dict[Path, Callable[[], bytes]] = {
    ADDON / "models/knight.glb": lambda: gltf.skinned(knight.knight(), CLIPS),
    ADDON / "models/sword.glb": lambda: gltf.static(weapons.sword()),
    ADDON / "models/arrow.glb": lambda: gltf.static(props.arrow()),
    ADDON / "models/throwing_axe.glb": lambda: gltf.static(props.throwing_axe()),
    ADDON / "models/flask.glb": lambda: gltf.static(props.flask()),
    DEMO / "characters/dummy.glb": lambda: gltf.static(dummy.stand(), dummy.figure()),
    DEMO / "weapons/hammer.glb": lambda: gltf.static(weapons.hammer()),
    DEMO / "scenery/yard.glb": lambda: gltf.static(*yard.yard()),
    DEMO / "scenery/arena.glb": lambda: gltf.static(*arena.arena()),
    DEMO / "scenery/field.glb": lambda: gltf.static(*field.field()),
    DEMO / "weapons/axe.glb": lambda: gltf.static(weapons.axe()),
    DEMO / "weapons/spear.glb": lambda: gltf.static(weapons.spear()),
    DEMO / "headgear/horns.glb": lambda: gltf.static(headgear.horns()),
    DEMO / "headgear/kettle_hat.glb": lambda: gltf.static(headgear.kettle_hat()),
    DEMO / "headgear/spiked_helm.glb": lambda: gltf.static(headgear.spiked_helm()),
    DEMO / "headgear/crown.glb": lambda: gltf.static(headgear.crown()),
    **{ADDON / "library" / name: make for name, make in FILES.items()},
    **{ADDON / f"sounds/{name}.wav": make for name, make in combat.SOUNDS.items()},
    **{DEMO / f"sounds/{name}.wav": make for name, make in jingles.SOUNDS.items()},
}
