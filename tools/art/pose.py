"""A pose, in the controls an animator would reach for. Metres and degrees."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Pose:
    """Derive one pose from another with `dataclasses.replace`.

    Turns are (bow forward, turn left, lean right). Aims are (to the left, upward, _),
    from straight ahead. Both are in model space unless said otherwise.
    """

    hips: Triple = (0, 0, 0)
    """Offset from standing straight: left, up, forward."""
    pelvis: Triple = (0, 0, 0)
    chest: Triple = (0, 0, 0)
    head: Triple = (0, 0, 0)
    right_hand: Triple = (-80, -70, 0.9)
    """Aim from the shoulder, then reach as a share of the arm's length."""
    left_hand: Triple = (80, -70, 0.9)
    blade: Triple = (0, 0, 0)
    """Aim, then roll: the edge leads downward at 0, left at 90 and right at -90."""
    two_handed: float = 0
    """At 1 the left hand holds the grip, below the right."""
    left_foot: Triple = (0.12, 0, 0.12)
    """Where the ball of the foot is."""
    right_foot: Triple = (-0.12, 0, 0.12)
    left_ankle: tuple[float, float] = (0, 0)
    """Heel raised (negative: toes raised), then toes to the left."""
    right_ankle: tuple[float, float] = (0, 0)
    tumble: Triple = (0, 0, 0)
    """Turns the finished pose, feet and all, about the hips."""
    wind: float = 0
    """How far the cape and plume stream out behind."""

    def numbers(self) -> list[float]:
        values = (getattr(self, field.name) for field in fields(self))
        return [n for v in values for n in (v if isinstance(v, tuple) else (v,))]

    def with_numbers(self, numbers: Iterable[float]) -> Pose:
        """The inverse of `numbers`."""
        source = iter(numbers)
        changes: dict[str, Any] = {}
        for field in fields(self):
            old = getattr(self, field.name)
            many = isinstance(old, tuple)
            new = tuple(next(source) for _ in old) if many else next(source)
            changes[field.name] = new
        return replace(self, **changes)

    def toward(self, other: Pose, weight: float) -> Pose:
        """A blend. Weights above 1 overshoot."""
        pairs = zip(self.numbers(), other.numbers(), strict=True)
        return self.with_numbers(a + (b - a) * weight for a, b in pairs)
