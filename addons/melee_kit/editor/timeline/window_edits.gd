@tool
extends RefCounted
## Edits the windows and cues of a take. Each method returns a sentence for the user.

const EditedScene := preload("../edited_scene.gd")
const Edits := preload("../edits.gd")
const Take := preload("take.gd")

const NEW_LENGTH := 0.15
const MILLISECOND := 0.001

var _edits: Edits


func _init(edits: Edits) -> void:
	_edits = edits


func add_hit_window(take: Take, time: float) -> String:
	var span := _span_from(take, time)
	_edits.begin("Add Hit Window")
	var window := _add_node(take, span)
	_edits.commit()
	EditedScene.select(window)
	return "Added %s." % window.name


func add_move_window(take: Take, kind: int, time: float) -> String:
	if not EditedScene.can_edit(take.move):
		return EditedScene.FOREIGN
	var window := CombatWindow.new()
	window.kind = kind
	_place(window, _span_from(take, time))
	var windows := take.move.windows.duplicate()
	windows.append(window)
	_edits.begin("Add Window")
	_edits.change(take.move, &"windows", windows)
	_edits.commit()
	return "Added a window to %s." % take.move.get_move_name()


func add_cue(take: Take, time: float) -> String:
	var fighter := EditedScene.fighter_of(take.weapon)
	if not EditedScene.can_edit(fighter):
		return EditedScene.FOREIGN
	var cue := CombatCue.new()
	cue.name = _name_for(take, "Cue")
	cue.animation = take.clip
	cue.time = minf(snappedf(time, MILLISECOND), take.length)
	_edits.begin("Add Cue")
	_edits.add_node(fighter, cue)
	_edits.commit()
	EditedScene.select(cue)
	return "Added %s. Give it a Sound or an Effect in the inspector." % cue.name


## [param window] may also be a cue.
func remove(take: Take, window: Object) -> String:
	if window is Node:
		if window.owner != EditedScene.root() or _is_inherited(window):
			return EditedScene.FOREIGN
		_edits.begin("Remove Cue" if window is CombatCue else "Remove Hit Window")
		_edits.remove_node(window)
	elif EditedScene.can_edit(take.move):
		var windows := take.move.windows.duplicate()
		windows.erase(window)
		_edits.begin("Remove Window")
		_edits.change(take.move, &"windows", windows)
	else:
		return EditedScene.FOREIGN
	_edits.commit()
	return "Removed the cue." if window is CombatCue else "Removed the window."


## Moves the nearest window onto each strike, so that its damage is kept, or else adds one.
func suggest(take: Take) -> String:
	var spans: PackedVector2Array = CombatAuthoring.suggest_windows(take.weapon, take.clip)
	if spans.is_empty():
		return "No strike found in this clip. Check that the weapon has a Blade Tip and moves."
	var spare := take.hit_windows.filter(_follows_weapon)
	if not spare.all(EditedScene.can_edit):
		return EditedScene.FOREIGN
	var owners := _match(spans, spare)
	_edits.begin("Suggest Windows")
	for index: int in spans.size():
		if index in owners:
			_edits.change(owners[index], &"start_time", snappedf(spans[index].x, MILLISECOND))
			_edits.change(owners[index], &"end_time", snappedf(spans[index].y, MILLISECOND))
		else:
			_add_node(take, spans[index])
	_edits.commit()
	var counts := [spans.size(), owners.size(), spans.size() - owners.size()]
	return "Strikes found: %d. Windows moved: %d, added: %d." % counts


## Windows by the index of their span. The nearest pairs are made first.
func _match(spans: PackedVector2Array, windows: Array) -> Dictionary:
	var pairs: Array[Array] = []
	for index: int in spans.size():
		for window: AttackTraceNotify in windows:
			var gap := spans[index].distance_to(Vector2(window.start_time, window.end_time))
			pairs.append([gap, index, window])
	pairs.sort_custom(func(a: Array, b: Array) -> bool: return a[0] < b[0])
	var owners := {}
	for pair: Array in pairs:
		if pair[1] not in owners and pair[2] not in owners.values():
			owners[pair[1]] = pair[2]
	return owners


func _follows_weapon(window: AttackTraceNotify) -> bool:
	return window.mode in [AttackTraceNotify.MODE_BLADE, AttackTraceNotify.MODE_WEAPON_SHAPE]


func _add_node(take: Take, span: Vector2) -> AttackTraceNotify:
	var parent := _home_for(take.weapon)
	var window := AttackTraceNotify.new()
	window.name = _name_for(take, "Hit")
	window.animation = take.clip
	_place(window, span)
	if take.weapon.blade_tip == null and take.weapon.shape != null:
		window.mode = AttackTraceNotify.MODE_WEAPON_SHAPE
	if parent != take.weapon:
		window.weapon = take.weapon
	_edits.add_node(parent, window)
	return window


func _name_for(take: Take, suffix: String) -> String:
	return take.clip.get_file().to_pascal_case().validate_node_name() + suffix


## The weapon, or the nearest node above it that this scene can add to.
func _home_for(weapon: Node) -> Node:
	var node := weapon
	while not EditedScene.can_edit(node):
		node = node.get_parent()
	return node


func _is_inherited(node: Node) -> bool:
	var path := EditedScene.root().scene_file_path
	if not ResourceLoader.exists(path):
		return false
	var base: PackedScene = load(path).get_state().get_node_instance(0)
	if base == null:
		return false
	var parent_scene := base.instantiate()
	var is_there := parent_scene.has_node(EditedScene.root().get_path_to(node))
	parent_scene.free()
	return is_there


func _span_from(take: Take, time: float) -> Vector2:
	var end := minf(time + NEW_LENGTH, take.length)
	return Vector2(maxf(end - NEW_LENGTH, 0.0), end)


func _place(window: Object, span: Vector2) -> void:
	window.start_time = snappedf(span.x, MILLISECOND)
	window.end_time = snappedf(span.y, MILLISECOND)
