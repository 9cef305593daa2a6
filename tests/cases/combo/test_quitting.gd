extends TestCase
## What is left behind here must not crash the engine as it quits.


func test_lambda_may_stay_connected_to_the_world():
	var world = CombatWorld.of(self)
	var script = GDScript.new()
	script.source_code = "static func listen(world): world.hit_resolved.connect(func(_hit): pass)"
	script.reload()
	script.listen(world)
	check(world.hit_resolved.has_connections())
