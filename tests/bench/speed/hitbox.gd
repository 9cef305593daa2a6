extends Area3D
## The usual simple hitbox: an area that is on during the strike.

signal hit_landed(target: Object)

const Sweep = preload("sweep.gd")

var player: AnimationPlayer


func _ready() -> void:
	var blade := CapsuleShape3D.new()
	blade.radius = 0.03
	blade.height = 1.06
	var collision := CollisionShape3D.new()
	collision.shape = blade
	collision.position.y = 0.5
	add_child(collision)
	collision_layer = 0
	collision_mask = 4
	monitoring = false
	body_entered.connect(hit_landed.emit)


func _physics_process(_delta: float) -> void:
	var time := player.current_animation_position if player.is_playing() else 0.0
	var inside := time >= Sweep.START and time <= Sweep.END
	if monitoring != inside:
		monitoring = inside
