extends CrowdCase

var _recorder


func test_a_playback_is_driven_by_its_recording_alone():
	var bytes = await _record()
	var story = hits.duplicate()
	check(not story.is_empty())
	hits.clear()
	check(_recorder.play(bytes) and _recorder.is_playing())
	fighters[0].request("dodge")
	run_steps(60)
	check_eq(hits, story)
	check(not _recorder.is_playing())


func test_a_recording_that_does_not_match_is_refused_and_changes_nothing():
	var bytes = await _record()
	var before = describe()
	var cases = {"cut short": bytes.slice(0, -1), "not a recording": world.save_snapshot()}
	for fault in cases:
		expect_error(["play()", fault])
		check(not _recorder.play(cases[fault]), fault)
	fighters[0].run_speed += 1.0
	expect_error(["play()", "record it again"])
	check(not _recorder.play(bytes))
	check_eq(describe(), before)


func _record():
	await start_battle(0, true)
	fighters = [add_fighter(Vector3.ZERO), add_fighter(Vector3.FORWARD * 1.2)]
	vitals_of(fighters[0]).team = 1
	_recorder = add(CombatRecorder.new())
	await ticks(3)
	world.auto_step = false
	_recorder.record()
	check(_recorder.is_recording())
	fighters[0].request("light")
	run_steps(60)
	return _recorder.stop()
