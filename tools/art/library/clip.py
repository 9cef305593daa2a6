"""A named motion of the mannequin, and its baking into bone keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..geometry import Transform
from ..gltf import Take
from ..skeleton import Bones
from .arms import solve_arms
from .body import solve_body
from .pose import Pose
from .props import Prop
from .rig import AXES, PARENTS, SIDES, closed_fingers


@dataclass(frozen=True)
class Clip:
    name: str
    length: int
    pose_at: Callable[[float], Pose]
    props: dict[str, Prop]
    loops: bool = False
    stride: int = 1
    """Frames from one stored key to the next. Slow clips need few."""

    @cached_property
    def frames(self) -> dict[int, Bones]:
        """Model-space bones at each stored frame."""
        frames = (*range(0, self.length, self.stride), self.length)
        return {frame: self.bones_at(frame) for frame in frames}

    def bones_at(self, frame: float) -> Bones:
        pose = self.pose_at(frame)
        bones = {"Root": Transform()} | solve_body(pose)
        solve_arms(bones, pose, self.props)
        return bones

    def take(self) -> Take:
        poses = [
            {name: bone.rotation * AXES[name] for name, bone in bones.items()}
            for bones in self.frames.values()
        ]
        turns = {
            name: [pose[parent].inverse() * pose[name] for pose in poses]
            for name, parent in PARENTS.items()
            if parent and name in poses[0]
        }
        for side in SIDES:
            gripping = any(prop.model for prop in self.props.values()) and (
                side in self.props or self.pose_at(self.length).hold[0] > 0
            )
            turns |= {n: [turn] for n, turn in closed_fingers(side, gripping).items()}
        shifts = {"Hips": [bones["Hips"].origin for bones in self.frames.values()]}
        return Take(self.name, self.loops, [*self.frames], shifts, turns)
