extends TraceCase
## How a rig and its clips are made does not change what is hit.
##
## The whole window passes within two ticks, so the hits depend on reading the clip's tracks.

const HIPS = "Armature/Skeleton:Hips"
const SPEED = 30.0


class Lift:
	extends SkeletonModifier3D

	func _process_modification_with_delta(_delta):
		var hand = get_skeleton().find_bone("Hand")
		var pose = get_skeleton().get_bone_global_pose(hand)
		get_skeleton().set_bone_global_pose(hand, pose.translated(Vector3.UP * 0.5))


func test_skeleton_hits():
	await _check_rig(Rig.of_bones())


func test_armature_at_scale_one_hundredth_hits_the_same():
	await _check_rig(Rig.of_bones(0.01))


func test_armature_at_scale_100_hits_the_same():
	await _check_rig(Rig.of_bones(100.0))


func test_rig_without_a_skeleton_hits_the_same():
	await _check_rig(Rig.of_nodes())


func test_keys_on_a_value_track_hit_the_same():
	await _check_rig(Rig.of_nodes(Rig.Keys.VALUE))


func test_keys_on_a_bezier_track_hit_the_same():
	await _check_rig(Rig.of_nodes(Rig.Keys.BEZIER))


func test_compressed_clip_hits_the_same():
	var made = Rig.of_bones()
	made.attack_clip().compress()
	await _check_rig(made)


func test_value_track_that_turns_the_long_way_round_is_followed():
	add_rig(Rig.of_nodes(Rig.Keys.VALUE))
	rig.add_clip("swing", {0.0: 0.0, 1.0: 300.0})
	rig.set_window(0.0, 1.0)
	var behind = add_ball(Rig.at_bearing(180))
	add_ball(Rig.at_bearing(-30))
	await swing(60.0)
	check_hits([behind])


func test_clip_in_a_named_library_hits_the_same():
	var made = Rig.of_bones()
	_use_attack(made, "sword/slash")
	await _check_rig(made)


func test_mixamo_rig_with_travel_baked_into_the_hips_hits_along_its_way():
	var made = Rig.of_bones(0.01, "mixamorig_")
	var travel = {0.0: Vector3(0, 50, 0), 1.0: Vector3(0, 50, -100)}
	Tracks.move(_use_attack(made, "Slash/mixamo_com"), "Armature/Skeleton:mixamorig_Hips", travel)
	await _check_lunge(made, 1.0)


func test_mixamo_clip_of_the_same_name_in_another_library_opens_nothing():
	var made = Rig.of_bones(0.01, "mixamorig_")
	_use_attack(made, "Slash/mixamo_com")
	made.add_clip("Wave/mixamo_com", Rig.SWING)
	add_rig(made)
	add_ball_at(0.5)
	rig.player.play("Wave/mixamo_com")
	await finish_swing()
	check_events([])


func test_root_motion_track_does_not_move_the_blade():
	var made = _lunging_rig()
	made.player.root_motion_track = HIPS
	await _check_rig(made)


func test_motion_scale_of_the_skeleton_scales_the_travel():
	var made = _lunging_rig(0.25)
	made.skeleton.motion_scale = 2.0
	await _check_lunge(made, 2.0)


func test_hand_moved_by_a_skeleton_modifier_hits_where_it_is_seen():
	for speed in [1.0, SPEED]:
		add_rig(Rig.of_bones())
		rig.skeleton.add_child(Lift.new())
		add_ball_at(0.5)
		var lifted = add_ball(Rig.at(0.5) + Vector3.UP * 0.5)
		await swing(speed)
		check_hits([lifted], "speed %s" % speed)
		await start_over()


func test_attachment_outside_its_skeleton_hits_the_same():
	var made = Rig.of_bones()
	made.hand.reparent(made.root, false)
	Build.with(
		made.hand, {use_external_skeleton = true, external_skeleton = ^"../Armature/Skeleton"}
	)
	await _check_rig(made)


func test_rigs_that_share_a_clip_keep_their_own_blade_lengths():
	add_rig()
	await swing()
	var library = rig.player.get_animation_library("")
	rig.root.position.x = 10
	add_rig()
	rig.player.remove_animation_library("")
	rig.player.add_animation_library("", library)
	rig.weapon.blade_tip.position.z = -2.0
	var far = add_ball(Rig.at(0.45, 2.4))
	await swing(SPEED)
	check_hits([far])


func test_clip_edited_between_swings_is_followed_as_it_now_is():
	add_rig()
	await swing(SPEED)
	var heights = {0.3: Vector3.UP, 0.4: Vector3.UP * 2, 0.5: Vector3.UP}
	Tracks.move(rig.attack_clip(), "Arm", heights)
	add_ball_at(0.4)
	var high = add_ball(Rig.at(0.4) + Vector3.UP)
	await swing(SPEED)
	check_hits([high])


func test_attachments_that_are_wired_in_a_ring_do_not_stop_a_window():
	add_rig(Rig.of_bones())
	var inner = Build.with(Skeleton3D.new(), {name = "Inner"})
	inner.add_bone("Bone")
	var ring = Build.with(BoneAttachment3D.new(), {name = "Ring", use_external_skeleton = true})
	var outer = Build.with(BoneAttachment3D.new(), {use_external_skeleton = true}, [inner])
	rig.root.add_child(ring)
	rig.root.add_child(outer)
	rig.skeleton.get_parent().reparent(ring)
	Build.with(ring, {external_skeleton = ring.get_path_to(inner), bone_idx = 0})
	Build.with(outer, {external_skeleton = outer.get_path_to(rig.skeleton), bone_idx = 0})
	await open_window()
	await close_window()
	check_events(NO_HIT)


func _use_attack(made, clip_name):
	made.attack = clip_name
	made.window.animation = clip_name
	return made.add_clip(clip_name, Rig.SWING)


func _lunging_rig(hip_height = 0.5):
	var made = Rig.of_bones()
	var travel = {0.0: Vector3(0, hip_height, 0), 1.0: Vector3(0, hip_height, -1)}
	Tracks.move(made.attack_clip(), HIPS, travel)
	return made


func _check_lunge(made, distance):
	add_rig(made)
	var ahead = add_ball(Rig.at(0.6, 1.5) + Vector3.FORWARD * distance * 0.6)
	add_ball(Rig.at(0.5, 0.7))
	await swing(SPEED)
	check_hits([ahead])


func _check_rig(made):
	add_rig(made)
	var crossed = [add_ball_at(0.35), add_ball(Rig.at(0.45, 1.56)), add_ball_at(0.65)]
	for clear in [Rig.at(0.25), Rig.at(0.75), Rig.at(0.55, 1.6), Rig.at(0.6) + Vector3.UP * 0.1]:
		add_ball(clear)
	await swing(SPEED)
	check_hits(crossed)
