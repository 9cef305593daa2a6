extends TraceCase

const SCENES = "res://addons/melee_kit/scenes/%s.tscn"

var played = []


func test_a_swing_a_hit_and_a_wall_each_play_once_though_both_sides_have_feedback():
	add_rig()
	var ball = add_ball_at(0.4)
	add_scenery(Vector3.ONE * 0.2, Rig.at(0.62, 1.3))
	for host in [self, rig.root, rig.weapon, ball]:
		_listen(host)
	await swing(2.0)
	check_eq(
		_cues(), [CombatFeedback.CUE_SWING, CombatFeedback.CUE_HIT, CombatFeedback.CUE_OBSTACLE]
	)
	check_eq(played.map(func(it): return it.host), [rig.weapon, ball, rig.weapon])
	check_near(played[1].position, only_hit().position, 0.001)


func test_guard_outcomes_have_cues_and_sounds_of_their_own():
	var fighter = await _add_fighter("fighter")
	fighter.get_node("Feedback").free()
	_listen(fighter)
	fighter.request(&"guard")
	await ticks(2)
	for damage in [1.0, 500.0, 1.0]:
		await _strike(fighter, damage)
		await run_for(0.6)
	check_eq(
		_cues(),
		[CombatFeedback.CUE_PARRY, CombatFeedback.CUE_BLOCK, CombatFeedback.CUE_GUARD_BREAK]
	)
	var feedback = _listen(self)
	var names = ["swing", "hit", "block", "parry", "break", "wall"]
	for cue in names.size():
		var at = Vector3.ONE * (cue + 10)
		feedback.play(cue, at)
		await _frames()
		var file = load("res://addons/melee_kit/sounds/%s.wav" % names[cue])
		check_near(_voices_at(at)[0].stream.get_length(), file.get_length(), 0.002, names[cue])


func test_an_effect_that_is_set_comes_before_a_built_in_one():
	add_rig()
	_listen(add_ball_at(0.5))
	var effect = Build.with(CombatEffect.new(), {sound = _beep()})
	var feedback = _listen(rig.weapon)
	feedback.hit_effect = effect
	var streams = []
	feedback.played.connect(func(_cue, at): streams.append(_voices_at(at)[0].stream))
	await swing(2.0)
	check_eq(played[1].host, rig.weapon)
	check_eq(streams[1], effect.sound)


func test_each_part_can_be_switched_off():
	var at = Vector3(3, 4, 5)
	var feedback = _listen(self)
	var off = {sound_enabled = false, particles_enabled = false, flash_enabled = false}
	feedback.hit_effect = Build.with(CombatEffect.new(), off)
	feedback.play(CombatFeedback.CUE_HIT, at)
	await _frames()
	check_eq([_voices_at(at), _shown("MeshInstance3D", at)], [[], []])
	feedback.hit_effect.flash_enabled = true
	feedback.play(CombatFeedback.CUE_HIT, at)
	await _frames()
	check_eq(_shown("MeshInstance3D", at)[0].material_override.get_shader_parameter("sparks"), 0.0)
	feedback.enabled = false
	feedback.play(CombatFeedback.CUE_HIT, at)
	await _frames()
	check_eq(played.size(), 2)


func test_a_particle_scene_is_started_and_freed():
	var source = Build.with(CPUParticles3D.new(), {emitting = false})
	var scene = PackedScene.new()
	scene.pack(source)
	source.free()
	var feedback = _listen(self)
	feedback.hit_effect = Build.with(
		CombatEffect.new(), {particles = scene, particles_lifetime = 0.2}
	)
	feedback.play(CombatFeedback.CUE_HIT, Vector3.ONE)
	await _frames()
	var made = _shown("CPUParticles3D", Vector3.ONE)[0]
	check(made.emitting)
	await run_for(0.3)
	check(not is_instance_valid(made))


func test_a_move_with_its_own_swing_sound_gets_no_other():
	var fighter = await _add_fighter("fighter")
	var move = fighter.weapon.moveset.moves[0].duplicate()
	fighter.weapon.moveset = Build.with(CombatMoveset.new(), {moves = [move] as Array[CombatMove]})
	var counts = []
	for sound in [null, _beep()]:
		move.swing_sound = sound
		fighter.request(&"light")
		fighter.release(&"light")
		var cue_and_position = await fighter.get_node("Feedback").played
		counts.append(_voices_at(cue_and_position[1]).size())
		await run_for(1.5)
	check_eq(counts, [1, 0])


func test_only_the_camera_of_the_player_concerned_shakes():
	var player = await _add_fighter("player")
	var other = add(
		Build.with(load(SCENES % "fighter").instantiate(), {position = Vector3.RIGHT * 5})
	)
	await run_for(1.0)
	check_eq(await _roll_after_hit(player, other), 0.0)
	check(await _roll_after_hit(player, player) > 0.0)
	await run_for(1.0)
	player.get_node("Feedback").hit_effect = Build.with(CombatEffect.new(), {shake_scale = 0.0})
	check_eq(await _roll_after_hit(player, player), 0.0)


func test_effects_are_pooled_and_outlive_a_handler_that_frees_their_node():
	var feedback = _listen(self)
	for frame in 30:
		for i in 20:
			feedback.play(i % 6, Vector3.UP * 50)
		await _frames()
	feedback.played.connect(func(_cue, _at): feedback.queue_free())
	feedback.play(CombatFeedback.CUE_PARRY, Vector3.UP * 50)
	await _frames()
	check_eq(_shown("MeshInstance3D", Vector3.UP * 50).size(), 32)
	check(_stage().get_child_count() <= 32 + 16)
	await run_for(0.7)
	check_eq(_shown("MeshInstance3D", Vector3.UP * 50), [])


func test_bad_input_is_reported_or_made_safe():
	var feedback = _listen(self)
	expect_error(["no cue 6", "CUE_"])
	feedback.play(6, Vector3.ZERO)
	expect_error(["finite position"])
	feedback.play(0, Vector3.INF)
	feedback.hit_effect = CombatEffect.new()
	for value in [NAN, INF, -INF]:
		for property in feedback.hit_effect.get_property_list():
			if property.type == TYPE_FLOAT:
				feedback.hit_effect.set(property.name, value)
		feedback.play(CombatFeedback.CUE_HIT, Vector3.ZERO)
		await _frames()
	check_eq(played.size(), 3)


func _listen(host):
	var feedback = CombatFeedback.new()
	host.add_child(feedback)
	feedback.played.connect(func(cue, at): played.append({cue = cue, position = at, host = host}))
	return feedback


func _cues():
	return played.map(func(it): return it.cue)


func _frames():
	await get_tree().process_frame
	await get_tree().process_frame


func _add_fighter(scene):
	add_scenery(Vector3(40, 1, 40), Vector3.DOWN / 2)
	var fighter = add(load(SCENES % scene).instantiate())
	await ticks(5)
	return fighter


func _strike(target, damage):
	Build.with(CombatHit.new(), {damage = damage, direction = Vector3.BACK}).deliver(target)
	await _frames()


func _roll_after_hit(player, target):
	await _strike(target, 1.0)
	return snappedf(absf(player.get_node("Camera").get_camera_transform().basis.x.y), 0.00001)


func _beep():
	var silence = PackedByteArray()
	silence.resize(4000)
	return Build.with(AudioStreamWAV.new(), {data = silence})


func _stage():
	return get_viewport().get_node("CombatEffects")


func _shown(type, at):
	var is_there = func(it): return it.is_class(type) and it.visible and it.position == at
	return _stage().get_children().filter(is_there)


func _voices_at(at):
	return _shown("AudioStreamPlayer3D", at)
