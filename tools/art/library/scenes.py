"""Writes a style's fighter, weapons and moveset, with the times of its clips."""

from ..clip import FPS
from ..geometry import Transform, Vec, X, Y, Z
from .attack import Attack
from .jumps import ROLL_DISTANCE, ROLL_FRAMES
from .locomotion import GAITS, RUN, SPRINT
from .moveset import Moveset
from .props import FOOT, Prop
from .rig import grip_on_bone

FOLDER = "res://addons/melee_kit/library"
STRAFE_SPEED = 1.8
"""One speed for walking, backing and strafing, which lies among those clips' own."""
SUFFIXES = {"RightHand": "", "LeftHand": "_left", "RightFoot": "_foot"}
SITUATIONS = {"run_attack": 1, "air_attack": 2}
# fmt: off
BODY_CLIPS = (
    "idle", "run", "walk", "sprint", "walk_back", "strafe_left", "strafe_right", "jump",
    "fall", "land", "dodge", "guard", "guard_hit", "parry", "guard_break", "hit",
    "hit_back", "hit_left", "hit_right", "knockback", "knockback_back", "recoil", "death",
    "launch", "knockdown", "get_up",
)
# fmt: on


def files(moveset: Moveset) -> dict[str, str]:
    name = moveset.style.name
    held = {f"{side}Hand": prop for side, prop in moveset.style.props.items()}
    if any(attack.limb == "RightFoot" for attack in moveset.attacks):
        held["RightFoot"] = FOOT
    return {
        f"{name}.tscn": _fighter(moveset, held),
        f"weapons/{name}_moves.tres": _moves(moveset),
        **{
            f"weapons/{name}{SUFFIXES[bone]}.tscn": _weapon(moveset, bone, prop)
            for bone, prop in held.items()
        },
    }


def sheath(place: Transform) -> str:
    node = _section('node name="Sheath" type="Marker3D"', transform=place)
    return "\n".join([_section("gd_scene format=3"), node])


def left_handed(prop: Prop) -> str:
    """A model that only shows, at the left hand's grip."""
    header = f'node name="{prop.name.title()}" instance=ExtResource("model")'
    parts = [
        _section("gd_scene format=3"),
        _external("PackedScene", f"weapons/{prop.name}.glb", "model"),
        _section(header, transform=grip_on_bone("Left")),
    ]
    return "\n".join(parts)


def _section(header: str, **properties: object) -> str:
    lines = [f"[{header}]", *(f"{k} = {_value(v)}" for k, v in properties.items())]
    return "\n".join(lines) + "\n"


def _value(value: object) -> str:
    if isinstance(value, Transform):
        axes = [(value.rotation @ axis).parts() for axis in (X, Y, Z)]
        rows = [n for row in zip(*axes, strict=True) for n in row]
        return f"Transform3D({', '.join(map(_value, (*rows, *value.origin.parts())))})"
    if isinstance(value, Vec):
        return f"Vector3({', '.join(map(_value, value.parts()))})"
    return str(round(value, 6) + 0.0 if isinstance(value, float) else value)


def _external(kind: str, path: str, name: str) -> str:
    return _section(f'ext_resource type="{kind}" path="{FOLDER}/{path}" id="{name}"')


def _node(name: str, kind: str, parent: str = ".", **properties: object) -> str:
    return _section(f'node name="{name}" type="{kind}" parent="{parent}"', **properties)


def _instance(name: str, scene: str, parent: str = ".", **properties: object) -> str:
    header = f'node name="{name}" parent="{parent}" instance=ExtResource("{scene}")'
    return _section(header, **properties)


def _seconds(frames: int) -> float:
    return round(frames / FPS, 4)


def _fighter(moveset: Moveset, held: dict[str, Prop]) -> str:
    style = moveset.style
    clips = {
        f"{'landing' if clip == 'land' else clip}_animation": f'&"{style.clip_name(clip)}"'
        for clip in BODY_CLIPS
    }
    parts = [
        _section("gd_scene format=3"),
        _external("PackedScene", "mannequin.glb", "mannequin"),
        *(
            _external("PackedScene", f"weapons/{style.name}{SUFFIXES[bone]}.tscn", bone)
            for bone in held
        ),
        _section(
            'sub_resource type="CapsuleShape3D" id="capsule"', radius=0.35, height=1.8
        ),
        _section(
            f'node name="{style.name.title()}Fighter" type="CombatCharacterBody"',
            collision_layer=4,
            collision_mask=7,
            run_speed=RUN.velocity.length(),
            sprint_speed=SPRINT.velocity.length(),
            strafe_speed=STRAFE_SPEED,
            **{
                f"clip_speed_{name}": it.velocity.length() for name, it in GAITS.items()
            },
            jump_height=1.1,
            gravity_scale=2.0,
            dodge_distance=ROLL_DISTANCE,
            dodge_duration=_seconds(ROLL_FRAMES),
            **clips,
        ),
        _node(
            "Shape",
            "CollisionShape3D",
            position=Y * 0.9,
            shape='SubResource("capsule")',
        ),
        _instance("Mannequin", "mannequin", rotation="Vector3(0, 3.1415927, 0)"),
    ]
    for bone in dict.fromkeys(("RightHand", "LeftHand", *held)):
        parts.append(
            _node(
                bone,
                "BoneAttachment3D",
                bone_name=f'"{bone}"',
                use_external_skeleton="true",
                external_skeleton='NodePath("../Mannequin/GeneralSkeleton")',
            )
        )
        if bone in held:
            parts.append(_instance(held[bone].name.title(), bone, bone))
    parts += [
        _node(
            "Vitals",
            "CombatVitals",
            team=2,
            stamina_regen_rate=45.0,
            stamina_regen_delay=0.8,
        ),
        _node("Guard", "CombatGuard", stamina_per_damage=1.5),
        _node("LockPoint", "CombatLockPoint", position=Y * 1.25),
        _node("Trail", "CombatTrail"),
        _node("Feedback", "CombatFeedback"),
    ]
    return "\n".join(parts)


def _weapon(moveset: Moveset, bone: str, prop: Prop) -> str:
    """Only the right hand's has the moveset. The kit uses the others alongside it."""
    parts = [_section("gd_scene format=3")]
    properties: dict[str, object] = {}
    if prop.model:
        parts.append(_external("PackedScene", f"weapons/{prop.name}.glb", "model"))
    if bone.endswith("Hand"):
        grip = grip_on_bone(bone.removesuffix("Hand"))
        properties |= {"transform": grip, "grip_transform": grip}
    if bone == "RightHand":
        path = f"weapons/{moveset.style.name}_moves.tres"
        parts.append(_external("CombatMoveset", path, "moves"))
        properties["moveset"] = 'ExtResource("moves")'
    parts.append(
        _section(
            f'node name="{prop.name.title()}" type="MeleeWeapon" '
            'node_paths=PackedStringArray("blade_base", "blade_tip")',
            **properties,
            blade_base='NodePath("Base")',
            blade_tip='NodePath("Tip")',
            blade_radius=prop.radius,
            target_mask=7,
        )
    )
    if prop.model:
        parts.append(_instance("Model", "model"))
    parts.append(_node("Base", "Marker3D", position=prop.base))
    parts.append(_node("Tip", "Marker3D", position=prop.tip))
    parts += (_window(attack) for attack in moveset.attacks if attack.limb == bone)
    return "\n".join(parts)


def _window(attack: Attack) -> str:
    finishes = attack.name in ("light_3", "heavy")
    return _node(
        attack.name.title().replace("_", ""),
        "AttackTraceNotify",
        animation=f'&"{attack.clip.name}"',
        start_time=_seconds(attack.strike[0]),
        end_time=_seconds(attack.strike[1]),
        damage=float(attack.damage),
        knockback=5.0 if finishes else 3.0 if attack.name in SITUATIONS else 1.5,
        poise_damage=attack.damage * (1.5 if finishes else 1.0),
    )


def _moves(moveset: Moveset) -> str:
    parts = [_section('gd_resource type="CombatMoveset" format=3')]
    for attack in moveset.attacks:
        parts += _move(attack)
    moves = ", ".join(f'SubResource("{attack.name}")' for attack in moveset.attacks)
    return "\n".join(
        [*parts, _section("resource", moves=f"Array[CombatMove]([{moves}])")]
    )


def _move(attack: Attack) -> list[str]:
    """A move, after the spans in which a guard or a dodge can cancel it."""
    name, (start, end) = attack.name, attack.strike
    properties: dict[str, object] = {
        "animation": f'&"{attack.clip.name}"',
        "name": f'&"{name}"',
        "attack_duration": _seconds(attack.follow_through),
        "stamina_cost": float(round(attack.damage * (0.65 if attack.charge else 0.5))),
        "travel_distance": attack.travel,
        "lunge_distance": attack.travel + 1,
        "lunge_gap": attack.distance,
    }
    spans = [] if name in SITUATIONS else [(0, start - 4)]
    if name in SITUATIONS:
        properties["situation"] = SITUATIONS[name]
    elif name in ("light_1", "light_2"):
        spans.append((end, attack.follow_through))
    else:
        properties["recovery_lock_time"] = 0.1
    if attack.charge:
        properties |= {
            "input": '&"heavy"',
            "turn_speed_degrees": 300.0,
            "charge_time": 0.8,
            "charge_pose_time": _seconds(attack.charge),
        }
    windows = {f"{name}_cancel_{i}": span for i, span in enumerate(spans, 1)}
    if windows:
        listed = ", ".join(f'SubResource("{window}")' for window in windows)
        properties["windows"] = f"Array[CombatWindow]([{listed}])"
    return [
        *(
            _section(
                f'sub_resource type="CombatWindow" id="{window}"',
                start_time=_seconds(opens),
                end_time=_seconds(closes),
            )
            for window, (opens, closes) in windows.items()
        ),
        _section(f'sub_resource type="CombatMove" id="{name}"', **properties),
    ]
