extends TestCase
## The move library's skeleton and clips, as they are imported.

const MANNEQUIN = preload("res://addons/melee_kit/library/mannequin.glb")
const PREFIXES = ["", "sword_", "shield_", "greatsword_", "spear_", "daggers_", "fists_"]
const LOOPS = "idle walk run sprint walk_back strafe_left strafe_right fall"
const SHARED = (
	"jump land dodge dodge_back dodge_left dodge_right hit hit_back hit_left hit_right"
	+ " knockback knockback_back launch knockdown get_up death death_back"
)
const ARMED = (
	"guard guard_hit parry guard_break recoil"
	+ " light_1 light_2 light_3 heavy run_attack air_attack"
)
const EXTRAS = (
	"sword_rising sword_finisher sword_finished sword_backstab sword_backstabbed sword_throw"
	+ " sword_thrown sword_drink sword_draw sword_sheathe sword_axe_throw sword_roar"
	+ " bow_idle bow_shot"
)

var skeleton
var player


func add_mannequin():
	var mannequin = MANNEQUIN.instantiate()
	add_child(mannequin)
	skeleton = mannequin.get_node("%GeneralSkeleton")
	player = mannequin.get_node("AnimationPlayer")


func test_the_skeleton_has_the_humanoid_profiles_bones_parents_and_axes():
	add_mannequin()
	var profile = SkeletonProfileHumanoid.new()
	check_eq(skeleton.get_bone_count(), profile.bone_size - 3)
	for index in profile.bone_size:
		var bone_name = profile.get_bone_name(index)
		if bone_name in [&"LeftEye", &"RightEye", &"Jaw"]:
			continue
		var bone = skeleton.find_bone(bone_name)
		check_eq(skeleton.get_bone_parent(bone), skeleton.find_bone(profile.get_bone_parent(index)))
		for axis in 3:
			var want = profile.get_reference_pose(index).basis[axis]
			check_near(skeleton.get_bone_rest(bone).basis[axis], want, 0.001, bone_name)


func test_every_documented_clip_exists_and_only_loops_loop():
	add_mannequin()
	var count = 0
	for prefix in PREFIXES:
		for clip in " ".join([LOOPS, SHARED, ARMED if prefix else ""]).split(" ", false):
			var loops = clip == "guard" or clip in LOOPS.split(" ")
			var mode = Animation.LOOP_LINEAR if loops else Animation.LOOP_NONE
			check_eq(player.get_animation(prefix + clip).loop_mode, mode, prefix + clip)
			count += 1
	for clip in EXTRAS.split(" "):
		var mode = Animation.LOOP_LINEAR if clip == "bow_idle" else Animation.LOOP_NONE
		check_eq(player.get_animation(clip).loop_mode, mode, clip)
		count += 1
	check_eq(player.get_animation_list().size(), count)


func test_every_clip_turns_every_bone_and_moves_only_the_hips():
	add_mannequin()
	for clip in player.get_animation_list():
		var animation = player.get_animation(clip)
		var others = []
		for track in animation.get_track_count():
			if animation.track_get_type(track) != Animation.TYPE_ROTATION_3D:
				others.append(animation.track_get_path(track))
		check_eq(others, [^"%GeneralSkeleton:Hips"], clip)
		check_eq(animation.get_track_count(), skeleton.get_bone_count() + 1, clip)


func test_a_strike_keeps_a_key_for_every_frame():
	add_mannequin()
	var animation = player.get_animation("sword_light_1")
	var arm = animation.find_track(^"%GeneralSkeleton:RightUpperArm", Animation.TYPE_ROTATION_3D)
	for frame in range(15, 30):
		check(animation.track_find_key(arm, frame / 60.0, Animation.FIND_MODE_APPROX) >= 0)
