@tool
extends TabContainer
## Beside the report, a page each for the bones, clips and attacks that were guessed.

signal changed

const Widgets := preload("../widgets.gd")

const PAGES: PackedStringArray = ["bones", "clips", "attacks"]
const KINDS: PackedStringArray = ["none", "light", "heavy", "running", "air", "counter", "branch"]

## For [method CombatAuthoring.make_fighter_with].
var choices: Dictionary = {}
## The drop-downs of each page, by what they choose for.
var lists: Dictionary = {}

var _grids: Dictionary = {}


func _init(report: Control) -> void:
	report.name = "Report"
	add_child(report)
	for page: String in PAGES:
		var scroll := ScrollContainer.new()
		var grid := GridContainer.new()
		scroll.name = page.capitalize()
		scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
		grid.columns = 2
		grid.size_flags_horizontal = SIZE_EXPAND_FILL
		scroll.add_child(grid)
		add_child(scroll)
		_grids[page] = grid
	forget()


func forget() -> void:
	choices.bones = {}
	forget_clips()


func forget_clips() -> void:
	choices.clips = {}
	choices.attacks = {}


## Takes the result of [method CombatAuthoring.make_fighter].
func show_result(made: Dictionary) -> void:
	var clips: PackedStringArray = made.get("clip_names", [])
	var attacks := {}
	for clip: String in clips:
		attacks[clip] = made.get("attacks", {}).get(clip, choices.attacks.get(clip, KINDS[0]))
	var no_clip := "(library)" if made.has("style") else "(none)"
	_fill("bones", made.get("bones", {}), made.get("bone_names", []), "(automatic)")
	_fill("clips", made.get("clips", choices.clips) if clips else {}, clips, no_clip)
	_fill("attacks", attacks, KINDS, "")
	if made.get("fighter") == null:
		current_tab = 0


## [param blank] is the caption of an option that comes first and chooses "".
func _fill(page: String, values: Dictionary, options: PackedStringArray, blank: String) -> void:
	var grid: GridContainer = _grids[page]
	for old: Node in grid.get_children():
		old.free()
	lists[page] = {}
	set_tab_hidden(PAGES.find(page) + 1, values.is_empty() or options.is_empty())
	var all := (PackedStringArray([""]) if blank else PackedStringArray()) + options
	for key: String in values:
		var caption := Widgets.status_line()
		var list := Widgets.drop_down("", 150)
		caption.text = key if page == "attacks" else key.capitalize()
		caption.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		list.size_flags_horizontal = SIZE_EXPAND_FILL
		for option: String in all:
			list.add_item(option if option else blank)
		list.select(all.find(values[key]))
		list.item_selected.connect(func(index: int) -> void: _choose(page, key, all[index]))
		grid.add_child(caption)
		grid.add_child(list)
		lists[page][key] = list


func _choose(page: String, key: String, value: String) -> void:
	if page == "bones" and value.is_empty():
		choices.bones.erase(key)
	else:
		choices[page][key] = value
	changed.emit()
