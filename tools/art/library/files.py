"""The library's files, by their paths in its folder."""

from collections.abc import Callable
from functools import partial

from .. import gltf
from . import scenes
from .mannequin import mannequin
from .props import BOW, MODELLED, Prop
from .rig import BONES
from .styles import CLIPS, MOVESETS, sword_extras


def _mannequin() -> bytes:
    return gltf.rigged(mannequin(), BONES, (clip.take() for clip in CLIPS))


def _figure() -> bytes:
    return gltf.rigged(mannequin(), BONES, ())


def _model(prop: Prop) -> bytes:
    assert prop.model
    return gltf.static(prop.model())


FILES: dict[str, Callable[[], bytes]] = {
    "mannequin.glb": _mannequin,
    "figure.glb": _figure,
    "weapons/sheath.tscn": lambda: scenes.sheath(sword_extras.sheath()).encode(),
    "weapons/bow_left.tscn": scenes.left_handed(BOW).encode,
    **{f"weapons/{prop.name}.glb": partial(_model, prop) for prop in MODELLED},
    **{path: text.encode for it in MOVESETS for path, text in scenes.files(it).items()},
}
