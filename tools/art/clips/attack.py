"""An attack's clip, with the times that a game needs to know."""

from dataclasses import dataclass

from ..clip import Clip


@dataclass(frozen=True)
class Attack:
    clip: Clip
    strike: tuple[int, int]
    """The frames between which the blade should hurt."""
    follow_through: int
    """The frame at which the recovery, or the next attack, starts."""
