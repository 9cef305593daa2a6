"""A way of standing and of carrying weapons, from which the shared clips are made."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from .clip import Clip
from .curves import Control, Key, Motion, at
from .pose import Hand, Numbers, Pose, fist, point
from .props import Prop


@dataclass(frozen=True)
class Carry:
    """Both hands, measured along the chest's axes."""

    right: Hand
    left: Hand
    hold: Numbers = (0, 0)

    @property
    def controls(self) -> dict[str, Control]:
        return dict(vars(self))

    def on(self, pose: Pose) -> Pose:
        return replace(pose, right=self.right, left=self.left, hold=self.hold)


@dataclass(frozen=True)
class Style:
    name: str
    stance: Pose
    running: Carry
    pump: tuple[float, float] = (1, 1)
    """How freely the right and the left arm swing in a run."""
    props: dict[str, Prop] = field(default_factory=dict)
    flung: Carry = Carry(point(-0.56, -0.14, 0.26, -50, 45), fist(0.52, -0.1, 0.28, 30))
    """Thrown open, by a blow or for balance."""
    tucked: Carry = Carry(point(-0.42, -0.14, 0.27, -82, 8, -90), fist(0.2, 0, 0.3, 50))
    """In a roll, with the weapon along its axis."""
    limp: Carry = Carry(point(-0.8, -0.12, 0, -90, 52), fist(0.73, -0.34, 0, -50))
    """On the floor."""
    bounce: float = 1
    """How lively it is at rest."""

    @property
    def ready(self) -> Pose:
        """The stance, with its hands measured along the chest's axes."""
        return self.stance.hands_on_chest()

    @property
    def at_ready(self) -> Carry:
        ready = self.ready
        return Carry(ready.right, ready.left, ready.hold)

    def clip_name(self, name: str) -> str:
        return f"{self.name}_{name}" if self.name else name

    def keyed(self, name: str, *keys: Key, stride: int = 1) -> Clip:
        """A clip whose hands are keyed along the chest's axes, and so go with it."""
        motion, length = Motion(keys), round(max(key.frame for key in keys))

        def pose_at(frame: float) -> Pose:
            return motion(frame).hands_on_model()

        return Clip(self.clip_name(name), length, pose_at, self.props, stride=stride)

    def reaction(self, name: str, length: int, *keys: Key, stride: int = 1) -> Clip:
        """As `keyed`, from the stance and back to it."""
        ends = at(0, self.ready), at(length, self.ready)
        return self.keyed(name, *ends, *keys, stride=stride)

    def cycle(
        self, name: str, length: int, pose_at: Callable[[float], Pose], stride: int = 1
    ) -> Clip:
        """A loop, from a pose for each phase between 0 and 1, with hands as `keyed`."""

        def looped(frame: float) -> Pose:
            return pose_at(frame / length % 1).hands_on_model()

        return Clip(self.clip_name(name), length, looped, self.props, True, stride)
