extends Node
## The training yard, with a fighter made from the model that --character=FILE names as its player.

const YARD := preload("yard.tscn")
const BARS := preload("res://addons/melee_kit/scenes/screen_bars.tscn")
const OPTION := "--character="


func _ready() -> void:
	var path := ""
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with(OPTION):
			path = argument.trim_prefix(OPTION)
	var yard := make_yard(path)
	if yard == null:
		get_tree().quit(1)
	else:
		add_child(yard)


## Null, after an error, if no fighter can be made of the file.
static func make_yard(path: String) -> Node:
	var model := _load_model(path)
	if model == null:
		push_error('"%s" is not a glTF model. Give --character a .glb or .gltf file.' % path)
		return null
	var made := CombatAuthoring.make_fighter(model, CombatAuthoring.ROLE_PLAYER)
	if made.fighter == null:
		push_error('No fighter can be made of "%s". %s' % [path, made.missing[0]])
		return null
	for sentence: String in made.guessed:
		print("Guessed: ", sentence)
	for sentence: String in made.missing:
		print("Missing: ", sentence)
	var yard := YARD.instantiate()
	_replace_player(yard, made.fighter)
	return yard


static func _load_model(path: String) -> PackedScene:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if not FileAccess.file_exists(path) or document.append_from_file(path, state) != OK:
		return null
	var root := document.generate_scene(state, 30.0, false, false)
	if root == null:
		return null
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


static func _replace_player(yard: Node, guest: CombatCharacterBody) -> void:
	var player: CombatCharacterBody = yard.get_node("Player")
	guest.transform = player.transform
	guest.collision_layer = player.collision_layer
	guest.collision_mask = player.collision_mask
	for weapon: MeleeWeapon in CombatAuthoring.find_weapons(guest):
		weapon.target_mask = CombatAuthoring.find_weapons(player)[0].target_mask
	guest.add_child(BARS.instantiate())
	player.free()
	yard.add_child(guest)
	yard.get_node("Comparison").fighter = guest
	yard.get_node("Hud").player = guest
	var controls: PackedStringArray = yard.get_node("Hud").controls
	for lacking: String in ["Weapon", "Drink"]:
		controls.erase(lacking)
	yard.get_node("Hud").controls = controls
