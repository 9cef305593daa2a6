extends Node
## Shows a fighter's health, stamina and any posture, on the screen or over its head.

## Seconds for which lost health stays pale, and then takes to drain.
const HOLD_TIME := 0.35
const DRAIN_TIME := 0.4

## Whose bars to show. Left empty, it is the nearest [CombatVitals] above or beside.
@export var vitals: CombatVitals:
	set(value):
		_watch(false)
		vitals = value
		_watch(true)
## Hides the bars while the fighter is unhurt and rested, and once it is dead.
@export var auto_hide := false:
	set(value):
		if auto_hide and not value and is_node_ready() and vitals:
			set(&"visible", not _is_foreign)
		auto_hide = value
		if is_node_ready():
			_hide_if_idle()
## Draws the bars. Their colours are among its shader parameters.
@export var bars_material: ShaderMaterial

var _drain: Tween
var _is_hurt := false
var _is_tired := false
var _is_shaken := false
var _is_dead := false
var _is_foreign := false


func _ready() -> void:
	var is_found := not vitals
	vitals = vitals if vitals else _find_vitals()
	if not vitals:
		set(&"visible", false)
	elif is_found and is_class("CanvasLayer"):
		CombatWorld.of(self).control_changed.connect(_hide_if_foreign)
		_hide_if_foreign()


func _find_vitals() -> CombatVitals:
	var above := get_parent()
	while above:
		for child in above.get_children():
			if child is CombatVitals:
				return child
		above = above.get_parent()
	return null


func _watch(on: bool) -> void:
	if not is_instance_valid(vitals) or not is_node_ready() or not bars_material:
		return
	var handlers := {
		vitals.health_changed: _show_health,
		vitals.stamina_changed: _show_stamina,
		vitals.posture_changed: _show_posture,
	}
	for changed: Signal in handlers:
		if on:
			changed.connect(handlers[changed])
		elif changed.is_connected(handlers[changed]):
			changed.disconnect(handlers[changed])
	if on:
		set(&"visible", true)
		bars_material.set_shader_parameter(&"lost", 0.0)
		_show_health(vitals.health, vitals.max_health)
		_show_stamina(vitals.stamina, vitals.max_stamina)
		_show_posture(vitals.posture, vitals.max_posture)


func _show_health(health: float, max_health: float) -> void:
	var share := health / max_health if max_health > 0.0 else 0.0
	bars_material.set_shader_parameter(&"health", share)
	if _drain:
		_drain.kill()
	if share < bars_material.get_shader_parameter(&"lost") and is_inside_tree() and not _is_far():
		_drain = create_tween()
		_drain.tween_interval(HOLD_TIME)
		_drain.tween_property(bars_material, "shader_parameter/lost", share, DRAIN_TIME)
	else:
		bars_material.set_shader_parameter(&"lost", share)
	_is_hurt = health < max_health
	_is_dead = vitals.is_dead()
	_hide_if_idle()


## Over the head of a fighter that is too far off for a trail, lost health goes at once.
func _is_far() -> bool:
	var fighter := vitals.get_parent() as CombatCharacterBody
	return fighter != null and fighter.detail_level == 2 and is_class("Node3D")


func _show_stamina(stamina: float, max_stamina: float) -> void:
	var share := stamina / max_stamina if max_stamina > 0.0 else 0.0
	bars_material.set_shader_parameter(&"stamina", share)
	if _is_tired != (stamina < max_stamina):
		_is_tired = not _is_tired
		_hide_if_idle()


func _show_posture(posture: float, max_posture: float) -> void:
	var share := posture / max_posture if max_posture > 0.0 else 0.0
	bars_material.set_shader_parameter(&"posture", share)
	bars_material.set_shader_parameter(&"show_posture", max_posture > 0.0)
	_is_shaken = share > 0.0
	_hide_if_idle()


## Online, the screen has no room for the bars that another peer's player brings.
func _hide_if_foreign() -> void:
	if not is_inside_tree() or not is_instance_valid(vitals):
		return
	var fighter := vitals.get_parent()
	var is_player := not fighter.find_children("", "CombatPlayerInput", true, false).is_empty()
	if _is_foreign != (is_player and not CombatWorld.of(self).is_local(fighter)):
		_is_foreign = not _is_foreign
		set(&"visible", not _is_foreign)
		_hide_if_idle()


func _hide_if_idle() -> void:
	if auto_hide:
		var is_busy := _is_hurt or _is_tired or _is_shaken
		set(&"visible", is_busy and not _is_dead and not _is_foreign)
