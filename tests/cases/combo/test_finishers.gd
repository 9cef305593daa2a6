extends FighterCase

const FREE = CombatCharacterBody.ACTION_FREE
const DEAD = CombatCharacterBody.ACTION_DEAD

var foe
var finisher


## The heavy input finishes a foe straight ahead, who plays the one-second clip "fall".
func face_victim(properties = {}, distance = 1.8):
	await begin()
	foe = add_foe(distance).root
	var blows = PackedVector2Array([Vector2(0.3, 10), Vector2(0.6, 20)])
	finisher = Build.with(
		CombatFinisher.new(), properties.merged({victim_animation = &"fall", blows = blows})
	)
	rig.weapon.moveset.moves.append(move(&"run", {input = &"heavy", finisher = finisher}))
	body.aim_target = foe
	await ticks(5)


func test_the_two_align_and_each_blow_lands_once_at_any_tick_rate():
	for rate in [10, 60, 144]:
		set_tick_rate(rate)
		await face_victim({victim_turn_degrees = 180})
		var hits = record(vitals_of(foe).hit_taken)
		tap(&"heavy")
		await run_for(0.5)
		check_eq(foe.get_node("Player").assigned_animation, &"fall")
		check_near(foe.position - body.position, Vector3.FORWARD, 0.02, str(rate))
		check_near(foe.get_facing(), Vector3.FORWARD, 0.01)
		await run_for(0.8)
		check_eq(hits.map(func(it): return [it.damage, it.attacker]), [[10.0, body], [20.0, body]])
		check_eq([body.action, foe.action], [FREE, FREE])
		await start_over()


func test_it_is_on_offer_only_within_reach_in_the_open_and_on_its_conditions():
	await face_victim({prompt = "Finish"})
	var own = rig.weapon.moveset.moves[-1]
	var prompts = func(): return foe.get_children(true).filter(func(it): return it is Label3D)
	check_eq([body.get_finisher_on_offer(), prompts.call().size()], [own, 0])
	finisher.reach = 1.0
	check_eq(body.get_finisher_on_offer(), null)
	finisher.reach = 2.0
	var wall = add_wall(0.9)
	await ticks(2)
	check_eq(body.get_finisher_on_offer(), null)
	wall.free()
	own.conditions.append(condition(CombatCondition.KIND_TARGET_HEALTH, {health_ratio = 0.3}))
	tap(&"heavy")
	await ticks(30)
	check_eq([body.get_finisher_on_offer(), started()], [null, []])
	vitals_of(foe).health = 20.0
	body.add_child(CombatPlayerInput.new())
	await ticks(10)
	check_eq(
		[body.get_finisher_on_offer(), prompts.call().map(func(it): return it.text)],
		[own, ["Finish"]]
	)


func test_a_lethal_one_kills_once_and_plays_to_its_end():
	await face_victim({lethal = true})
	var deaths = record(vitals_of(foe).died)
	tap(&"heavy")
	await run_for(0.8)
	var player = foe.get_node("Player")
	check_eq(
		[deaths.size(), player.assigned_animation, body.get_current_move().finisher],
		[1, &"fall", finisher]
	)
	await run_for(1.0)
	check_eq([deaths.size(), foe.action, player.assigned_animation], [1, DEAD, &"fall"])


func test_nobody_else_hurts_either_meanwhile():
	await face_victim()
	tap(&"heavy")
	await run_for(0.2)
	strike()
	Build.with(CombatHit.new(), {damage = 10}).deliver(foe)
	check_eq([vitals.health, vitals_of(foe).health], [100.0, 100.0])


func test_a_throw_lets_its_victim_go():
	await face_victim({throw_reaction = reaction(CombatReaction.KIND_KNOCKDOWN)})
	tap(&"heavy")
	await run_for(1.4)
	check_eq(foe.get_node("Player").assigned_animation, &"knockdown")
	check_near(body.position.z - foe.position.z, 3.0, 0.05)


func test_the_victim_makes_room_when_a_wall_or_a_drop_stops_the_attacker():
	for is_wall in [true, false]:
		await face_victim({distance = 1.6}, 0.8)
		if is_wall:
			add_wall(-0.35)
		else:
			get_node("Scenery").position.z = -39.9
		await ticks(2)
		tap(&"heavy")
		await run_for(0.5)
		check(body.position.z < 0.35 and body.is_on_floor(), str(body.position))
		check_near(body.position.z - foe.position.z, 1.6, 0.03)
		await start_over()


func test_either_side_may_be_freed_halfway():
	for frees_victim in [true, false]:
		await face_victim({lethal = true})
		tap(&"heavy")
		await run_for(0.4)
		var left = body if frees_victim else foe
		(foe if frees_victim else body).free()
		await run_for(1.0)
		check_eq([left.action, vitals_of(left).is_dead()], [FREE, false])
		await start_over()


func test_a_snapshot_from_its_middle_ends_the_same():
	await face_victim()
	tap(&"heavy")
	await run_for(0.4)
	var saved = CombatWorld.of(self).save_snapshot()
	await run_for(0.4)
	var first = [vitals_of(foe).health, foe.position, foe.action]
	CombatWorld.of(self).restore_snapshot(saved)
	check_eq(vitals_of(foe).health, 90.0)
	await run_for(0.4)
	check_eq([vitals_of(foe).health, foe.position, foe.action], first)


func test_its_shot_takes_over_the_players_camera_and_gives_it_back():
	await face_victim({camera_enabled = true})
	body.add_child(CombatPlayerInput.new())
	body.add_child(CombatCamera.new())
	await ticks(5)
	var own = get_viewport().get_camera_3d()
	tap(&"heavy")
	await run_for(0.5)
	var shot = get_viewport().get_camera_3d()
	check(own and shot != own)
	check([body, foe].all(func(it): return shot.is_position_in_frustum(it.position + Vector3.UP)))
	await run_for(0.7)
	check_eq(get_viewport().get_camera_3d(), own)


func test_a_moveset_file_carries_it():
	await face_victim({lethal = true, throw_reaction = reaction(CombatReaction.KIND_PUSH)})
	var text = CombatAuthoring.export_moves(body)
	check_eq(CombatAuthoring.import_moves(foe, text), "")
	var moves = foe.weapon.moveset.moves
	var copy = moves[-1].finisher
	check_eq(
		[moves[0].finisher, copy.blows, copy.lethal, copy.throw_reaction.kind],
		[null, finisher.blows, true, CombatReaction.KIND_PUSH]
	)
	check_eq(CombatAuthoring.export_moves(foe), text)
	check_eq(CombatAuthoring.get_frame_data(body)[-1].problems, PackedStringArray())


func test_the_offer_heeds_the_situation_stamina_and_a_victim_that_is_down():
	await face_victim()
	body.aim_target = null
	var own = rig.weapon.moveset.moves[-1]
	check_eq(body.get_finisher_on_offer(), own, "with no lock, it is the nearest ahead")
	for properties in [
		{situation = CombatMove.SITUATION_COUNTER}, {situation = 0, stamina_cost = 500}
	]:
		Build.with(own, properties)
		check_eq(body.get_finisher_on_offer(), null)
	own.stamina_cost = 0.0
	Build.with(CombatHit.new(), {reaction = reaction(CombatReaction.KIND_KNOCKDOWN)}).deliver(foe)
	await ticks(5)
	check_eq(body.get_finisher_on_offer(), null)
	var is_down = {target_state = CombatCondition.STATE_DOWN}
	own.conditions.append(condition(CombatCondition.KIND_TARGET_STATE, is_down))
	check_eq(body.get_finisher_on_offer(), own)


func test_no_pace_stick_or_button_parts_the_two_before_the_kill():
	await face_victim({lethal = true, victim_animation = &"hit"})
	Build.with(rig.weapon.moveset.moves[-1], {attack_duration = 0.1, travel_distance = 2.0})
	rig.hand.add_child(Build.with(Rig.sword(), {moveset = moveset([move(&"again")])}))
	tap(&"heavy")
	await ticks(5)
	Build.with(body, {time_scale = 0.3, aim_target = null, move_intent = Vector3.LEFT})
	body.next_weapon()
	await run_for(1.6)
	check_eq([foe.action, body.weapon], [CombatCharacterBody.ACTION_SCRIPTED, rig.weapon])
	check_near(body.get_facing(), Vector3.FORWARD, 0.01)
	check_near(foe.position - body.position, Vector3.FORWARD, 0.02)
	await run_for(0.3)
	check_eq(foe.action, DEAD)


func test_of_two_who_press_together_one_begins_and_the_other_pays_nothing():
	await face_victim()
	rig.weapon.moveset.moves[-1].stamina_cost = 30.0
	var other = add_foe(3.6)
	other.weapon.moveset = rig.weapon.moveset
	other.root.aim_target = foe
	await ticks(5)
	tap(&"heavy")
	other.root.request(&"heavy")
	await ticks(3)
	check_eq([vitals.stamina, vitals_of(other.root).stamina], [70.0, 100.0])


func test_a_lethal_one_kills_through_the_armour_of_a_health_system_of_ones_own():
	await face_victim({lethal = true})
	var source = "extends Node\nvar health := 100\nvar max_health := 100\nfunc hurt(_x): health -= 1"
	var script = Build.with(GDScript.new(), {source_code = source})
	script.reload()
	Build.with(vitals_of(foe), {health_source = add(script.new()), damage_method = &"hurt"})
	tap(&"heavy")
	await run_for(1.5)
	check_eq([vitals_of(foe).health_source.health, foe.action], [0, DEAD])


func test_a_file_may_change_one_of_its_fields():
	await face_victim()
	var moves = [{name = "run", finisher = {lethal = true}}]
	var file = {
		format = "melee_kit_moves",
		version = 2,
		weapons = [{path = "Arm/Hand/Weapon", moves = moves}]
	}
	check_eq(CombatAuthoring.import_moves(body, JSON.stringify(file)), "")
	var now = rig.weapon.moveset.moves[-1].finisher
	check_eq(
		[now.lethal, now.victim_animation, CombatAuthoring.get_frame_data(body)[-1].damage],
		[true, &"fall", 30.0]
	)
