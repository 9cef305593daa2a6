extends OnlineCase
## The attacker's screen decides whether a blade touches, and the defender's whether it is defended.

const HIT = CombatHit.OUTCOME_HIT
## The clip seconds at which the first attack of the ready sword meets a fighter in front of it.
const CONTACT = 0.345


func runner(level):
	put(level, "Hero", 1, Vector3.ZERO)
	put(level, "Foe", 2, Vector3(-12, 0, -1.3), FIGHTER, {knockback_speed = 0.0})


## Has Foe run past Hero, who swings when Foe is at `x` on `screen`.
func swing_at_runner(screen, x):
	server.get_node("Foe").move_intent = Vector3.RIGHT
	await until(func(): return screen.get_node("Foe").position.x > x)
	tap(levels[1].get_node("Hero"), &"light")
	await ticks(SETTLE + 20)


## Has Foe swing at Hero, whose player presses a button when it sees the clip at `time`.
func defend(action, time, attacker = server):
	var hero = levels[1].get_node("Hero")
	var seen = levels[1].get_node("Foe")
	tap(attacker.get_node("Foe"), &"light")
	await until(func(): return seen.get_action_time() >= time)
	hero.request(action)
	await ticks(SETTLE + 20)
	hero.release(action)
	await ticks(SETTLE)


func test_a_hit_is_shown_at_once_and_happens_once_on_every_peer():
	host(face_off)
	var client = await join(["Hero"])
	await join()
	var taken = listen("Foe/Vitals", &"hit_taken")
	var landed = listen("Hero/Hand/Sword", &"hit_landed")
	var changes = listen("Foe/Vitals", &"health_changed")
	var effects = listen("Foe/Feedback", &"played")
	var predicted = heard(network(client).hit_predicted)
	tap(client.get_node("Hero"), &"light")
	await until(func(): return predicted)
	await ticks(2)
	check_eq(counts(taken), [0, 0, 0])
	check_eq(counts(effects), [0, 1, 0])
	check_near(await worst_correction(client, SETTLE), 0.0, 0.005)
	for lists in [taken, landed, changes, effects]:
		check_eq(counts(lists), [1, 1, 1])
	check_everywhere("Foe/Vitals", "health", 88.0)
	check_near(taken[0][0][0].clip_time, CONTACT, 0.01)
	for index in levels.size():
		var hit = taken[index][0][0]
		var hero = levels[index].get_node("Hero")
		check_eq([hit.attacker, hit.target], [hero, levels[index].get_node("Foe")])
		check_eq([hit.weapon, hit.window], [hero.weapon, hero.weapon.get_node("Forehand")])
		check_eq([hit.move.name, hit.outcome, hit.damage_dealt], [&"forehand", HIT, 12.0])
		check_eq(hit.position, taken[0][0][0].position)


func test_a_hit_is_shown_once_however_long_the_line_is_silent_round_the_press():
	host(face_off)
	var client = await join(["Hero"])
	var end = client.multiplayer.multiplayer_peer
	var played = heard(client.get_node("Foe/Feedback").played)
	for silence in [[0, 10], [0, 25], [0, 45], [20, 25], [20, 50], [40, 30]]:
		server.get_node("Foe").position = server.get_node("Hero").position + Vector3(0, 0, -1.4)
		server.get_node("Hero").cancel()
		await ticks(SETTLE)
		end.tamper = func(_bytes): return []
		await ticks(silence[0])
		tap(client.get_node("Hero"), &"light")
		await ticks(silence[1])
		end.tamper = Callable()
		await ticks(2 * SETTLE)
		check_eq(played.size(), 1, str(silence))
		played.clear()
	check_everywhere("Foe/Vitals", "health", 28.0)


func test_a_hit_whose_news_is_held_up_for_seconds_is_not_shown_again():
	host(face_off)
	var client = await join(["Hero"])
	var played = heard(client.get_node("Foe/Feedback").played)
	tap(client.get_node("Hero"), &"light")
	await until(func(): return played)
	client.multiplayer.multiplayer_peer.is_deaf = true
	await ticks(180)
	client.multiplayer.multiplayer_peer.is_deaf = false
	await ticks(SETTLE)
	check_eq([played.size(), client.get_node("Foe/Vitals").health], [1, 88.0])


func test_a_rule_on_the_server_has_the_last_word():
	host(face_off)
	var client = await join(["Hero"])
	var proposed = levels.map(func(level): return heard(CombatWorld.of(level).hit_proposed))
	var taken = listen("Foe/Vitals", &"hit_taken")
	var rules = [
		func(hit): hit.veto(),
		func(hit): Build.with(hit, {damage = 3.0, tags = ["holy"], damage_types = {fire = 1}})
	]
	for rule in rules:
		CombatWorld.of(server).hit_proposed.connect(rule, CONNECT_ONE_SHOT)
		tap(client.get_node("Hero"), &"light")
		await ticks(120)
	check_eq([counts(proposed), counts(taken)], [[2, 0], [1, 1]])
	check_everywhere("Foe/Vitals", "health", 97.0)
	check_eq(
		[taken[1][0][0].tags, taken[1][0][0].get_damage_of(&"fire")],
		[PackedStringArray(["holy"]), 3.0]
	)


func test_a_runner_is_hit_where_the_attacker_saw_it():
	host(runner)
	var client = await join(["Hero"])
	var places = []
	server.get_node("Foe/Vitals").hit_taken.connect(
		func(hit): places.append(hit.target.position.x - hit.position.x)
	)
	await swing_at_runner(client, -0.7)
	check_everywhere("Foe/Vitals", "health", 88.0)
	check(places and places[0] > 0.9, "on the server it was past the blade: %s" % [places])


func test_a_runner_is_not_hit_where_only_the_server_has_it():
	host(runner)
	var client = await join(["Hero"])
	var predicted = heard(network(client).hit_predicted)
	await swing_at_runner(server, -3.6)
	check_eq(predicted, [])
	check_everywhere("Foe/Vitals", "health", 100.0)


func test_a_screen_that_is_older_than_the_cap_does_not_count():
	host(runner)
	network(server).max_rewind = 0.05
	var client = await join(["Hero"])
	var predicted = heard(network(client).hit_predicted)
	await swing_at_runner(client, -0.7)
	check_eq(predicted.size(), 1)
	check_everywhere("Foe/Vitals", "health", 100.0)


func test_a_parry_counts_by_the_defenders_screen_and_a_late_one_does_not():
	host(face_off)
	await join(["Hero"])
	var resolved = levels.map(func(level): return heard(CombatWorld.of(level).hit_resolved))
	var parries = listen("Hero/Guard", &"parried")
	await defend(&"guard", CONTACT - 0.06)
	check_eq(counts(parries), [1, 1])
	await ticks(120)
	server.get_node("Foe").position = server.get_node("Hero").position + Vector3(0, 0, -1.4)
	await ticks(SETTLE)
	await defend(&"guard", CONTACT + 0.1)
	var both = [CombatHit.OUTCOME_PARRIED, HIT]
	check_eq(outcomes(resolved), [both, both])


func test_a_parry_that_is_early_on_the_screen_only_blocks():
	host(face_off)
	await join(["Hero"])
	server.get_node("Foe").attack_speed_scale = 0.5
	var blocks = listen("Hero/Guard", &"blocked")
	await defend(&"guard", CONTACT - 0.22)
	check_eq(counts(blocks), [1, 1])


func test_a_dodge_counts_by_the_defenders_screen():
	host(face_off)
	await join(["Hero"])
	var dodges = listen("Hero", &"dodged")
	await defend(&"dodge", CONTACT - 0.06)
	check_eq(counts(dodges), [1, 1])
	check_everywhere("Hero/Vitals", "health", 100.0)


func test_a_blow_waits_no_longer_than_the_cap():
	host(face_off)
	network(server).max_rewind = 0.05
	await join(["Hero"])
	await defend(&"guard", CONTACT - 0.06)
	check_everywhere("Hero/Vitals", "health", 88.0)


func test_between_two_clients_the_defence_beats_the_hit_that_the_attacker_saw():
	host(face_off)
	await join(["Hero"])
	var attacker = await join(["Foe"])
	var predicted = heard(network(attacker).hit_predicted)
	var parries = listen("Hero/Guard", &"parried")
	var actions = listen("Foe", &"action_changed")
	await defend(&"guard", CONTACT - 0.06, attacker)
	check_eq(outcomes([predicted]), [[HIT]])
	check_eq(counts(parries), [1, 1, 1])
	check_everywhere("Hero/Vitals", "health", 100.0)
	for changes in actions:
		check_eq(
			changes.filter(func(it): return it[1] == CombatCharacterBody.ACTION_STAGGER).size(), 1
		)


func test_between_two_clients_walking_away_does_not_beat_it():
	host(face_off)
	var defender = await join(["Hero"])
	var attacker = await join(["Foe"])
	var predicted = heard(network(defender).hit_predicted)
	tap(attacker.get_node("Foe"), &"light")
	await until(func(): return defender.get_node("Foe").action == CombatCharacterBody.ACTION_ATTACK)
	defender.get_node("Hero").request(&"sprint")
	defender.get_node("Hero").move_intent = Vector3.BACK
	await ticks(SETTLE + 30)
	check_eq(predicted, [])
	check_everywhere("Hero/Vitals", "health", 88.0)


func test_a_death_and_a_revival_each_come_once():
	host(face_off)
	server.get_node("Hero/Vitals").health = 5.0
	var client = await join(["Hero"])
	await join()
	var deaths = listen("Hero/Vitals", &"died")
	var revivals = listen("Hero/Vitals", &"revived")
	var actions = listen("Hero", &"action_changed")
	tap(server.get_node("Foe"), &"light")
	await ticks(120)
	check_eq([counts(deaths), counts(revivals)], [[1, 1, 1], [0, 0, 0]])
	check_everywhere("Hero", "action", CombatCharacterBody.ACTION_DEAD)
	server.get_node("Hero/Vitals").revive()
	await ticks(SETTLE)
	check_eq([counts(deaths), counts(revivals), counts(actions)], [[1, 1, 1], [1, 1, 1], [2, 2, 2]])
	client.get_node("Hero").move_intent = Vector3.BACK
	await ticks(SETTLE)
	check(server.get_node("Hero").position.z > 2.0)
	server.get_node("Foe/Vitals").died.connect(server.get_node("Foe/Vitals").revive)
	var lives = listen("Foe/Vitals", &"revived")
	server.get_node("Foe/Vitals").health = 0.0
	await ticks(SETTLE)
	check_eq(counts(lives), [1, 1, 1])


func test_blades_clash_where_the_player_saw_them_cross():
	host(
		func(level):
			for body in [
				put(level, "Hero", 1, Vector3.ZERO), put(level, "Foe", 2, Vector3(0, 0, -1.9))
			]:
				Build.with(body.get_node("Hand/Sword"), {can_clash = true, clash_margin = 0.45})
	)
	var client = await join(["Hero"])
	var clashes = listen("Hero/Hand/Sword", &"clashed") + listen("Foe/Hand/Sword", &"clashed")
	tap(server.get_node("Foe"), &"light")
	await until(func(): return client.get_node("Foe").action == CombatCharacterBody.ACTION_ATTACK)
	tap(client.get_node("Hero"), &"light")
	await ticks(120)
	check_eq(counts(clashes), [1, 1, 1, 1])
	check_everywhere("Hero/Vitals", "health", 100.0)
