"""The fighting styles. Their keys are laid out as tables, one beat to a line."""

from ..moveset import shared_clips
from ..pose import Pose, fist
from ..style import Carry, Style
from . import bow, daggers, fists, greatsword, shield, spear, sword, sword_extras

UNARMED = Style(
    "",
    Pose(),
    Carry(fist(-0.22, -0.3, 0.22), fist(0.22, -0.3, 0.22)),
    flung=fists.STYLE.flung,
    tucked=fists.STYLE.tucked,
    limp=fists.STYLE.limp,
)
MOVESETS = tuple(
    style.MOVESET for style in (sword, shield, greatsword, spear, daggers, fists)
)
CLIPS = (
    *shared_clips(UNARMED),
    *(clip for it in MOVESETS for clip in it.clips()),
    *sword_extras.CLIPS,
    *bow.CLIPS,
)
