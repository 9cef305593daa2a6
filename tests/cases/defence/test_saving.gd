extends FighterCase
## Vitals in a save file.


func test_state_survives_json():
	await begin()
	var saved = {max_health = 150.0, health = 42.5, stamina = 7.0, max_poise = 30.0, team = 3}
	var other = add(Build.with(CombatVitals.new(), saved))
	check(vitals.load_state(JSON.parse_string(JSON.stringify(other.save_state()))))
	for property in saved:
		check_eq(vitals.get(property), saved[property], property)


func test_loading_a_dead_state_lays_the_fighter_down_without_died():
	await begin()
	var alive = vitals.save_state()
	heard.watch(vitals)
	vitals.load_state(alive.merged({"health": 0}, true))
	await ticks(2)
	check_eq([body.action, heard.events], [CombatCharacterBody.ACTION_DEAD, ["health"]])
	vitals.load_state(alive)
	await ticks(2)
	check_eq(body.action, CombatCharacterBody.ACTION_FREE)


func test_bad_state_is_reported_and_changes_nothing():
	await begin()
	var before = vitals.save_state()
	var faults = {
		"max_health": 0, "stamina": "lots", "poise": NAN, "team": 1.5, "max_stamina": null
	}
	for key in faults:
		expect_error(['"%s"' % key])
		check(not vitals.load_state(before.merged({"health": 5, key: faults[key]}, true)), key)
	check_eq(vitals.save_state(), before)


func test_dictionary_from_elsewhere_is_refused():
	await begin()
	expect_error(["save_state"])
	check(not vitals.load_state({}))
