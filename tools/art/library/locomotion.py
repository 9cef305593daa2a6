"""Standing, and the gaits. A planted foot moves at exactly the gait's speed."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..clip import FPS, wave
from ..geometry import Vec, X, Y, Z, about
from .clip import Clip
from .curves import Curve
from .pose import Hand, Numbers, Pose
from .style import Style


@dataclass(frozen=True)
class Gait:
    velocity: Vec
    length: int
    contact: float
    """The share of the cycle that each foot spends on the ground."""
    heel: Numbers
    """The heel's angle as the foot lands, and as it leaves."""
    swing: tuple[Numbers, ...]
    """The foot in the air: share of the swing, metres along, height, heel's angle."""

    @cached_property
    def _path(self) -> Curve:
        stride, (land, leave) = self.velocity.length() * self.length / FPS, self.heel
        half, air = stride * self.contact / 2, 1 - self.contact
        keys: dict[float, Numbers] = {
            self.contact - 0.1: (stride * 0.1 - half, 0, leave / 300),
            self.contact: (-half, 0, leave / 100),
        }
        for share, along, height, heel in self.swing:
            keys[self.contact + air * share] = along, height, heel / 100
        return Curve(
            keys | {1: (half, 0, land / 100), 1.1: (half - stride * 0.1, 0, 0)}
        )

    def foot(self, centre: Numbers, phase: float) -> tuple[Numbers, float]:
        """The ball of a foot that lands at phase 0, and its heel's angle."""
        phase %= 1
        if phase < self.contact:
            t, (land, leave) = phase / self.contact, self.heel
            shift = self.velocity * (self.length / FPS * (self.contact / 2 - phase))
            heel = land * max(1 - t * 4, 0) ** 2 + leave * max(t * 2 - 1, 0) ** 2
        else:
            along, height, heel = self._path(phase)
            shift, heel = self.velocity.unit() * along + Y * max(height, 0), heel * 100
        return (Vec(*centre) + shift).parts(), heel

    def walk(self, pose: Pose, phase: float) -> Pose:
        """Sets the pose's feet stepping about where they stand."""
        left, left_heel = self.foot(pose.left_foot, phase)
        right, right_heel = self.foot(pose.right_foot, phase + 0.5)
        stepping = replace(pose, left_foot=left, right_foot=right)
        return stepping.nudged(left_ankle=(left_heel, 0), right_ankle=(right_heel, 0))


# fmt: off
WALK = Gait(Z * 1.5, 58, 0.58, (-16, 42), (
    (0.25, -0.38, 0.06, 52), (0.55, 0.05, 0.045, 14), (0.85, 0.42, 0.025, -12),
))
RUN = Gait(Z * 4.5, 42, 0.26, (-4, 48), (
    (0.2, -0.66, 0.25, 92), (0.47, -0.24, 0.36, 84), (0.72, 0.34, 0.24, 22),
    (0.89, 0.52, 0.09, -8),
))
SPRINT = Gait(Z * 6.8, 34, 0.21, (8, 52), (
    (0.18, -0.72, 0.3, 104), (0.44, -0.24, 0.52, 104), (0.7, 0.42, 0.38, 28),
    (0.88, 0.6, 0.13, 0),
))
BACK = Gait(Z * -1.6, 44, 0.54, (22, 0), ((0.25, -0.27, 0.05, 4), (0.7, 0.22, 0.07, 26)))
LEFT = Gait(X * 2.0, 28, 0.44, (10, 18), ((0.28, -0.18, 0.06, 22), (0.72, 0.18, 0.06, 14)))
# fmt: on
RIGHT = replace(LEFT, velocity=X * -2.0)
GAITS = {
    "walk": WALK,
    "run": RUN,
    "sprint": SPRINT,
    "walk_back": BACK,
    "strafe_left": LEFT,
    "strafe_right": RIGHT,
}


def breathing(pose: Pose, phase: float, bounce: float) -> Pose:
    def swell(lag: float, beats: int = 1) -> float:
        # Measured from phase 0, so that the loop starts on the pose itself.
        return wave(phase * beats - lag) - wave(-lag)

    hop = swell(0, 3) * 0.012 * max(bounce - 1, 0)
    pose = pose.nudged(
        hips=(0.008 * swell(0.25), 0.006 * swell(0) + hop, 0.008 * swell(0.1)),
        chest=(-1.3 * swell(0.08), 1.5 * swell(0.3), 0),
        head=(-0.8 * swell(0.18), 0, 0),
    )
    return replace(
        pose,
        right=pose.right.moved(y=0.007 * swell(0.2) - hop * 0.5),
        left=pose.left.moved(y=0.007 * swell(0.3) - hop * 0.5),
    )


def _swung(hand: Hand, angle: float) -> Hand:
    return hand.turned(about(X, -angle))


def running(style: Style, phase: float, haste: float = 0) -> Pose:
    """A run, or at a `haste` of 1 a sprint."""
    reach = wave(phase + 0.31)  # 1 with the left leg forward
    bounce = wave(2 * phase - 0.5)
    right, left = (pump * (36 + 12 * haste) for pump in style.pump)
    shoulders = (7 + 4 * sum(style.pump)) * reach
    pose = Pose(
        hips=(
            0.014 * wave(phase + 0.1),
            -0.062 + (0.035 - 0.01 * haste) * bounce,
            0.03,
        ),
        pelvis=(11 + 7 * haste, -10 * reach, 3 * wave(phase + 0.1)),
        chest=(15 + 11 * haste - 2 * bounce, shoulders, -1.5 * wave(phase + 0.1)),
        head=(3 + 4 * haste, 2 * reach, 0),
        right=_swung(style.running.right, right * (reach + 0.25)).moved(
            y=-0.012 * bounce
        ),
        left=_swung(style.running.left, left * (0.25 - reach)),
        hold=style.running.hold,
        left_foot=(0.07, 0, 0.04),
        right_foot=(-0.07, 0, 0.04),
        left_ankle=(0, 4),
        right_ankle=(0, -4),
    )
    return (SPRINT if haste else RUN).walk(pose, phase)


def _advancing(style: Style, gait: Gait, phase: float) -> Pose:
    """Walking either way with the weapons ready, or at ease with none."""
    way, stance = gait.velocity.unit().z, style.ready
    reach = way * wave(phase + 0.23)
    crouch = stance.hips[1] * 0.4 - (0.018 if way > 0 else 0.045)
    swing = 3 if style.name else 17
    pose = replace(
        stance,
        hips=(0.02 * wave(phase), crouch + 0.018 * wave(2 * phase - 0.32), 0),
        pelvis=(3, stance.pelvis[1] * 0.4 - 7 * reach, 2.5 * wave(phase + 0.05)),
        chest=(stance.chest[0] + 2, stance.chest[1] + 4 * reach, -wave(phase)),
        right=_swung(stance.right, swing * reach),
        left=_swung(stance.left, -swing * reach),
        left_foot=(0.1, 0, 0.08),
        right_foot=(-0.1, 0, 0.08),
        left_ankle=(0, 7),
        right_ankle=(0, -7),
    )
    return gait.walk(pose, phase)


def _sidestepping(style: Style, gait: Gait, phase: float) -> Pose:
    """The feet open and close, and never cross."""
    side, stance = gait.velocity.unit().x, style.ready
    stagger = (stance.left_foot[2] - stance.right_foot[2]) * 0.25
    bounce = wave(2 * phase - 0.65)
    pose = replace(
        stance,
        hips=(0.03 * side, min(stance.hips[1], -0.09) + 0.016 * bounce, 0),
        pelvis=(7, stance.pelvis[1] * 0.5 + 8 * side, 3 * wave(phase)),
        chest=(stance.chest[0] + 3 - bounce, stance.chest[1], -4 * side),
        right=_swung(stance.right, -1.5 * bounce).moved(x=-0.02, z=0.02),
        left=_swung(stance.left, -1.5 * bounce).moved(x=0.02, z=0.02),
        left_foot=(0.3, 0, 0.11 + stagger),
        right_foot=(-0.3, 0, 0.11 - stagger),
        left_ankle=(0, 16 + 10 * side),
        right_ankle=(0, -16 + 10 * side),
    )
    return gait.walk(pose, phase)


def clips(style: Style) -> list[Clip]:
    ready = style.ready
    return [
        style.cycle("idle", 132, lambda t: breathing(ready, t, style.bounce), stride=4),
        style.cycle("walk", WALK.length, lambda t: _advancing(style, WALK, t)),
        style.cycle("run", RUN.length, lambda t: running(style, t)),
        style.cycle("sprint", SPRINT.length, lambda t: running(style, t, 1)),
        style.cycle("walk_back", BACK.length, lambda t: _advancing(style, BACK, t)),
        style.cycle(
            "strafe_left", LEFT.length, lambda t: _sidestepping(style, LEFT, t)
        ),
        style.cycle(
            "strafe_right", RIGHT.length, lambda t: _sidestepping(style, RIGHT, t)
        ),
    ]
