"""Vectors, rotations and rigid transforms. Angles are degrees.

They are values, and never changed. They are not `frozen`, which is slow to construct.
"""

from __future__ import annotations

import math
from dataclasses import dataclass


@dataclass(unsafe_hash=True, slots=True)
class Vec:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def parts(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def lerp(self, other: Vec, weight: float) -> Vec:
        return self + (other - self) * weight


ZERO, X, Y, Z = Vec(), Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)


@dataclass(unsafe_hash=True, slots=True)
class Quat:
    v: Vec = ZERO
    w: float = 1.0

    def __mul__(self, other: Quat) -> Quat:
        # This and `@` are written out because solving clips is mostly these two.
        a, b, s, t = self.v, other.v, self.w, other.w
        x = b.x * s + a.x * t + (a.y * b.z - a.z * b.y)
        y = b.y * s + a.y * t + (a.z * b.x - a.x * b.z)
        z = b.z * s + a.z * t + (a.x * b.y - a.y * b.x)
        return Quat(Vec(x, y, z), s * t - a.dot(b))

    def __matmul__(self, point: Vec) -> Vec:
        v, w = self.v, self.w
        x = (v.y * point.z - v.z * point.y) * 2
        y = (v.z * point.x - v.x * point.z) * 2
        z = (v.x * point.y - v.y * point.x) * 2
        return Vec(
            point.x + x * w + (v.y * z - v.z * y),
            point.y + y * w + (v.z * x - v.x * z),
            point.z + z * w + (v.x * y - v.y * x),
        )

    def parts(self) -> tuple[float, float, float, float]:
        return *self.v.parts(), self.w

    def inverse(self) -> Quat:
        return Quat(self.v * -1, self.w)

    def unit(self) -> Quat:
        scale = 1 / math.hypot(*self.parts())
        return Quat(self.v * scale, self.w * scale)

    def near(self, other: Quat) -> Quat:
        """The same rotation, with the sign that lies closer to `other`."""
        agrees = self.v.dot(other.v) + self.w * other.w >= 0
        return self if agrees else Quat(self.v * -1, -self.w)

    def lerp(self, other: Quat, weight: float) -> Quat:
        other = other.near(self)
        w = self.w + (other.w - self.w) * weight
        return Quat(self.v.lerp(other.v, weight), w).unit()


UNTURNED = Quat()


def about(axis: Vec, angle: float) -> Quat:
    half = math.radians(angle) / 2
    return Quat(axis * math.sin(half), math.cos(half))


def euler(angles: Vec) -> Quat:
    """Pitch (x) bows forward, yaw (y) turns left, roll (z) leans right."""
    return about(Y, angles.y) * about(X, angles.x) * about(Z, angles.z)


def arc(start: Vec, end: Vec) -> Quat:
    """The shortest rotation between two unit vectors that are not opposite."""
    return Quat(start.cross(end), 1 + start.dot(end)).unit()


def frame(up: Vec, front: Vec) -> Quat:
    """Turns +Y to `up`, and +Z as near to `front` as that allows."""
    y = up.unit()
    x = y.cross(front).unit()
    z = x.cross(y)
    # Four scaled forms of one quaternion; the longest is the best conditioned.
    forms = (
        (y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z),
        (1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y),
        (y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z),
        (z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x),
    )
    i, j, k, w = max(forms, key=lambda form: math.hypot(*form))
    return Quat(Vec(i, j, k), w).unit()


@dataclass(unsafe_hash=True, slots=True)
class Transform:
    origin: Vec = ZERO
    rotation: Quat = UNTURNED

    def __mul__(self, other: Transform) -> Transform:
        return Transform(self @ other.origin, self.rotation * other.rotation)

    def __matmul__(self, point: Vec) -> Vec:
        return self.origin + self.rotation @ point

    def inverse(self) -> Transform:
        back = self.rotation.inverse()
        return Transform(back @ (self.origin * -1), back)


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return max(low, min(high, value))
