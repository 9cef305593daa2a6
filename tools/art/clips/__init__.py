"""Every clip of the knight."""

from . import attacks, boss, combo, defence, jumping, locomotion, reactions

ATTACKS = (*combo.ATTACKS, *attacks.ATTACKS, *boss.ATTACKS)
CLIPS = (
    *locomotion.CLIPS,
    *jumping.CLIPS,
    *(attack.clip for attack in ATTACKS),
    *defence.CLIPS,
    *reactions.CLIPS,
    *boss.CLIPS,
)
