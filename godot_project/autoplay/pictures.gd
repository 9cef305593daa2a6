extends "session.gd"
## Photographs the bot's games. The arguments are "readme" or "tour", and a folder. Only the frames
## that are kept are drawn.

var _folder := OS.get_cmdline_user_args()[1]


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	# A sky that is freed before it is ever drawn leaks its textures.
	scene_changed.connect(RenderingServer.force_draw)
	if OS.get_cmdline_user_args()[0] == "readme":
		await _readme()
	else:
		await _tour_arena()
		await _tour_move("Duel", &"finisher", 50)
		await _tour_move("AirCombo", &"slam", 8)
		await _tour_move("ShieldLine", &"backstab", 40)
		await _tour_top_down()
		await _tour_yard()
	leave(0)


func add_bot() -> Bot:
	var bot := super()
	bot.vitals.died.connect(push_error.bind("The bot lost, so the pictures cannot be finished."))
	bot.vitals.died.connect(leave.bind(1))
	return bot


func _readme() -> void:
	await enter("Arena")
	var bot := add_bot()
	await _wave(1)
	await bot.player.get_node("Guard").blocked
	for frame in 90:
		await _shoot("frame_%03d" % frame, 2)
	var boss: CombatCharacterBody = await current_scene.get_node("Duel").enemy_spawned
	await _shockwave(boss)
	_look_across(bot.player, boss)
	await _shoot("picture", 2)


func _tour_arena() -> void:
	await open_menu()
	await _shoot("menu", 30)
	await enter("Arena")
	var bot := add_bot()
	await _wave(1)
	await bot.player.get_node("Guard").parried
	await _shoot("arena_parry", 3)
	await _wave(2)
	await bot.player.weapon_changed
	await bot.player.weapon.hit_landed
	await _shoot("arena_hammer", 2)
	var boss: CombatCharacterBody = await current_scene.get_node("Duel").enemy_spawned
	await _shoot("boss_entrance", 90)
	await _shockwave(boss)
	await _shoot("boss_shockwave")
	await current_scene.get_node("Hud").finished
	await _shoot("victory")

	await enter("Arena")
	current_scene.get_node("Waves").auto_start = false
	current_scene.get_node("Duel").start()
	boss = await current_scene.get_node("Duel").enemy_spawned
	pad.tap(JOY_BUTTON_RIGHT_STICK)
	await boss.get_node("Grab").began
	await frames(50)
	var camera := _look_across(current_scene.get_node("Player"), boss)
	await _shoot("boss_grab")
	camera.free()
	await current_scene.get_node("Hud").finished
	await _shoot("defeat")


## Shows a level some frames into the bot's first use of a move.
func _tour_move(level: String, move: StringName, after: int) -> void:
	await enter(level)
	var bot := add_bot()
	var started: CombatMove
	while not started or started.name != move:
		started = await bot.player.attack_started
	await _shoot(level.to_snake_case(), after)


func _tour_top_down() -> void:
	await enter("TopDown")
	var bot := add_bot()
	await bot.player.get_node("Hand/Sword/Whirl").began
	await _shoot("top_down_whirl", 14)
	await bot.player.get_node("Hand/Sword/Backhand").began
	await _shoot("top_down_cone", 5)
	pad.tap(JOY_BUTTON_START)
	await _shoot("pause", 2)
	pad.tap(JOY_BUTTON_START)
	await current_scene.get_node("Horde").completed
	await _shoot("top_down_rout", 50)


func _tour_yard() -> void:
	await enter("Yard")
	current_scene.get_node("Hud/Tools/%Rate").value = 15
	pad.tap(JOY_BUTTON_BACK)
	pad.tilt(Vector2.UP)
	await frames(30)
	pad.tilt(Vector2.ZERO)
	for swing in 5:
		pad.tap(JOY_BUTTON_X)
		await frames(26)
	await _shoot("yard", 8)


func _wave(index: int) -> void:
	while current_scene.get_node("Waves").get_wave_index() < index:
		await process_frame


func _shockwave(boss: CombatCharacterBody) -> void:
	await boss.get_node("Shockwave").began
	await frames(14)


## Frames two fighters from the side, with the sun behind the camera and no controls.
func _look_across(first: Node3D, second: Node3D) -> Camera3D:
	var middle := first.global_position.lerp(second.global_position, 0.5) + Vector3.UP * 1.2
	var side := first.global_position.direction_to(second.global_position).cross(Vector3.UP)
	var camera := Camera3D.new()
	camera.fov = 48.0
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	current_scene.add_child(camera)
	side = (side * signf(side.x + side.z) + Vector3.BACK * 0.3).normalized()
	camera.look_at_from_position(middle + side * 6.5 + Vector3.UP * 1.3, middle)
	current_scene.get_node("Hud/Screen/Controls").hide()
	current_scene.get_node("Player/LockOn").indicator_visible = false
	camera.make_current()
	return camera


func _shoot(picture: String, after := 0) -> void:
	await frames(after)
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	root.get_texture().get_image().save_png(_folder.path_join(picture + ".png"))
	await frames(1)
