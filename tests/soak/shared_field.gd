extends "field.gd"
## The yard as each peer of an online game has it: the same fighters, each with a second weapon.

const SEATS = 4

var network = CombatNetwork.new()


func _add_cast():
	for index in SEATS:
		var body = Build.with(Cast.FIGHTER.instantiate(), {name = "Seat%d" % index})
		body.position = Vector3(index * 2 - 3, 0.5, 0)
		body.weapon_socket = body.get_node("Hand")
		body.get_node("Vitals").team = index % 3
		body.get_node("Hand/Sword").can_clash = true
		body.get_node("Hand").add_child(Cast.WEAPONS[index % 3 + 1].instantiate(), true)
		body.add_child(Build.with(LockOnComponent.new(), {name = "LockOn"}))
		camps[0].add_child(body)
		veterans.append(body)
	add_child(network, true)
