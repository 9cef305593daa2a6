extends TestCase

const GuestYard = preload("res://demo/yard/guest_yard.gd")


func test_a_model_file_becomes_the_yards_player_and_hurts_a_dummy():
	var file := ProjectSettings.globalize_path("res://addons/melee_kit/models/knight.glb")
	var yard := GuestYard.make_yard(file)
	add_child(yard)
	var player: CombatCharacterBody = yard.get_node("Player")
	var dummy: Node3D = yard.get_node("Dummies/Middle")
	var targets := []
	var weapon := CombatAuthoring.find_weapons(player)[0]
	weapon.hit_landed.connect(func(hit): targets.append(hit.target))
	player.position = dummy.position + Vector3.BACK * 1.3
	await ticks(10)
	player.request(&"light")
	await ticks(60)
	check(dummy in targets)


func test_a_missing_file_is_one_clear_error():
	expect_error(["nothing.glb", "not a glTF model"])
	check_eq(GuestYard.make_yard("res://nothing.glb"), null)


func test_a_model_that_cannot_fight_is_one_clear_error():
	expect_error(["sword.glb", "No fighter can be made"])
	check_eq(GuestYard.make_yard("res://addons/melee_kit/models/sword.glb"), null)
