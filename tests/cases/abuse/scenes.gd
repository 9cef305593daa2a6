extends RefCounted
## Short scenes that between them emit every signal of the addon.
##
## A scene is a list of beats. A beat is something to do, or seconds to wait.

const Arena = preload("arena.gd")
const FarPeer = preload("far_peer.gd")

const NAMES = [
	"kill",
	"wall",
	"block",
	"parry",
	"smash",
	"leap",
	"lock",
	"think",
	"waves",
	"replay",
	"dodge",
	"sicken",
	"clash",
	"shoot",
	"serve",
	"visit",
	"refuse",
	"be_refused"
]
## These log an error.
const REFUSALS = ["refuse", "be_refused"]
const STEP = 1.0 / 30.0


## An arena with a node of every class, in which nobody acts unless told to.
static func stage():
	var arena = Arena.new()
	arena.enemy.rotation.y = PI
	arena.enemy.get_node("Brain").enabled = false
	var wave = Build.with(CombatWave.new(), {delay = 0.0})
	wave.squads.append(CombatSquad.new())
	var settings = {name = "Spawner", position = Vector3.RIGHT * 9, scene = Arena.ENEMY}
	var encounter = Build.with(CombatEncounter.new(), {name = "Encounter", auto_start = false})
	encounter.waves.append(wave)
	arena.add_child(Build.with(encounter, {}, [Build.with(CombatSpawner.new(), settings)]))
	arena.find(&"CombatHurtbox")
	arena.find(&"CombatRecorder")
	arena.find(&"CombatNetwork").name = "Network"
	arena.name = "Arena"
	arena.player.add_child(Build.with(CombatCue.new(), {name = "Cue", position = Vector3.UP}))
	return arena


## Plays a scene within one physics tick, for as long as `goes_on` returns true.
static func play(scene, arena, goes_on):
	var world = CombatWorld.of(arena)
	var is_online = NAMES.find(scene) >= NAMES.find("serve")
	for beat in _online_beats(scene, arena) if is_online else _beats(scene, arena):
		if beat is Callable and goes_on.call():
			beat.call()
		for step in 0 if beat is Callable else ceili(beat / STEP):
			if goes_on.call():
				world.step(STEP)


static func _beats(scene, arena):
	var player = arena.player
	var enemy = arena.enemy
	var vitals = enemy.get_node("Vitals")
	var brain = enemy.get_node("Brain")
	var swing = player.weapon.attack
	var guard = enemy.request.bind(&"guard")
	var tire = vitals.set.bind("stamina", 0.0)
	var wall = Build.solid.bind(Build.box(Vector3(4, 4, 0.1)), Vector3.FORWARD * 0.7)
	var spawner = arena.get_node("Encounter/Spawner")
	var slay = func(): spawner.get_enemies().map(func(it): it.get_node("Vitals").health = 0.0)
	var recorder = arena.find(&"CombatRecorder")
	var armed = func(it):
		Build.with(it.weapon, {can_clash = true, target_mask = 0, clash_margin = 0.45})
	var shot = {
		animation = player.weapon.moveset.moves[0].animation, projectile = CombatProjectile.new()
	}
	var phases: Array[CombatPhase] = [Build.with(CombatPhase.new(), {health_ratio = 0.99})]
	return {
		dodge =
		[
			swing,
			0.1,
			Build.with.bind(enemy, {dodge_distance = 0.0}),
			enemy.request.bind(&"dodge"),
			0.6
		],
		sicken =
		[
			vitals.add_status.bind(Build.with(CombatStatus.new(), {duration = 0.1}), player),
			vitals.set.bind("max_posture", 1.0),
			guard,
			0.5,
			swing,
			0.6
		],
		clash =
		[
			func(): [player, enemy].map(armed),
			Build.with.bind(
				enemy,
				{position = Vector3.FORWARD * 1.9, attack_speed_scale = player.attack_speed_scale}
			),
			0.1,
			swing,
			enemy.weapon.attack,
			0.6
		],
		shoot =
		[
			Build.with.bind(player.get_node("Cue"), shot),
			Build.with.bind(
				brain, {enabled = true, aggressive = false, skill = 0.0, phases = phases}
			),
			swing,
			0.8
		],
		kill = [vitals.set.bind("health", 1.0), swing, 1.5, vitals.revive],
		wall = [func(): arena.add_child(wall.call(StaticBody3D.new())), swing, 0.6],
		block = [guard, 0.5, swing, 0.6, enemy.release.bind(&"guard"), 0.8],
		parry = [swing, 0.13, guard, 0.4],
		smash = [guard, 0.5, tire, swing, 0.6],
		leap =
		[
			player.request.bind(&"jump"),
			1.0,
			player.perform.bind(&"hit"),
			0.7,
			player.drop_weapon,
			0.1
		],
		lock = [player.get_node("LockOn").lock_next, 0.1],
		think =
		[
			Build.with.bind(brain, {enabled = true, flee_distance = 0.1}),
			0.4,
			brain.set.bind("state", &"dancing"),
			0.1,
			brain.set.bind("state", &"fleeing"),
			0.5
		],
		waves = [arena.get_node("Encounter").start, 0.2, slay, 0.2],
		replay = [recorder.record, 0.1, func(): recorder.play(recorder.stop()), 0.2],
	}[scene]


static func _online_beats(scene, arena):
	var far = FarPeer.new()
	var is_client = scene in ["visit", "be_refused"]
	var tamper = Wire.change_version if scene in REFUSALS else Callable()
	far.open(arena, stage(), is_client, tamper)
	var server = far.arena if is_client else arena
	var client = arena if is_client else far.arena
	var wait = func(steps): return range(steps).map(func(_step): return far.exchange)
	var assign = server.find(&"CombatNetwork").assign.bind(server.player, 2)
	var fight = [assign] + wait.call(20) + [client.player.weapon.attack] + wait.call(25)
	if scene in REFUSALS:
		return wait.call(20)
	return wait.call(20) + fight + [far.disconnect_client] + wait.call(2)
