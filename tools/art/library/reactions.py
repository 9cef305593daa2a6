"""Being hit, thrown, knocked down and killed."""

from dataclasses import replace

from ..geometry import Vec, X, Z
from .clip import Clip
from .curves import FEET, STAY, Key, at, step
from .pose import Pose, plus
from .style import Style


def feet(stance: Pose) -> tuple[str, str]:
    """The leading foot and the rear one."""
    return FEET if stance.left_foot[2] >= stance.right_foot[2] else (FEET[1], FEET[0])


def _flinch(style: Style, name: str, push: Vec, wring: float) -> Clip:
    """The chest takes the blow, the head whips after it, and the knees soak it up."""
    ready = style.ready

    def bent(angle: float, turn: float) -> tuple[float, float, float]:
        return push.z * angle, turn, -push.x * angle

    def shifted(distance: float, drop: float) -> tuple[float, ...]:
        return plus(ready.hips, push.x * distance, -drop, push.z * distance)

    right = ready.right.moved(-0.05 - push.x * 0.04, -0.02, 0.02)
    left = ready.left.moved(0.08 - push.x * 0.04, -0.02, 0.02)
    return style.reaction(
        name,
        28,
        at(2, head=plus(ready.head, *bent(-9, 0))),
        at(4, chest=plus(ready.chest, *bent(25, wring))),
        at(
            5, pelvis=plus(ready.pelvis, *bent(7, wring / 3)), hips=shifted(0.09, 0.015)
        ),
        at(7, head=plus(ready.head, *bent(32, wring)), right=right, left=left),
        at(
            11,
            hips=shifted(0.11, 0.07),
            chest=plus(ready.chest, *bent(15, wring * 0.7)),
        ),
        at(
            19,
            chest=plus(ready.chest, *bent(-3, 0)),
            head=plus(ready.head, *bent(-3, 0)),
        ),
    )


def _knockback(style: Style, name: str, way: int) -> Clip:
    """Off both feet while the body is thrown, then down into a brace."""
    ready, flung = style.ready, style.flung.controls
    catching, trailing = feet(ready)[::way]
    first, second = getattr(ready, catching), getattr(ready, trailing)
    return style.reaction(
        name,
        56,
        at(3, head=(-14 * way, 0, 0)),
        at(
            5,
            hips=(0, -0.03, 0.08 * way),
            pelvis=(8 * way, 0, 0),
            chest=(30 * way, -8, 4),
        ),
        at(9, head=(30 * way, 0, 0), **flung),
        at(8, **{catching: plus(first, 0, 0.13, -0.25 * way)}),
        at(8, **{trailing: plus(second, 0, 0.16, -0.12 * way)}),
        at(14, chest=(24 * way, -12, 0), hips=(0, -0.05, 0.08 * way)),
        at(17, **{catching: plus(first, 0, 0, 0.2 * way)}, **flung),
        at(22, **{trailing: second}),
        at(26, hips=(0, -0.25, 0.15 * way), pelvis=plus(ready.pelvis, 14, 0, 0)),
        at(29, chest=plus(ready.chest, 20, 0, 0), head=(18, 0, 0)),
        *step(catching, 38, 50, first),
    )


def stagger(style: Style, name: str, start: Pose, length: int) -> Clip:
    """The weapons are knocked wide, and it steps back to keep its feet."""
    ready, flung = style.ready, style.flung
    rear = feet(ready)[1]
    home = getattr(ready, rear)
    sag = replace(
        flung, right=flung.right.moved(0.06, -0.2), left=flung.left.moved(-0.08, -0.26)
    )
    return style.reaction(
        name,
        length,
        at(0, start),
        at(7, hips=(0, -0.06, -0.1), pelvis=(-6, 0, 0), chest=(-18, -10, 3)),
        at(11, head=(-18, -6, 0), **flung.controls),
        *step(rear, 3, 15, plus(home, 0, 0, -0.26)),
        at(length * 0.33, hips=(0, -0.15, -0.2), chest=(-6, -14, -4)),
        at(length * 0.58, hips=(0.02, -0.19, -0.16), chest=(20, -4, 4), **sag.controls),
        at(length * 0.62, head=(22, 6, 5)),
        *step(rear, length - 17, length - 4, home),
        stride=2,
    )


def _lying(style: Style, pose: Pose, depth: float) -> Pose:
    limp = style.limp
    right, left = limp.right.moved(z=depth), limp.left.moved(z=depth)
    return replace(pose, right=right, left=left, hold=limp.hold)


def _supine(style: Style) -> Pose:
    pose = Pose(
        hips=(0, -0.855, -0.5),
        pelvis=(-88, 0, 0),
        chest=(-90, 0, 0),
        head=(-92, 18, 0),
        left_foot=(0.2, 0, 0.56),
        right_foot=(-0.17, 0, 0.36),
        left_ankle=(-58, 20),
        right_ankle=(-25, -14),
    )
    return _lying(style, pose, -0.07)


def toppling(style: Style, start: int) -> list[Key]:
    """From sitting into the air at `start`, to flat on its back."""
    down = _supine(style)
    return [
        at(start, hips=(0, -0.42, -0.36), pelvis=(-36, 0, 0), chest=(-30, 0, 0)),
        at(start, head=(-8, 0, 0), **style.flung.controls),
        at(start + 8, hips=(0, -0.84, -0.48), pelvis=(-64, 0, 0), chest=(-54, 0, 0)),
        at(start + 14, hips=down.hips, pelvis=(-90, 0, 0), chest=(-87, 0, 0)),
        at(start + 13, head=(-62, 0, 0)),
        at(start + 16, left_foot=(0.18, 0.3, 0.5), right_foot=(-0.15, 0.22, 0.4)),
        at(start + 16, left_ankle=(-62, 14), right_ankle=(-48, -10)),
        at(
            start + 21,
            right=down.right,
            left=down.left,
            hold=down.hold,
            head=(-92, 4, 0),
        ),
        at(start + 21, chest=(-85, 0, 0)),
        at(start + 30, down, head=(-90, 10, 0)),
        at(start + 42, down),
    ]


def _knockdown(style: Style) -> Clip:
    return style.keyed(
        "knockdown",
        at(0, style.ready),
        at(4, hips=(0, -0.06, -0.1), chest=(-24, 0, 0), head=(12, 0, 0)),
        at(11, left_foot=(0.16, 0.2, 0.42), right_foot=(-0.15, 0.1, 0.2)),
        *toppling(style, 14),
        stride=2,
    )


def _get_up(style: Style) -> Clip:
    ready, down = style.ready, _supine(style)
    lead, rear = feet(ready)
    flung = style.flung
    propped = replace(
        flung,
        right=flung.right.moved(y=-0.14),
        left=flung.left.moved(-0.1, -0.44, -0.3),
    )
    return style.keyed(
        "get_up",
        at(0, down),
        at(8, head=(-55, 0, 0), chest=(-76, 0, 0)),
        at(
            20,
            hips=(0, -0.85, -0.48),
            pelvis=(-42, 0, 0),
            chest=(-4, 8, -8),
            head=(8, 0, 0),
        ),
        at(20, **propped.controls),
        *step(rear, 8, 28, getattr(ready, rear)),
        *step(lead, 14, 26, plus(getattr(ready, lead), 0, 0, -0.2)),
        at(28, left_ankle=ready.left_ankle, right_ankle=ready.right_ankle),
        at(
            31,
            hips=(0, -0.68, -0.36),
            pelvis=(-4, 0, 0),
            chest=(36, 4, -6),
            head=(20, 0, 0),
        ),
        at(
            43,
            hips=(0, -0.46, -0.16),
            pelvis=(26, ready.pelvis[1] / 2, 0),
            chest=(44, 0, 0),
        ),
        at(43, **flung.controls),
        *step(lead, 50, 62, getattr(ready, lead)),
        at(
            57,
            hips=(0, -0.17, -0.05),
            chest=(20, ready.chest[1] * 0.7, 0),
            head=(4, 0, 0),
        ),
        at(72, ready),
        stride=2,
    )


def _death_back(style: Style) -> Clip:
    ready = style.ready
    rear = feet(ready)[1]
    return style.keyed(
        "death_back",
        at(0, ready),
        at(5, hips=(0, -0.05, -0.07), chest=(-20, -14, 4), head=(6, 0, 0)),
        at(11, head=(-30, -10, 0), **style.flung.controls),
        *step(rear, 5, 18, plus(getattr(ready, rear), 0, 0, -0.14)),
        at(22, hips=(0.02, -0.14, -0.2), pelvis=(-8, 0, 0), chest=(-10, 8, -6)),
        at(36, left_foot=STAY, right_foot=STAY, left_ankle=STAY, right_ankle=STAY),
        *toppling(style, 38),
        stride=2,
    )


def collapsing(style: Style, start: int) -> list[Key]:
    """From reeling at `start`, to its knees, and onto its face."""
    ready, flung = style.ready, style.flung
    lead, rear = feet(ready)
    sag = replace(
        flung,
        right=flung.right.moved(0.06, -0.28, -0.06),
        left=flung.left.moved(-0.12, -0.42, -0.12),
    )
    prone = Pose(
        hips=(0, -0.845, 0.572),
        pelvis=(86, 0, 0),
        chest=(90, 0, 0),
        head=(92, 62, 0),
        left_foot=(0.16, 0, -0.33),
        right_foot=(-0.15, 0, -0.33),
        left_ankle=(72, 6),
        right_ankle=(72, -6),
    )
    prone = _lying(style, prone, 0.07)
    keys = (
        at(11, head=(-26, 8, 0), **flung.controls),
        *step(lead, 8, 24, getattr(prone, lead)),
        *step(rear, 24, 33, getattr(prone, rear)),
        at(
            24,
            hips=(0, -0.13, -0.16),
            pelvis=(6, 0, 0),
            chest=(12, -6, 5),
            head=(12, 0, 0),
        ),
        at(26, left_ankle=(8, 6), right_ankle=(8, -6)),
        at(
            43,
            hips=(0, -0.435, 0.04),
            pelvis=(2, 0, 0),
            chest=(8, 0, 0),
            **sag.controls,
        ),
        at(43, left_ankle=(66, 6), right_ankle=(66, -6)),
        at(49, chest=(22, 4, -3), head=(44, 0, 0)),
        at(
            59,
            hips=(0, -0.445, 0.15),
            pelvis=(16, 0, 0),
            chest=(26, 6, -5),
            head=(42, 8, 0),
        ),
        at(
            71,
            hips=(0, -0.58, 0.42),
            pelvis=(55, 0, 0),
            chest=(60, 0, 0),
            head=(52, 30, 0),
        ),
        at(76, hips=(0, -0.745, 0.535)),
        at(79, prone),
        at(83, chest=(85, 0, 0), head=(84, 60, 0)),
        at(90, prone),
        at(96, prone),
    )
    return [Key(key.frame + start, key.controls) for key in keys]


def _death(style: Style) -> Clip:
    return style.keyed(
        "death",
        at(0, style.ready),
        at(5, hips=(0, -0.05, -0.06), chest=(-17, 12, -4), head=(4, 0, 0)),
        *collapsing(style, 0),
        stride=2,
    )


def _launch(style: Style) -> Clip:
    """Snapped back by a blow from below, until it lies on the air."""
    ready, flung = style.ready, style.flung.controls
    return style.keyed(
        "launch",
        at(0, ready),
        at(3, **{foot: plus(getattr(ready, foot), 0, 0.04, 0) for foot in FEET}),
        at(6, hips=(0, 0, 0), pelvis=(-14, 0, 0), chest=(-30, 0, 0), head=(-6, 0, 0)),
        at(12, head=(-62, 0, 0), **flung),
        at(14, left_foot=(0.16, 0.26, 0.3), right_foot=(-0.15, 0.14, 0.2)),
        at(14, left_ankle=(20, 10), right_ankle=(30, -10)),
        at(18, hips=(0, 0, -0.05), pelvis=(-44, 0, 0), chest=(-62, 0, 0)),
        at(32, hips=(0, -0.04, -0.08), pelvis=(-58, 0, 0), chest=(-62, 6, 0)),
        at(32, left_foot=(0.18, 0.66, 0.72), right_foot=(-0.16, 0.42, 0.56)),
        at(32, head=(-52, 8, 0), left_ankle=(-20, 10), right_ankle=(0, -10), **flung),
        stride=2,
    )


def clips(style: Style) -> list[Clip]:
    return [
        _flinch(style, "hit", Z * -1, -10),
        _flinch(style, "hit_back", Z, 8),
        _flinch(style, "hit_left", X * -1, -16),
        _flinch(style, "hit_right", X, 16),
        _knockback(style, "knockback", -1),
        _knockback(style, "knockback_back", 1),
        _launch(style),
        _knockdown(style),
        _get_up(style),
        _death(style),
        _death_back(style),
    ]
