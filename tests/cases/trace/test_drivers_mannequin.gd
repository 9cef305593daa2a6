extends "test_drivers.gd"
## Every way to play an attack, on Quaternius's mannequin.


func _make_rig():
	var model = load_rig(ImportedRigs.MANNEQUIN)
	return null if model == null else ImportedRigs.mannequin(model)
