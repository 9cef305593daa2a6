"""A pose of the mannequin, in an animator's controls. Metres and degrees."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from ..geometry import Quat, Vec, X, Y, Z, about, euler, frame
from .rig import GRIPS

Numbers = tuple[float, ...]


@dataclass(frozen=True)
class Hand:
    place: Numbers
    """The palm, from the point between the shoulders: left, up, forward."""
    aim: Numbers = (0, 0, 0, 1)
    """The weapon's rotation. The wrist comes as near to it as a wrist can."""
    manner: Numbers = (0, 0, 0)
    """From 0 to 1: the weapon may roll to suit the arm; the wrist is kept straight; the
    aim is ignored."""
    joints: Numbers = (0, 0)
    """How far the palm turns down where the aim is ignored, and the elbow is raised."""

    @property
    def rotation(self) -> Quat:
        return Quat(Vec(*self.aim[:3]), self.aim[3]).unit()

    def turned(self, turn: Quat) -> Hand:
        place = (turn @ Vec(*self.place)).parts()
        return replace(self, place=place, aim=(turn * self.rotation).parts())

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Hand:
        return replace(self, place=plus(self.place, x, y, z))

    def mirrored(self) -> Hand:
        (x, y, z), (i, j, k, w) = self.place, self.aim
        return replace(self, place=(-x, y, z), aim=(i, -j, -k, w))


def fist(x: float, y: float, z: float, twist: float = 0, elbow: float = 0) -> Hand:
    """A hand with a straight wrist."""
    return Hand((x, y, z), manner=(0, 1, 1), joints=(twist, elbow))


def point(
    x: float,
    y: float,
    z: float,
    left: float,
    up: float,
    roll: float = 0,
    elbow: float = 0,
) -> Hand:
    """A weapon aimed from straight ahead. The edge leads down, or left at a roll of 90,
    as far as that suits the arm."""
    aim = euler(Vec(90 - up, left, 0)) * about(Y, roll)
    return Hand((x, y, z), aim.parts(), (0.65, 0, 0), (0, elbow))


def shield(
    x: float, y: float, z: float, left: float, up: float = 0, elbow: float = 25
) -> Hand:
    """The left hand, with its shield facing a way from straight ahead."""
    aim = euler(Vec(-up, left, 0)) * frame(Z, Y) * GRIPS["Left"].rotation
    return Hand((x, y, z), aim.parts(), (0, 0.85, 0), (0, elbow))


@dataclass(frozen=True)
class Cut:
    """The plane of a swing, in which the edge leads.

    It comes from above at a `tilt` of 0, from the right at 90 and from the left at -90.
    Angles in it are 90 on the side that it comes from, and 0 straight ahead.
    """

    tilt: float
    hub: Numbers = (0, 0, 0)

    def __call__(
        self, arm: float, reach: float, blade: float, elbow: float = 0
    ) -> Hand:
        plane = about(Z, self.tilt)
        place = Vec(*self.hub) + plane * about(X, -arm) @ Z * reach
        aim = plane * about(X, 90 - blade)
        return Hand(place.parts(), aim.parts(), joints=(0, elbow))


RIGHT_AT_SIDE, LEFT_AT_SIDE = fist(-0.25, -0.59, 0.07), fist(0.25, -0.59, 0.07)


@dataclass(frozen=True)
class Pose:
    """Turns are in model space: (bow toward +Z, turn left, lean toward -X)."""

    hips: Numbers = (0, -0.015, 0)
    """Offset from standing straight: left, up, forward."""
    pelvis: Numbers = (0, 0, 0)
    chest: Numbers = (0, 0, 0)
    head: Numbers = (0, 0, 0)
    right: Hand = RIGHT_AT_SIDE
    left: Hand = LEFT_AT_SIDE
    hold: Numbers = (0, 0)
    """At 1 the left hand is on the right hand's weapon; then how far along it."""
    left_foot: Numbers = (0.13, 0, 0.13)
    """Where the ball of the foot is."""
    right_foot: Numbers = (-0.13, 0, 0.1)
    left_ankle: Numbers = (0, 10)
    """Heel raised (negative: toes raised), then toes to the left. A heel also rises,
    and a foot pivots on its ball, when the leg needs it to."""
    right_ankle: Numbers = (0, -10)
    tumble: Numbers = (0, 0, 0)
    """Turns the finished pose, feet and all, about the hips."""
    rolling: Numbers = (0,)
    """At 1 the body rests on the floor with whatever is lowest."""

    def nudged(self, **changes: Numbers) -> Pose:
        moved: dict[str, Any] = {
            name: plus(getattr(self, name), *by) for name, by in changes.items()
        }
        return replace(self, **moved)

    def hands_on_chest(self) -> Pose:
        """The hands, measured along the chest's axes instead of the model's."""
        return self._hands_turned(lean(self.chest).inverse())

    def hands_on_model(self) -> Pose:
        """The inverse of `hands_on_chest`."""
        return self._hands_turned(lean(self.chest))

    def _hands_turned(self, turn: Quat) -> Pose:
        return replace(self, right=self.right.turned(turn), left=self.left.turned(turn))


def lean(turn: Numbers) -> Quat:
    return about(X, turn[0]) * about(Z, turn[2]) * about(Y, turn[1])


def plus(numbers: Numbers, *others: float) -> Numbers:
    return tuple(a + b for a, b in zip(numbers, others, strict=True))


def mix(first: Numbers, second: Numbers, weight: float) -> Numbers:
    return tuple(a + (b - a) * weight for a, b in zip(first, second, strict=True))
