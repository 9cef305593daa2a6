extends SceneTree
## Starts the demo's levels from its menu, as a player would.

const Bot := preload("bot.gd")
const Gamepad := preload("gamepad.gd")
## By the level's name. Any other gets the plain bot.
const BOTS: Dictionary[StringName, GDScript] = {
	&"Arena": preload("duellist.gd"),
	&"Duel": preload("fencer.gd"),
	&"AirCombo": preload("juggler.gd"),
	&"ShieldLine": preload("skirmisher.gd"),
}

var pad := Gamepad.new()


func frames(count: int) -> void:
	for frame in count:
		await process_frame


func open_menu() -> void:
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await scene_changed


## `level` is the name of its button.
func enter(level: String) -> void:
	await open_menu()
	for step in current_scene.get_node("%Levels").get_node(level).get_index():
		pad.tap(JOY_BUTTON_DPAD_DOWN)
		await frames(2)
	pad.tap(JOY_BUTTON_A)
	await scene_changed


func add_bot() -> Bot:
	var bot: Bot = BOTS.get(current_scene.name, Bot).new()
	current_scene.add_child(bot)
	return bot


func leave(exit_code: int) -> void:
	unload_current_scene()
	# Godot reports a sound as leaked unless the mixer has had time to let go of it.
	await frames(2)
	OS.delay_msec(300)
	await frames(2)
	quit(exit_code)
