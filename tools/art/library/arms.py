"""Solves a pose's shoulders, elbows and wrists, within what a human's can do."""

import math
from dataclasses import replace

from ..geometry import Quat, Transform, Vec, X, Y, Z, about, arc, clamp, frame
from ..skeleton import Bones
from ..solver import two_bone
from .body import attach, joint
from .pose import Hand, Pose, lean, mix
from .props import Prop
from .rig import FOREARM, GRIPS, JOINTS, OFFSETS, SIDES, UPPER_ARM

ARM = UPPER_ARM + FOREARM
COLLAR = Y * (JOINTS["LeftUpperArm"].y - JOINTS["UpperChest"].y)
TWIST, FLEX, DEVIATION = (-95, 95), (-62, 62), (-26, 44)
"""Degrees from a straight wrist: palm down, toward the palm, toward the little finger."""
FOREARM_TWIST = 0.5
"""The share of the twist that the forearm takes, so that no one joint is wrung."""
FLOOR = 0.02
LIMB_AXES = {side: frame(X * -out, Z * -1).inverse() for side, out in SIDES.items()}
UNGRIP = {side: grip.inverse() for side, grip in GRIPS.items()}


def weapon(bones: Bones, side: str) -> Transform:
    return bones[f"{side}Hand"] * GRIPS[side]


def wrist_angles(side: str, turn: Quat) -> tuple[float, float, float]:
    """Twist, flex and deviation of a hand that is turned so from its forearm."""
    out, turn = SIDES[side], turn.near(Quat())
    twist = 2 * math.degrees(math.atan2(turn.v.x, turn.w))
    along = about(X, -twist) * turn @ X * out
    flex = math.degrees(math.atan2(-along.y, math.hypot(along.x, along.z)))
    return twist, flex, math.degrees(math.atan2(-along.z, along.x * out))


def solve_arms(bones: Bones, pose: Pose, props: dict[str, Prop]) -> None:
    collar, turn = bones["UpperChest"] @ COLLAR, lean(pose.tumble)
    right, left = (
        hand.turned(turn).moved(*collar.parts()) for hand in (pose.right, pose.left)
    )
    held, along = clamp(pose.hold[0]), Y * pose.hold[1]
    _carry(bones, "Right", right, props.get("Right"))
    if held:
        # A grip that the left hand cannot reach is drawn toward it.
        for _ in range(2):
            line = weapon(bones, "Right") @ along - collar
            line -= bones["UpperChest"].rotation @ X * 0.17
            if (excess := line.length() - 0.57) > 0:
                right = right.moved(*(line.unit() * (-excess * held)).parts())
                _carry(bones, "Right", right, props.get("Right"))
        shaft = weapon(bones, "Right")
        left = Hand(
            mix(left.place, (shaft @ along).parts(), held),
            shaft.rotation.parts(),
            mix(left.manner, (0.55, 0, 0), held),
            left.joints,
        )
    _carry(bones, "Left", left, props.get("Left"))


def _carry(bones: Bones, side: str, hand: Hand, prop: Prop | None) -> None:
    """Poses an arm, and keeps the hand and what it holds out of the floor."""
    hand = hand.moved(y=max(0.06 - hand.place[1], 0))
    _arm(bones, side, hand)
    for _ in range(6 if prop and prop.outline else 0):
        assert prop
        held = weapon(bones, side)
        lowest = min((held @ point for point in prop.outline), key=lambda p: p.y)
        if (depth := FLOOR - lowest.y) <= 0:
            break
        line = lowest - held.origin
        lift = arc(line.unit(), (line + Y * (depth * 0.7)).unit())
        hand = replace(hand, aim=(lift * hand.rotation).parts()).moved(y=depth * 0.45)
        _arm(bones, side, hand)


def _arm(bones: Bones, side: str, hand: Hand) -> None:
    out, palm, chest = SIDES[side], Vec(*hand.place), bones["UpperChest"].rotation
    loose, stiff, limp = map(clamp, hand.manner)
    shoulder = _shoulder(bones, side, palm)
    line = palm - shoulder
    line = line.unit() * _eased(line.length(), 0.14, ARM + 0.075, 0.04)
    palm, axis = shoulder + line, line.unit()

    # Carrying one comfortable elbow along with the arm keeps it from flipping.
    ahead = chest @ Vec(0.45 * out, -0.25, 1).unit()
    pole = arc(ahead, axis) @ (chest @ Vec(0.42 * out, -1, -0.44).unit())
    pole = about(axis, hand.joints[1] * out) @ pole
    forearm = two_bone(line, UPPER_ARM, FOREARM + 0.08, pole)[1] * LIMB_AXES[side]

    aim = hand.rotation
    if loose:
        knuckles = forearm @ X * out
        aim = frame(aim @ Y, (aim @ Z).lerp(knuckles * 1.3, loose))
    wanted = aim * UNGRIP[side].rotation
    # The elbow goes where it spares the wrist: behind the hand, and up as it turns over.
    behind = wanted @ X * -out
    under = wanted @ Z * -1
    pole += (behind * 0.62 + under * 0.3) * (1 - limp)
    # Near the floor it lies along it.
    low = clamp(2 - (shoulder.y + palm.y) / 0.4)
    pole += Y * (max(0.05 - pole.y, 0) * low)

    fist = wanted.lerp(forearm, stiff) if stiff < 1 else forearm
    wrist = palm - fist @ GRIPS[side].origin
    for attempt in range(8):
        upper, lower = two_bone(wrist - shoulder, UPPER_ARM, FOREARM, pole)
        forearm = lower * LIMB_AXES[side]
        twist, flex, deviation = wrist_angles(side, forearm.inverse() * wanted)
        twist = _bounded(twist, *TWIST) * (1 - limp) + hand.joints[0] * limp
        flex = _bounded(flex, *FLEX) * (1 - stiff)
        deviation = _bounded(deviation, *DEVIATION) * (1 - stiff)
        along = about(Y, deviation * out) * about(Z, -flex * out) @ X
        fist = forearm * about(X, twist) * arc(X, along)
        tried, wrist = wrist, palm - fist @ GRIPS[side].origin
        if attempt == 0:
            pole += _out_of_ribs(bones, shoulder + upper @ Y * -UPPER_ARM)
        elif (wrist - tried).length() < 0.001:
            break
    attach(bones, f"{side}UpperArm", upper * LIMB_AXES[side])
    attach(bones, f"{side}LowerArm", forearm * about(X, twist * FOREARM_TWIST))
    attach(bones, f"{side}Hand", fist)


def _out_of_ribs(bones: Bones, elbow: Vec) -> Vec:
    """A push for an elbow that is in the trunk."""
    local = bones["Chest"].inverse() @ elbow
    outward = Vec(local.x / 0.22, 0, local.z / 0.2)
    depth = clamp(1 - outward.length()) * clamp((0.35 - local.y) / 0.1)
    return bones["Chest"].rotation @ outward * (depth * 3.5)


def _shoulder(bones: Bones, side: str, palm: Vec) -> Vec:
    """Shrugs and rounds the shoulder after the hand, and returns its joint."""
    out, chest = SIDES[side], bones["UpperChest"]
    rest = OFFSETS[f"{side}Shoulder"] + OFFSETS[f"{side}UpperArm"]
    line = chest.inverse() @ palm - rest
    shrug = clamp((line.y + 0.06) * 44, -6, 26)
    forward = clamp((line.z - 0.2) * 36 - line.x * out * 18, -14, 24)
    turn = about(Y, -forward * out) * about(Z, shrug * out)
    attach(bones, f"{side}Shoulder", chest.rotation * turn)
    return joint(bones, f"{side}UpperArm")


def _bounded(angle: float, low: float, high: float) -> float:
    """Limits an angle. Half a turn away it gives 0, so that it cannot jump there."""
    return _eased(angle, low, high, 7) * clamp((180 - abs(angle)) / 45)


def _eased(value: float, low: float, high: float, margin: float) -> float:
    """A clamp that sets in gradually over `margin`."""
    if value > high - margin:
        return high - margin + margin * math.tanh((value - high + margin) / margin)
    if value < low + margin:
        return low + margin + margin * math.tanh((value - low - margin) / margin)
    return value
