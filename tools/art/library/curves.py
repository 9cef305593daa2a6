"""Keys that each set some controls, and the motion through them. Time is in frames."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from ..timeline import hermite
from .pose import Hand, Numbers, Pose, mix, plus

Control = Numbers | Hand
FEET = ("left_foot", "right_foot")
STAY: Numbers = ()
"""Keys a control where its last key left it."""


@dataclass(frozen=True)
class Key:
    frame: float
    controls: dict[str, Control]


def at(frame: float, *poses: Pose, **controls: Control) -> Key:
    """Keys the controls that are named, over all those of a pose if one is given."""
    whole = {name: value for pose in poses for name, value in vars(pose).items()}
    return Key(frame, whole | controls)


def step(foot: str, lift: float, land: float, place: Numbers) -> tuple[Key, Key]:
    return Key(lift, {foot: STAY}), Key(land, {foot: place})


class Curve:
    """Flows through its keys, and comes to rest where it turns back or stays."""

    def __init__(self, keys: dict[float, Numbers]) -> None:
        self._frames, self._values = [*keys], [*keys.values()]
        still = (0.0,) * len(self._values[0])
        self._slopes = [still, *map(self._slope, range(1, len(keys) - 1)), still]

    def __call__(self, frame: float) -> Numbers:
        i = bisect_right(self._frames, frame) - 1
        if i < 0 or i == len(self._frames) - 1:
            return self._values[max(i, 0)]
        span = self._frames[i + 1] - self._frames[i]
        t = (frame - self._frames[i]) / span
        parts = zip(*self._values[i : i + 2], *self._slopes[i : i + 2], strict=True)
        return tuple(hermite(a, b, c * span, d * span, t) for a, b, c, d in parts)

    def _slope(self, index: int) -> Numbers:
        before, after = self._velocity(index - 1), self._velocity(index)
        speeds = math.hypot(*before), math.hypot(*after)
        return mix(before, after, speeds[0] / (sum(speeds) or 1))

    def _velocity(self, index: int) -> Numbers:
        span = self._frames[index + 1] - self._frames[index]
        pairs = zip(*self._values[index : index + 2], strict=True)
        return tuple((b - a) / span for a, b in pairs)


class HandCurve:
    def __init__(self, keys: dict[float, Hand]) -> None:
        last = next(iter(keys.values())).rotation
        hands = {}
        for frame, hand in keys.items():
            last = hand.rotation.near(last)
            hands[frame] = replace(hand, aim=last.parts())
        self._parts = [
            Curve({frame: getattr(hand, part) for frame, hand in hands.items()})
            for part in ("place", "aim", "manner", "joints")
        ]

    def __call__(self, frame: float) -> Hand:
        return Hand(*(curve(frame) for curve in self._parts))


class Motion:
    """A foot that is keyed on the floor in two places steps from one to the other."""

    def __init__(self, keys: Iterable[Key]) -> None:
        tracks: dict[str, dict[float, Any]] = {}
        for key in sorted(keys, key=lambda key: key.frame):
            for name, value in key.controls.items():
                track = tracks.setdefault(name, {})
                track[key.frame] = value or [*track.values()][-1]
        for foot in FEET:
            tracks[foot] = _with_arcs(tracks[foot])
        self._curves = {
            name: HandCurve(track) if name in ("left", "right") else Curve(track)
            for name, track in tracks.items()
        }

    def __call__(self, frame: float) -> Pose:
        controls: dict[str, Any] = {n: c(frame) for n, c in self._curves.items()}
        for foot in FEET:
            x, y, z = controls[foot]
            controls[foot] = x, max(y, 0), z
        return Pose(**controls)


def _with_arcs(track: dict[float, Numbers]) -> dict[float, Numbers]:
    arcs = {}
    for (lift, start), (land, end) in pairwise(track.items()):
        if start[1] == end[1] == 0 and (length := math.dist(start, end)) > 1e-6:
            height = min(0.02 + length * 0.055, 0.07)
            # The foot is off the floor before it moves along it.
            for t, along, up in ((0.2, 0.1, 0.7), (0.5, 0.5, 1), (0.8, 0.9, 0.7)):
                place = plus(mix(start, end, along), 0, height * up, 0)
                arcs[lift + (land - lift) * t] = place
    return dict(sorted((track | arcs).items()))
