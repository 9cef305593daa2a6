extends RefCounted
## Where the third-party rigs are. cargo xtask copies them in from MELEE_KIT_RIGS.

const FOLDER = "res://third_party"


static func available() -> bool:
	return not OS.get_environment("MELEE_KIT_RIGS").is_empty()
