class_name FirstPersonCase
extends AuthoringCase
## A test of one fighter that is seen in first person, on a floor.

const PLAYER = "res://addons/melee_kit/scenes/player.tscn"

var body
var camera


## A style of the move library, or the ready player.
func begin(style = "", size = 1.0):
	var path = PLAYER if style.is_empty() else "res://addons/melee_kit/library/%s.tscn" % style
	await begin_with(Build.with(load(path).instantiate(), {scale = Vector3.ONE * size}), 1.6 * size)


func begin_with(fighter, height):
	add_scenery(Vector3(80, 1, 80), Vector3.DOWN * 0.5)
	body = fighter
	if not body.has_node("Camera"):
		body.add_child(Build.with(CombatCamera.new(), {name = "Camera"}))
	camera = body.get_node("Camera")
	Build.with(camera, {mode = CombatCamera.MODE_FIRST_PERSON, height = height, pitch = 0.0})
	add(body)
	await ticks(20)


## Keeps the fighter's attacks from carrying it, so that its line of sight stays put.
func root_moves():
	var moveset = CombatMoveset.new()
	var rooted = {travel_distance = 0.0, lunge_distance = 0.0}
	var copy = func(move): return Build.with(move.duplicate(), rooted)
	moveset.moves.assign(body.weapon.moveset.moves.map(copy))
	body.weapon.moveset = moveset


## A thin target that lies along the line of sight at a pitch.
func add_beam(pitch, girth = 0.03):
	var size = camera.height
	var way = Vector3.FORWARD.rotated(Vector3.RIGHT, pitch).rotated(Vector3.UP, camera.yaw)
	var place = body.position + Vector3.UP * size + way * size * 1.3
	var beam = add_target(Build.capsule(girth * size, size * 2.0), place)
	beam.basis = Basis(Quaternion(Vector3.UP, way))
	return beam


## Plays a move, and returns whether it hurt a beam at a pitch.
func strikes(move, pitch, girth = 0.03):
	var beam = add_beam(pitch, girth)
	await ticks(3)
	tap(move)
	await ticks(3)
	check(await until(func(): return body.action == CombatCharacterBody.ACTION_FREE))
	var hurt = vitals_of(beam).health < 100.0
	beam.free()
	vitals_of(body).stamina = vitals_of(body).max_stamina
	return hurt


func tap(input):
	body.request(input)
	body.release(input)


func sight():
	return -camera.global_basis.z
