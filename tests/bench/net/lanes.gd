extends "level.gd"
## Trials that do not disturb each other, over and over. Hunters swing at runners. Defenders parry
## and dodge the blows of the server's fighters and of other clients'. Roamers play alone.

## Seconds of one trial, and into it at which a blow is begun.
const TRIAL = 2.5
const SWING = 0.8
## The clip seconds at which the first attack meets a fighter in front of it.
const CONTACT = 0.345
## Clients of each kind. Each has four fighters.
const HUNTERS = 4
const DEFENDERS = 4

## By fighter: how its trial stands.
var _trials = {}
var _effects = {}
var _checks = 0


func _write_cast():
	for lane in 4 * HUNTERS:
		var whose = lane >> 2
		var at = _spot(whose, lane)
		enlist("Hunter%d" % lane, FIGHTER, 1, at, whose, whose)
		enlist("Runner%d" % lane, FIGHTER, 2, at + Vector3(-6, 0, -1.3), SERVER, whose)
	for lane in 4 * DEFENDERS:
		var whose = HUNTERS + (lane >> 2)
		var at = _spot(whose, lane)
		# The last two clients' attackers are those of two more.
		var foe = SERVER if lane < 8 else whose + 2
		enlist("Defender%d" % lane, FIGHTER, 1, at, whose, whose)
		enlist("Attacker%d" % lane, FIGHTER, 2, at + Vector3(0, 0, -1.4), foe, whose)
	var last = HUNTERS + DEFENDERS + 2
	enlist("Roamer0", FIGHTER, 1, _spot(last, 0), last, last)
	enlist("Starter0", FIGHTER, 1, _spot(last + 1, 0), last + 1, last + 1)


func _spot(whose, lane):
	return Vector3(whose * 60 - 330, 0, lane % 4 * 12)


func _begin():
	for fighter in fighters:
		_trials[fighter] = {number = -1}
		if fighter.name.begins_with("Hunter") and _lane(fighter) % 2 == 1:
			fighter.add_child(LockOnComponent.new(), true)
		if _kind(fighter) not in ["Roamer", "Starter"]:
			fighter.get_node("Feedback").played.connect(_on_played.bind(fighter))
	if seat == SERVER:
		CombatWorld.of(self).hit_resolved.connect(_on_resolved)
	elif seat != OFFLINE:
		(plain if plain else network).hit_predicted.connect(_on_predicted)


func _drive():
	for fighter in fighters:
		var time = seconds() + TRIAL * (_lane(fighter) % 4) / 4.0
		var trial = _trials[fighter]
		if trial.number != floori(time / TRIAL):
			trial = {number = floori(time / TRIAL), luck = dice.randf(), is_done = false}
			_trials[fighter] = trial
			_reset(fighter)
		trial.time = fmod(time, TRIAL)
		if drives(fighter) and not trial.is_done:
			trial.is_done = call("_play_" + _kind(fighter).to_lower(), fighter, trial)


func _kind(fighter):
	return fighter.name.rstrip("0123456789")


func _lane(fighter):
	return String(fighter.name).to_int()


func _other(fighter, kind):
	return get_node("%s%d" % [kind, _lane(fighter)])


## A trial counts if all of it is measured.
func _counts(trial):
	return is_measured() and seconds() - trial.time + TRIAL < WARMING + job.seconds


func _reset(fighter):
	if drives(fighter):
		fighter.release(&"guard")
	if _kind(fighter) in ["Roamer", "Starter"]:
		return
	if seat < 0 or plain:
		fighter.cancel()
		fighter.get_node("Vitals").stamina = 100.0
	if drives(fighter) if plain else seat < 0:
		var part = cast[fighter.name]
		fighter.position = part.at
		fighter.face(Vector3.BACK if part.team == 2 else Vector3.FORWARD)


## It passes at any distance, so that many hits are grazes.
func _play_runner(fighter, trial):
	fighter.position.z += lerpf(0.3, -0.7, trial.luck)
	fighter.move_intent = Vector3.RIGHT
	return true


func _play_hunter(fighter, trial):
	var offset = _other(fighter, "Runner").position.x - fighter.position.x
	if trial.time < SWING or offset < lerpf(-2.6, -0.4, trial.luck) or offset > 0.0:
		return false
	tap(fighter, &"light")
	return true


func _play_attacker(fighter, trial):
	if trial.time >= SWING:
		tap(fighter, &"light")
	return trial.time >= SWING


## It presses from 2 to 10 ticks before the blade comes, and a parry lasts 12.
func _play_defender(fighter, trial):
	var foe = _other(fighter, "Attacker")
	var lead = CONTACT - foe.get_action_time()
	if foe.action != foe.ACTION_ATTACK or lead > lerpf(0.05, 0.17, trial.luck):
		return false
	var parries = (trial.number + _lane(fighter)) % 2 == 0
	fighter.request(&"guard" if parries else &"dodge")
	fighter.release(&"dodge")
	if lead > 0.02 and _counts(trial):
		say({defended = {target = fighter.name, at = now(), parries = parries}})
	return true


func _play_roamer(fighter, _trial):
	mash(fighter)
	if dice.randf() < 0.05:
		var home = (cast[fighter.name].at - fighter.position) / 15.0
		fighter.move_intent = Vector3.RIGHT.rotated(Vector3.UP, dice.randf() * TAU) + home
	if network and network.get_stats().checks != _checks and is_measured():
		_checks = network.get_stats().checks
		say({correction = network.correction})
	return false


## Counts the ticks until a fighter at rest walks, swings, guards or rolls.
func _play_starter(fighter, trial):
	var state = [fighter.position.snappedf(0.002), fighter.action]
	if "state" not in trial:
		trial.merge({state = state, ticks = 0})
		match trial.number % 4:
			0:
				fighter.move_intent = Vector3.RIGHT
			var kind:
				fighter.request([&"light", &"guard", &"dodge"][kind - 1])
		return false
	trial.ticks += 1
	if state == trial.state:
		return false
	fighter.move_intent = Vector3.ZERO
	[&"light", &"guard", &"dodge"].map(fighter.release)
	say({answered = trial.ticks})
	return true


func _on_predicted(hit):
	var trial = _trials[hit.attacker]
	if _kind(hit.attacker) == "Hunter" and "is_seen" not in trial and _counts(trial):
		trial.is_seen = true
		say({seen = {target = hit.target.name, at = now()}})


func _on_resolved(hit):
	var parried = hit.outcome == CombatHit.OUTCOME_PARRIED
	say(
		{
			judged =
			{target = hit.target.name, at = now(), parried = parried, hurt = hit.damage_dealt > 0.0}
		}
	)


## A fighter swings once in a trial, and is struck once.
func _on_played(cue, _position, fighter):
	if now() - _effects.get([fighter, cue], 0.0) < 1.0:
		say({doubled = "cue %d of %s in seat %d" % [cue, fighter.name, seat]})
	_effects[[fighter, cue]] = now()
