"""Standing, and the gaits. A planted foot moves at exactly the gait's speed."""

from dataclasses import dataclass, replace

from ..clip import FPS, Clip, cycle, wave
from ..geometry import Vec, X, Y, Z
from ..pose import Pose, Triple
from ..timeline import ease_in_out, hermite
from .stance import READY


@dataclass(frozen=True)
class Gait:
    velocity: Vec
    frames: int
    contact: float
    """The share of the cycle that each foot spends on the ground."""
    lift: float
    push: float
    """How far the heel rises as the foot leaves the ground, in degrees."""

    def foot(self, centre: Vec, phase: float) -> tuple[Triple, float]:
        """The ball of a foot that lands at phase 0, and its heel's angle."""
        phase %= 1
        stride = self.velocity * (self.frames / FPS)
        half = self.contact / 2
        if phase < self.contact:
            heel = self.push * (phase / self.contact) ** 2
            return (centre + stride * (half - phase)).parts(), heel
        t = (phase - self.contact) / (1 - self.contact)
        along = hermite(-half, half, -0.35, -0.25, t)
        height = self.lift * wave(t**0.8 / 2)
        heel = self.push * (1 - ease_in_out(t) + 0.8 * wave(t / 2) * (1 - t))
        return (centre + stride * along + Y * height).parts(), heel

    def walk(self, pose: Pose, phase: float) -> Pose:
        """Sets the pose's feet stepping about where they stand."""
        left, left_heel = self.foot(Vec(*pose.left_foot), phase)
        right, right_heel = self.foot(Vec(*pose.right_foot), phase + 0.5)
        return replace(
            pose,
            left_foot=left,
            right_foot=right,
            left_ankle=(left_heel, pose.left_ankle[1]),
            right_ankle=(right_heel, pose.right_ankle[1]),
        )


RUN = Gait(Z * 4.5, frames=38, contact=0.27, lift=0.3, push=55)
BACK = Gait(Z * -1.6, frames=42, contact=0.54, lift=0.09, push=10)
LEFT = Gait(X * 2.0, frames=38, contact=0.5, lift=0.12, push=25)
RIGHT = replace(LEFT, velocity=X * -2.0)
GAITS = {"run": RUN, "walk_back": BACK, "strafe_left": LEFT, "strafe_right": RIGHT}


def breathing(pose: Pose, phase: float, depth: float = 1) -> Pose:
    def nudged(value: Triple, x: float, y: float, lag: float) -> Triple:
        # Measured from phase 0, so that the loop starts on the pose itself.
        amount = (wave(phase - lag) - wave(-lag)) * depth
        return value[0] + x * amount, value[1] + y * amount, value[2]

    return replace(
        pose,
        hips=nudged(pose.hips, 0.004, 0.012, 0),
        chest=nudged(pose.chest, -1.6, 1, 0.08),
        head=nudged(pose.head, -1.5, 0, 0.18),
        right_hand=nudged(pose.right_hand, -1, 2, 0.15),
        left_hand=nudged(pose.left_hand, 2, 2, 0.15),
        blade=nudged(pose.blade, 1, 2, 0.25),
        wind=pose.wind + 4 * depth * wave(phase),
    )


def running(phase: float) -> Pose:
    reach = wave(phase + 0.3)  # 1 with the left leg forward
    bounce = wave(2 * phase - 0.53)
    pose = Pose(
        hips=(0.015 * wave(phase + 0.1), -0.075 + 0.04 * bounce, 0.02),
        pelvis=(12, -12 * reach, 0),
        chest=(17 - 2 * bounce, 14 * reach - 4, 0),
        head=(5, 2 * reach, 0),
        right_hand=(-68 + 36 * reach, -52 + 8 * reach, 0.76),
        left_hand=(14 - 14 * reach, -78 - 50 * reach, 0.68),
        blade=(-22, 34 + 14 * wave(phase + 0.24), 0),
        left_foot=(0.11, 0, 0.02),
        right_foot=(-0.11, 0, 0.02),
        wind=36 + 8 * wave(2 * phase),
    )
    return RUN.walk(pose, phase)


def _wary(phase: float) -> Pose:
    return replace(
        READY,
        hips=(0, -0.095 + 0.016 * wave(2 * phase - 0.25), 0),
        chest=(8, -10 + 4 * wave(phase + 0.25), 0),
        left_hand=(38, -48 - 7 * wave(phase + 0.25), 0.72),
        blade=(-8, 40 + 2.5 * wave(2 * phase - 0.45), 0),
        wind=14 + 5 * wave(2 * phase),
    )


def _backing(phase: float) -> Pose:
    pose = replace(
        _wary(phase),
        pelvis=(5, -10 + 8 * wave(phase + 0.25), 0),
        left_foot=(0.15, 0, 0.08),
        right_foot=(-0.17, 0, 0.04),
        right_ankle=(0, -15),
    )
    return BACK.walk(pose, phase)


def _strafe(name: str, gait: Gait) -> Clip:
    side = gait.velocity.unit().x

    def pose_at(phase: float) -> Pose:
        pose = replace(
            _wary(phase),
            pelvis=(4, side * 48 - 8 * wave(phase + 0.25), 0),
            chest=(8, side * 10 + 3 * wave(phase + 0.25), side * -4),
            left_foot=(0.05 + side * 0.08, 0, 0.06 - side * 0.12),
            right_foot=(-0.05 + side * 0.08, 0, 0.06 + side * 0.12),
            left_ankle=(0, side * 55),
            right_ankle=(0, side * 55),
        )
        return gait.walk(pose, phase)

    return cycle(name, gait.frames, pose_at)


CLIPS = (
    cycle("idle", 144, lambda phase: breathing(READY, phase)),
    cycle("run", RUN.frames, running),
    cycle("walk_back", BACK.frames, _backing),
    _strafe("strafe_left", LEFT),
    _strafe("strafe_right", RIGHT),
)
