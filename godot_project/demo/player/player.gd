extends CharacterBody3D
## A plain controller that plays its own clips. The sword's nodes do all the hitting.

const SPEED := 4.5
const ACCELERATION := 40.0
const TURN_RATE := 14.0
const CHAIN: Array[StringName] = [&"attack_1", &"attack_2", &"attack_3"]
## When each attack's follow-through ends, in clip seconds.
const FOLLOW_THROUGH: Array[float] = [0.55, 0.5, 0.75]

var _attack_wanted := false

@onready var _clips: AnimationPlayer = $Knight/AnimationPlayer
@onready var _sword: MeleeWeapon = $Hand/Sword
@onready var _camera: Node3D = $FollowCamera


func _ready() -> void:
	_clips.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"attack"):
		_attack_wanted = true
	elif event.is_action_pressed(&"toggle_debug_draw"):
		_sword.debug_draw = not _sword.debug_draw


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	var direction := Vector3(stick.x, 0.0, stick.y).rotated(Vector3.UP, _camera.global_rotation.y)
	if direction:
		var heading := atan2(-direction.x, -direction.z)
		rotation.y = lerp_angle(rotation.y, heading, 1.0 - exp(-TURN_RATE * delta))
	if not _is_swinging():
		_choose_clip(direction != Vector3.ZERO)

	var wanted := Vector3.ZERO if _is_swinging() else direction * SPEED
	wanted.y = velocity.y
	velocity = velocity.move_toward(wanted, ACCELERATION * delta) + get_gravity() * delta
	move_and_slide()


func _is_swinging() -> bool:
	var link := CHAIN.find(_clips.current_animation)
	return link >= 0 and _clips.current_animation_position < FOLLOW_THROUGH[link]


func _choose_clip(moving: bool) -> void:
	var link := CHAIN.find(_clips.current_animation)
	if _attack_wanted:
		_attack_wanted = false
		_clips.play(CHAIN[(link + 1) % CHAIN.size()], 0.08)
	elif moving or link < 0:
		var clip := &"run" if moving else &"idle"
		if _clips.current_animation != clip:
			_clips.play(clip, 0.15)
