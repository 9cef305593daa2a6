extends FighterCase

const FREE = CombatCharacterBody.ACTION_FREE

var sheath
var torch


## It draws with the one-second clip "fall", and sheathes with "sprint".
func begin_with_sheath(properties = {}):
	var made = make_fighter()
	sheath = Node3D.new()
	torch = Node3D.new()
	Build.with(made.root, {}, [sheath, torch])
	var settings = {
		sheath = sheath, off_hand = torch, draw_animation = &"fall", sheathe_animation = &"sprint"
	}
	Build.with(
		made.weapon,
		settings.merged(properties),
		[Build.with(MeshInstance3D.new(), {mesh = BoxMesh.new()})]
	)
	await begin({}, made)


## What shows: the weapon in the hand, the off-hand item, and the weapon in the sheath.
func look():
	var copies = sheath.get_children(true).filter(func(it): return it.visible)
	return [
		rig.weapon.visible,
		torch.visible,
		copies.any(func(it): return it.get_child(0).mesh is BoxMesh)
	]


func test_it_changes_place_at_the_grip_and_the_fighter_walks_meanwhile():
	await begin_with_sheath()
	walk(Vector3.FORWARD)
	for row in [[&"sheathe", &"sprint", true], [&"light", &"fall", false]]:
		tap(row[0])
		await run_for(0.4)
		check_eq([shown(), look()], [row[1], [row[2], row[2], not row[2]]])
		await run_for(0.2)
		check_eq(look(), [not row[2], not row[2], row[2]])
		check(body.velocity.length() > 2.0)
		await run_for(0.5)
		check_eq([body.action, body.weapon], [FREE, null if row[2] else rig.weapon])
	check_eq(started(), [])


func test_a_hit_before_the_grip_leaves_the_hand_as_it_was():
	await begin_with_sheath()
	tap(&"sheathe")
	await run_for(0.3)
	strike()
	await run_for(1.5)
	check_eq([body.weapon, look()], [rig.weapon, [true, true, false]])


func test_the_next_weapon_waits_for_an_attack_and_plays_both_clips():
	await begin_with_sheath()
	var other = Build.with(
		Rig.sword(), {moveset = moveset([move(&"again")]), draw_animation = &"run"}
	)
	rig.hand.add_child(other)
	tap()
	await ticks(3)
	body.next_weapon()
	var clips = {}
	for tick in 150:
		await ticks(1)
		clips[shown()] = true
	check_eq([clips.keys(), body.weapon], [[&"swing", &"sprint", &"run", &"idle"], other])


func test_a_weapon_that_is_not_made_for_it_stays_in_hand():
	await begin()
	tap(&"sheathe")
	await ticks(5)
	check_eq(body.weapon, rig.weapon)


func test_an_enemy_that_starts_sheathed_draws_when_it_has_a_target():
	await begin_with_sheath({starts_sheathed = true})
	body.add_child(CombatBrain.new())
	await run_for(1.0)
	check_eq(look(), [false, false, true])
	var foe = add_foe(3.0).root
	check(await until(func(): return vitals_of(foe).health < 100.0))


func test_it_stays_sheathed_through_a_pool():
	await begin_with_sheath()
	tap(&"sheathe")
	await run_for(1.2)
	remove_child(body)
	await ticks(2)
	add_child(body)
	await ticks(3)
	check_eq([body.weapon, look()], [null, [false, false, true]])
