"""A named motion, and its baking into bone keys."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from .pose import Pose
from .skeleton import Bones, to_local
from .solver import solve
from .timeline import Key, Timeline

FPS = 60
CLOTH_LAG = 4
TOLERANCE = 0.002
"""How far a dropped frame may stray, in metres and in quaternion units."""


@dataclass(frozen=True)
class Clip:
    name: str
    frames: int
    pose_at: Callable[[float], Pose]
    loops: bool = False

    def bones_at(self, frame: float) -> Bones:
        return solve(self.pose_at(frame), self.pose_at(frame - CLOTH_LAG))

    def bake(self) -> dict[int, Bones]:
        """Local bones by frame, without the frames that interpolation restores."""
        frames = [to_local(self.bones_at(frame)) for frame in range(self.frames + 1)]
        kept = [0]
        for frame in range(1, self.frames):
            if not _is_linear(frames[kept[-1] : frame + 2]):
                kept.append(frame)
        return {frame: frames[frame] for frame in (*kept, self.frames)}


def keyed(name: str, *keys: Key) -> Clip:
    return Clip(name, keys[-1].frame, Timeline(*keys))


def cycle(name: str, frames: int, pose_at: Callable[[float], Pose]) -> Clip:
    """A loop, from a pose for each phase between 0 and 1."""
    return Clip(name, frames, lambda frame: pose_at(frame / frames % 1), loops=True)


def wave(phase: float) -> float:
    return math.sin(math.tau * phase)


def _is_linear(frames: list[Bones]) -> bool:
    for index, bones in enumerate(frames[1:-1], 1):
        t = index / (len(frames) - 1)
        for name, bone in bones.items():
            first, last = frames[0][name], frames[-1][name]
            turn = first.rotation.lerp(last.rotation, t).inverse() * bone.rotation
            shift = first.origin.lerp(last.origin, t) - bone.origin
            if max(turn.v.length(), shift.length()) > TOLERANCE:
                return False
    return True
