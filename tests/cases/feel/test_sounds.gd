extends FighterCase
## Every sound goes through one pool, and ends.


func test_a_looping_sound_plays_once_through():
	await begin()
	var sounds = [Sounds.silence(0.5, true), Sounds.silence(0.5, true)]
	first_move().swing_sound = sounds[0]
	tap()
	await run_for(0.4)
	var feedback = add(CombatFeedback.new())
	feedback.hit_effect = Build.with(CombatEffect.new(), {sound = sounds[1]})
	feedback.play(CombatFeedback.CUE_HIT, Vector3.ZERO)
	await run_for(0.3)
	var players = sounds.map(func(it): return Sounds.voices(self, it.get_instance_id()).front())
	check_eq(players.map(func(it): return it.playing), [true, true])
	await run_for(0.5)
	check_eq(players.map(func(it): return it.playing), [false, false])


func test_a_crowds_swings_share_sixteen_voices():
	await begin()
	var ids = []
	for index in 24:
		var made = make_fighter({position = Vector3(index * 3 - 36, 0, 9)})
		made.weapon.moveset.moves[0].swing_sound = Sounds.silence(3.0)
		ids.append(made.weapon.moveset.moves[0].swing_sound.get_instance_id())
		add(made.root).request(&"light")
	await run_for(0.5)
	check_eq(ids.filter(func(id): return not Sounds.voices(self, id).is_empty()).size(), 16)


func test_a_swing_sound_goes_on_the_bus_of_the_fighters_feedback():
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Blades")
	await begin()
	body.add_child(Build.with(CombatFeedback.new(), {bus = &"Blades"}))
	first_move().swing_sound = Sounds.silence(0.3)
	tap()
	await run_for(0.4)
	var players = Sounds.voices(self, first_move().swing_sound.get_instance_id())
	check_eq(players.map(func(it): return it.bus), [&"Blades"])
	await run_for(0.5)
	AudioServer.remove_bus(1)
