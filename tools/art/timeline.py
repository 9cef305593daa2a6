"""Keyed poses, and the motion between them. Time is in frames."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from .pose import Pose, Triple

Easing = Callable[[float], float]


def ease_in(t: float) -> float:
    return t * t


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 2


def ease_in_out(t: float) -> float:
    return t * t * (3 - 2 * t)


@dataclass(frozen=True)
class Key:
    frame: int
    pose: Pose
    easing: Easing | None = None
    """How to arrive here. Without one, motion flows through and never overshoots."""


class Timeline:
    """A foot keyed twice in one place stays planted; keyed in two, it takes a step."""

    def __init__(self, *keys: Key) -> None:
        frames = [key.frame for key in keys]
        if len(frames) < 2 or frames[0] != 0 or frames != sorted(set(frames)):
            raise ValueError(f"key frames {frames}: give two or more, rising from 0")
        self.keys = keys
        self._values = [key.pose.numbers() for key in keys]
        self._slopes = [self._slopes_at(index) for index in range(len(keys))]

    def __call__(self, frame: float) -> Pose:
        frame = max(0, min(frame, self.keys[-1].frame))
        i = next(i for i, key in enumerate(self.keys[1:]) if frame <= key.frame)
        start, end = self.keys[i : i + 2]
        span = end.frame - start.frame
        t = (frame - start.frame) / span
        if end.easing:
            pose = start.pose.toward(end.pose, end.easing(t))
        else:
            channels = zip(
                *self._values[i : i + 2], *self._slopes[i : i + 2], strict=True
            )
            pose = start.pose.with_numbers(
                hermite(a, b, leave * span, arrive * span, t)
                for a, b, leave, arrive in channels
            )
        return replace(
            pose,
            left_foot=_step(
                pose.left_foot, start.pose.left_foot, end.pose.left_foot, t
            ),
            right_foot=_step(
                pose.right_foot, start.pose.right_foot, end.pose.right_foot, t
            ),
        )

    def _slopes_at(self, index: int) -> list[float]:
        if index in (0, len(self.keys) - 1):
            return [0.0] * len(self._values[index])
        before, now, after = (key.frame for key in self.keys[index - 1 : index + 2])
        return [
            _monotone((b - a) / (now - before), (c - b) / (after - now))
            for a, b, c in zip(*self._values[index - 1 : index + 2], strict=True)
        ]


def hermite(start: float, end: float, leave: float, arrive: float, t: float) -> float:
    bend = t * (1 - t) * (leave * (1 - t) - arrive * t)
    return start + (end - start) * ease_in_out(t) + bend


def _monotone(before: float, after: float) -> float:
    return 2 * before * after / (before + after) if before * after > 0 else 0.0


def _step(foot: Triple, start: Triple, end: Triple, t: float) -> Triple:
    if start[1] > 0 or end[1] > 0:
        return foot
    height = min(math.dist(start, end) * 0.3, 0.1)
    return foot[0], foot[1] + height * math.sin(math.pi * t), foot[2]
