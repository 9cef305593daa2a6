extends "test_drivers.gd"
## Every way to play an attack, on Kenney's blocky character, which has no skeleton.


func _make_rig():
	var model = load_rig(ImportedRigs.BLOCKY)
	return null if model == null else ImportedRigs.blocky(model)
