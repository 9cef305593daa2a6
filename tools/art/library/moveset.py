"""A style's guard and attacks, and all the clips that it has."""

from dataclasses import dataclass, replace

from . import jumps, locomotion, reactions
from .attack import Attack
from .clip import Clip
from .curves import at
from .pose import Pose
from .style import Style


@dataclass(frozen=True)
class Moveset:
    style: Style
    guard: Pose
    parry: Pose
    """Where a parry has swept the blow aside."""
    attacks: tuple[Attack, ...]

    def clips(self) -> list[Clip]:
        attacks = [attack.clip for attack in self.attacks]
        return [*shared_clips(self.style), *self._defence(), *attacks]

    def _defence(self) -> list[Clip]:
        style, guard = self.style, self.guard.hands_on_chest()
        parry = self.parry.hands_on_chest()
        jolted = guard.nudged(
            hips=(0, -0.03, -0.11), chest=(-13, -4, 0), head=(9, 0, 0)
        )
        jolted = replace(
            jolted,
            right=guard.right.moved(0, -0.015, -0.03),
            left=guard.left.moved(0, -0.015, -0.03),
        )
        braced = guard.nudged(hips=(0, -0.06, -0.08), chest=(3, 0, 0))
        swept = parry.nudged(hips=(0, -0.01, 0), chest=(1, 0, 0))
        return [
            style.cycle(
                "guard", 96, lambda t: locomotion.breathing(guard, t, 1), stride=4
            ),
            style.keyed(
                "guard_hit", at(0, guard), at(4, jolted), at(11, braced), at(22, guard)
            ),
            style.keyed(
                "parry", at(0, guard), at(7, parry), at(14, swept), at(32, guard)
            ),
            reactions.stagger(style, "guard_break", guard, 84),
            reactions.stagger(style, "recoil", style.ready, 50),
        ]


def shared_clips(style: Style) -> list[Clip]:
    return [*locomotion.clips(style), *jumps.clips(style), *reactions.clips(style)]
