class_name AuthoringCase
extends TraceCase
## A test of fighters that CombatAuthoring makes.

const OWN_KNIGHT = "res://addons/melee_kit/models/knight.glb"


## What make_fighter() returns for a shared rig or a resource path, or null after skipping the test.
func make(path = OWN_KNIGHT, role = CombatAuthoring.ROLE_ENEMY):
	if not path.begins_with("res://"):
		var model = load_rig(path)
		if model == null:
			return null
		path = model.scene_file_path
		model.free()
	return CombatAuthoring.make_fighter(load(path), role)


## The own knight as a fighter that stands still, in the tree.
func add_knight():
	var knight = make().fighter
	knight.get_node("Brain").free()
	return add(knight)


func weapon_of(fighter):
	return CombatAuthoring.find_weapons(fighter)[0]
