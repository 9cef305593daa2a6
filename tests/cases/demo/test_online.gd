extends OnlineCase

const Plan = preload("res://demo/online/plan.gd")

var _scene


func make_level():
	return load("res://demo/online/%s.tscn" % _scene).instantiate()


func network(level):
	return level.get_node("Network")


func open(scene):
	_scene = scene
	host()
	return await join()


func test_duellists_fell_each_other_and_get_up_again():
	var guest = await open("versus")
	var own = guest.get_node("Players/Player2")
	check_eq(everywhere("Players/Player2/Name", "visible"), [true, false])
	check_eq(everywhere("Players/Player2/Bars", "visible"), [false, true])
	check_eq(guest.get_viewport().get_camera_3d(), own.get_node("Camera"))
	check((-own.get_node("Camera").global_basis.z).dot(own.get_facing()) > 0.8, "it looks ahead")
	server.get_node("Players/Player1").position = own.position + Vector3.BACK * 1.4
	server.get_node("Players/Player1/Vitals").health = 1.0
	await ticks(SETTLE)
	var deaths = listen("Players/Player1/Vitals", &"died")
	var revivals = listen("Players/Player1/Vitals", &"revived")
	tap(own, &"light")
	await ticks(360)
	check_eq([counts(deaths), counts(revivals)], [[1, 1], [1, 1]])
	check("Ping" in guest.get_node("Hud/Readout").text)
	guest.multiplayer.multiplayer_peer.close()
	guest.queue_free()
	await ticks(10)
	check_eq(server.get_node("Players").get_child_count(), 1)


func test_the_coop_arena_is_won_on_both_screens():
	var guest = await open("coop")
	var ended = heard(server.ended)
	var wins = listen("Boss", &"completed")
	var defeats = listen("Waves", &"enemy_defeated")
	for player in server.get_node("Players").get_children():
		player.get_node("Vitals").invulnerable = true
	for second in 60:
		await ticks(60)
		for enemy in server.get_node("Waves").get_enemies() + server.get_node("Boss").get_enemies():
			enemy.get_node("Vitals").health -= 400.0
		if ended:
			break
	check_eq([ended.size(), counts(wins), counts(defeats)], [1, [1, 1], [10, 10]])
	check_eq(guest.get_node("Hud").get_node("%Title").text, "Victory")


func test_an_address_may_have_a_port():
	var places = {
		" a.b ": ["a.b", 7777], "a.b:9": ["a.b", 9], "::1": ["::1", 7777], "[::1]:9": ["::1", 9]
	}
	for text in places:
		check(Plan.set_address(text))
		check_eq([Plan.address, Plan.port], places[text])
	check_eq(["", ":9", "a:b", "a:70000"].filter(Plan.set_address), [])
