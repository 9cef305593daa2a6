extends TestCase


func test_a_world_that_is_freed_leaves_no_handler_on_its_clips():
	var rig = Rig.of_nodes()
	var clip = rig.attack_clip()
	var before = clip.changed.get_connections().size()
	var viewport = Build.with(SubViewport.new(), {own_world_3d = true}, [rig.root])
	add_child(viewport)
	rig.player.play(rig.attack)
	await ticks(90)
	check_eq(clip.changed.get_connections().size(), before + 1, "the world watches the clip")
	# Its own handler would go with the library.
	var library = rig.player.get_animation_library(rig.player.find_animation_library(clip))
	viewport.free()
	await ticks(2)
	check_eq(clip.changed.get_connections().size(), before)
	check_eq(library.get_animation(rig.attack), clip, "the library keeps its clip")
