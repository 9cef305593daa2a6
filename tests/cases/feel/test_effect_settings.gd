extends TraceCase
## What each setting of an effect changes in the sound that plays and the burst that is drawn.

var feedback


func test_each_cue_plays_its_own_effect():
	var cues = {
		swing_effect = CombatFeedback.CUE_SWING,
		hit_effect = CombatFeedback.CUE_HIT,
		block_effect = CombatFeedback.CUE_BLOCK,
		parry_effect = CombatFeedback.CUE_PARRY,
		guard_break_effect = CombatFeedback.CUE_GUARD_BREAK,
		obstacle_effect = CombatFeedback.CUE_OBSTACLE,
	}
	feedback = add(CombatFeedback.new())
	for property in cues:
		feedback.set(property, Build.with(CombatEffect.new(), {sound = Sounds.silence(0.05)}))
	for property in cues:
		var played = await _play(cues[property])
		check_eq(played.voice.stream, feedback.get(property).sound, property)


func test_the_sound_has_the_effects_volume_and_pitch():
	var played = await _play_hit({volume_db = -9.0, pitch_scale = 1.5, pitch_variation = 0.0})
	check_eq([played.voice.volume_db, played.voice.pitch_scale], [-9.0, 1.5])


func test_the_pitch_strays_both_ways_within_its_variation():
	var pitches = []
	for time in 8:
		pitches.append((await _play_hit({pitch_variation = 0.5})).voice.pitch_scale)
	check(pitches.min() >= 0.5 and pitches.min() < 0.8, str(pitches))
	check(pitches.max() <= 1.5 and pitches.max() > 1.2, str(pitches))


func test_the_sparks_and_the_star_are_scaled_apart():
	var plain = (await _play_hit({})).look
	for row in [[2.0, 1.0], [1.0, 3.0]]:
		var look = (await _play_hit({particles_scale = row[0], flash_scale = row[1]})).look
		check_near(look.reach / plain.reach, row[0], 0.001)
		check_near(look.thickness / plain.thickness, row[0], 0.001)
		check_near(look.radii.x / plain.radii.x, row[1], 0.001)


func test_a_colour_replaces_the_outcomes_own_as_far_as_its_alpha_says():
	var plain = (await _play_hit({})).look
	for alpha in [1.0, 0.5]:
		var colours = {particles_color = Color(0, 1, 0, alpha), flash_color = Color(0, 0, 1, alpha)}
		var look = (await _play_hit(colours)).look
		check_near(_rgb(look.spark_color), _rgb(plain.spark_color.lerp(Color.GREEN, alpha)), 0.001)
		check_near(_rgb(look.flash_color), _rgb(plain.flash_color.lerp(Color.BLUE, alpha)), 0.001)


func test_a_struck_target_stays_dark_if_the_effect_says_so():
	var output = Screen.run(self, "res://cases/feel/flash_target_on_a_screen.gd")
	if output != null:
		check("lit [false, true]" in output, output)


func _play_hit(properties):
	if feedback == null:
		feedback = add(CombatFeedback.new())
	feedback.hit_effect = Build.with(CombatEffect.new(), properties)
	return await _play(CombatFeedback.CUE_HIT)


## The sound's player as `voice`, and what the burst's shader is given as `look`.
func _play(cue):
	# A place of its own, since earlier effects may still show.
	var place = Vector3(Engine.get_process_frames() % 1000, 70, 0)
	feedback.play(cue, place)
	await feedback.played
	var played = {look = {}}
	for node in get_viewport().get_node("CombatEffects").get_children():
		if node.position == place and node is AudioStreamPlayer3D:
			played.voice = node
		elif node.position == place:
			for parameter in ["reach", "thickness", "radii", "spark_color", "flash_color"]:
				played.look[parameter] = node.material_override.get_shader_parameter(parameter)
	await get_tree().process_frame
	return played


func _rgb(colour):
	return Vector3(colour.r, colour.g, colour.b)
