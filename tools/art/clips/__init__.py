"""Every clip of the knight."""

from . import attacks, combo, defence, jumping, locomotion, reactions

ATTACKS = (*combo.ATTACKS, *attacks.ATTACKS)
CLIPS = (
    *locomotion.CLIPS,
    *jumping.CLIPS,
    *(attack.clip for attack in ATTACKS),
    *defence.CLIPS,
    *reactions.CLIPS,
)
