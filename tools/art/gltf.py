"""Writes binary glTF."""

import json
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from .clip import FPS, Clip
from .geometry import Quat, Transform, Vec, X, Y, Z
from .mesh import Mesh, Surface, Weights
from .palette import Swatch
from .skeleton import BONES, Bone

Json = dict[str, Any]
COMPONENTS = {"B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


@dataclass(frozen=True)
class Take:
    """A clip as it is stored: each bone's local keys at `frames`."""

    name: str
    loops: bool
    frames: Sequence[int]
    shifts: dict[str, list[Vec]]
    turns: dict[str, list[Quat]]
    """A single key holds for the whole clip."""


def static(*meshes: Mesh) -> bytes:
    file = _File()
    return file.finish([file.mesh_node(mesh) for mesh in meshes])


def skinned(mesh: Mesh, clips: Iterable[Clip]) -> bytes:
    return rigged(mesh, BONES, map(_take, clips))


def rigged(mesh: Mesh, bones: dict[str, Bone], takes: Iterable[Take]) -> bytes:
    """`bones` lists parents before their children."""
    file = _File(bones)
    rest: dict[str | None, Transform] = {}
    for name, bone in bones.items():
        node = {
            "name": name,
            "translation": _tidy(bone.rest.origin.parts()),
            "rotation": _tidy(bone.rest.rotation.parts()),
        }
        children = [file.joints[n] for n, b in bones.items() if b.parent == name]
        file.add("nodes", node | ({"children": children} if children else {}))
        rest[name] = rest[bone.parent] * bone.rest if bone.parent else bone.rest
    binds = file.accessor("f", [_matrix(rest[name].inverse()) for name in bones])
    skin = file.add(
        "skins", {"joints": [*file.joints.values()], "inverseBindMatrices": binds}
    )
    body = file.mesh_node(mesh, skin=skin)
    for take in takes:
        file.animation(take)
    return file.finish([0, body])


def _take(clip: Clip) -> Take:
    keys = clip.bake()
    turns = {
        name: [bones[name].rotation for bones in keys.values()]
        for name in BONES
        if name != "root" and not name.startswith("weapon")
    }
    shifts = {"hips": [bones["hips"].origin for bones in keys.values()]}
    return Take(clip.name, clip.loops, [*keys], shifts, turns)


class _File:
    def __init__(self, joints: Iterable[str] = ()) -> None:
        self.joints = {name: index for index, name in enumerate(joints)}
        self._known: dict[tuple[str, str], int] = {}
        self._held: dict[Quat, int] = {}
        self._lists: dict[str, list[Json]] = {}
        self._data = bytearray()

    def add(self, kind: str, item: Json) -> int:
        items = self._lists.setdefault(kind, [])
        index = self._known.setdefault((kind, repr(item)), len(items))
        if index == len(items):
            items.append(item)
        return index

    def accessor(
        self, code: str, rows: Sequence[Sequence[float]], **extra: object
    ) -> int:
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        view = {"buffer": 0, "byteOffset": self._store(data), "byteLength": len(data)}
        accessor = {
            "bufferView": self.add("bufferViews", view),
            "componentType": COMPONENTS[code],
            "type": TYPES[len(rows[0])],
            "count": len(rows),
        }
        return self.add("accessors", accessor | extra)

    def mesh_node(self, mesh: Mesh, **extra: object) -> int:
        primitives = [self._primitive(*item) for item in mesh.surfaces.items()]
        index = self.add("meshes", {"name": mesh.name, "primitives": primitives})
        return self.add("nodes", {"name": mesh.name, "mesh": index, **extra})

    def animation(self, take: Take) -> None:
        times = self._bounded([[frame / FPS] for frame in take.frames])
        tracks = []
        for name, shifts in take.shifts.items():
            output = self.accessor("f", [_tidy(shift.parts()) for shift in shifts])
            tracks.append((name, "translation", times, output))
        for name, turns in take.turns.items():
            when = times if len(turns) > 1 else self._start
            tracks.append((name, "rotation", when, self._turns(turns)))
        animation = {
            # Godot's importer drops this suffix and makes the clip loop.
            "name": take.name + ("-loop" if take.loops else ""),
            "samplers": [{"input": when, "output": keys} for *_, when, keys in tracks],
            "channels": [
                {"sampler": index, "target": {"node": self.joints[name], "path": path}}
                for index, (name, path, *_) in enumerate(tracks)
            ],
        }
        self.add("animations", animation)

    def finish(self, roots: list[int]) -> bytes:
        document = {
            "asset": {"version": "2.0", "generator": "Melee Kit tools/art"},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "buffers": [{"byteLength": len(self._data)}],
            **self._lists,
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self._data), b"BIN") + self._data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    @cached_property
    def _start(self) -> int:
        return self._bounded([[0.0]])

    def _turns(self, turns: list[Quat]) -> int:
        if len(turns) == 1 and turns[0] in self._held:
            return self._held[turns[0]]
        smooth = accumulate(turns, lambda last, turn: turn.near(last))
        rows = [[round(n * 32767) for n in turn.parts()] for turn in smooth]
        index = self.accessor("h", rows, normalized=True)
        if len(turns) == 1:
            self._held[turns[0]] = index
        return index

    def _store(self, data: bytes) -> int:
        offset = len(self._data)
        self._data += data + bytes(-len(data) % 4)
        return offset

    def _bounded(self, rows: Sequence[Sequence[float]]) -> int:
        columns = list(zip(*rows, strict=True))
        return self.accessor(
            "f", rows, min=[*map(min, columns)], max=[*map(max, columns)]
        )

    def _primitive(self, swatch: Swatch, surface: Surface) -> Json:
        attributes = {
            "POSITION": self._bounded([_tidy(p.parts()) for p in surface.positions]),
            "NORMAL": self.accessor("f", [_tidy(n.parts()) for n in surface.normals]),
        }
        if surface.weights:
            influences = (_influences(self.joints, w) for w in surface.weights)
            joints, shares = zip(*influences, strict=True)
            attributes["JOINTS_0"] = self.accessor("B", joints)
            attributes["WEIGHTS_0"] = self.accessor("B", shares, normalized=True)
        finish = {
            "baseColorFactor": _tidy([*swatch.linear(), 1]),
            "metallicFactor": swatch.metallic,
            "roughnessFactor": swatch.roughness,
        }
        material: Json = {"name": swatch.name, "pbrMetallicRoughness": finish}
        if swatch.glows:
            material["emissiveFactor"] = _tidy(swatch.linear())
        code = "H" if len(surface.positions) < 0xFFFF else "I"
        return {
            "attributes": attributes,
            "indices": self.accessor(code, [[index] for index in surface.indices]),
            "material": self.add("materials", material),
        }


def _tidy(numbers: Iterable[float]) -> list[float]:
    """Rounds away the last digits and minus zero, where maths libraries differ."""
    return [round(number, 6) + 0.0 for number in numbers]


def _matrix(transform: Transform) -> list[float]:
    axes = [n for axis in (X, Y, Z) for n in (*(transform.rotation @ axis).parts(), 0)]
    return _tidy([*axes, *transform.origin.parts(), 1])


def _influences(
    joints: dict[str, int], weights: Weights
) -> tuple[list[int], list[int]]:
    used = {joints[name]: round(w * 255) for name, w in weights.items() if w > 0.01}
    shares, padding = [*used.values()], [0] * (4 - len(used))
    shares[0] += 255 - sum(shares)
    return [*used, *padding], shares + padding
