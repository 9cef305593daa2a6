extends "test_drivers.gd"
## Every way to play an attack, on KayKit's knight.


func _make_rig():
	var model = load_rig(ImportedRigs.KNIGHT)
	return null if model == null else ImportedRigs.knight(model)
