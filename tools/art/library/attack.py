"""An attack: its keys, its footwork, and the tuning that must agree with them."""

from dataclasses import dataclass, replace
from functools import cached_property

from .body import sinking
from .clip import Clip
from .curves import FEET, STAY, Control, Curve, Key, Motion, at, step
from .jumps import falling
from .locomotion import running
from .pose import Numbers, Pose, plus
from .reactions import feet
from .style import Style

LEADS = {"pelvis": 2.5, "hips": 0.5, "chest": 1.0}
"""Frames by which the body runs ahead of the hands that it is keyed with."""


def beat(
    frame: float, hips: Numbers, turn: float, chest: Numbers, **more: Control
) -> Key:
    """Keys the whole trunk, with the pelvis at `turn` and the eyes on the target."""
    bow, twist, tip = chest
    pelvis, head = (bow * 0.5, turn, tip * 0.3), (bow * 0.35, twist * 0.12, tip * 0.25)
    return at(frame, hips=hips, pelvis=pelvis, chest=chest, head=head, **more)


@dataclass(frozen=True)
class Attack:
    """The body travels at an even speed until the strike starts, as the kit moves it.

    Feet are keyed on the ground, measured from where that travel ends.
    """

    style: Style
    name: str
    keys: tuple[Key, ...]
    strike: tuple[int, int]
    follow_through: int
    length: int
    travel: float
    distance: float
    """How far away the middle of a target is when it is struck best."""
    damage: float
    limb: str = "RightHand"
    after: "Attack | None" = None
    """The attack whose follow-through this one starts in."""
    stride: float = 0.14
    """How far beyond its place in the stance the leading foot lands."""
    charge: int = 0
    """The frame at which it waits while it charges."""

    def travelled(self, frame: float) -> float:
        return self.travel * min(frame / self.strike[0], 1)

    @cached_property
    def clip(self) -> Clip:
        name = self.style.clip_name(self.name)
        return Clip(name, self.length, self._pose_at, self.style.props)

    def _pose_at(self, frame: float) -> Pose:
        return self._keyed_at(frame).nudged(hips=(0, -self._dip(frame)[0], 0))

    @cached_property
    def _dip(self) -> Curve:
        """Lowers the hips ahead of a long stride, which would otherwise jerk them down."""
        frames = range(self.length + 1)
        needs = [sinking(self._keyed_at(frame)) for frame in frames]
        peaks = [max(needs[max(frame - 4, 0) : frame + 5]) for frame in frames]
        dips: dict[float, Numbers] = {
            frame: (sum(peaks[frame - 4 : frame + 5]) / 9,) for frame in frames[4:-4]
        }
        return Curve({0: (0,)} | dips | {self.length: (0,)})

    def _keyed_at(self, frame: float) -> Pose:
        return _slid(self._motion(frame), self.travel - self.travelled(frame))

    @cached_property
    def _motion(self) -> Motion:
        keys = [at(0, _slid(self._start(), -self.travel))]
        for key in self.keys:
            for name, value in key.controls.items():
                keys.append(Key(key.frame - LEADS.get(name, 0), {name: value}))
        if not any(foot in key.controls for key in self.keys for foot in FEET):
            keys += self._footwork()
        settled = Motion(keys)(self.length)
        end = at(self.length, self.style.stance, tumble=settled.tumble)
        return Motion([*keys, *self._recovery(settled), end])

    def _start(self) -> Pose:
        if self.after:
            return self.after.clip.pose_at(self.after.follow_through)
        if self.name == "run_attack":
            left_leads = feet(self.style.stance)[0] == "left_foot"
            return running(self.style, 0.5 if left_leads else 0).hands_on_model()
        if self.name == "air_attack":
            return falling(self.style).hands_on_model()
        return self.style.stance

    def _footwork(self) -> list[Key]:
        stance, (start, end) = self.style.stance, self.strike
        lead, rear = feet(stance)
        front, back = (
            plus(getattr(stance, lead), 0, 0, self.stride),
            getattr(stance, rear),
        )
        flat = at(end, left_ankle=stance.left_ankle, right_ankle=stance.right_ankle)
        if self.name == "air_attack":
            return [
                at(start - 4, **{lead: plus(front, 0, 0.42, -0.15)}),
                at(start - 4, **{rear: plus(back, 0, 0.36, -0.1)}),
                at(end, **{lead: front, rear: back}),
                flat,
            ]
        if self.name == "run_attack":
            ankle = lead.replace("foot", "ankle")
            # One bound: off the foot that is down, and onto the leading one.
            return [
                at(8, **{rear: STAY}),
                at(
                    start * 0.55,
                    **{lead: plus(front, 0, 0.3, -self.travel * 0.45 - 0.1)},
                ),
                at(
                    start * 0.85,
                    **{rear: plus(back, 0, 0.26, -self.travel * 0.15 - 0.35)},
                ),
                at(start - 2, **{ankle: plus(getattr(stance, ankle), -18, 0)}),
                at(start + 1, **{lead: front}),
                at(end + 1, **{rear: plus(back, 0, 0, -0.12)}),
                flat,
            ]
        # The longer the step, the sooner the rear foot has to follow.
        follows = start + 2 - max(self.travel + self.stride - 0.45, 0) * 16
        return [
            *step(lead, max(start - 13, 1), start + 1, front),
            *step(rear, follows, min(follows + 15, self.follow_through - 1), back),
        ]

    def _recovery(self, settled: Pose) -> list[Key]:
        """Steps that bring each foot back to the stance, the hindmost first."""
        stance = self.style.stance
        order = feet(settled)[::-1]
        away = [f for f in order if getattr(settled, f) != getattr(stance, f)]
        lift, keys = self.follow_through + 4.0, list[Key]()
        span = min((self.length - lift - 2) / (len(away) or 1), 14)
        if feet(settled) != feet(stance):
            # After a passing step the feet meet in front, so the weight goes with them.
            keys.append(at(lift + span, hips=plus(stance.hips, 0, -0.02, 0.22)))
        for foot in away:
            keys += step(foot, lift, lift + span, getattr(stance, foot))
            lift += span
        return keys


def _slid(pose: Pose, distance: float) -> Pose:
    left, right = (plus(getattr(pose, foot), 0, 0, distance) for foot in FEET)
    return replace(pose, left_foot=left, right_foot=right)
