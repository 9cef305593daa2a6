@tool
extends VBoxContainer
## The bottom panel. It keeps to the fighter that was last selected.

signal make_fighter_pressed

enum Page { TIMELINE, FRAME_DATA, GRAPH }

const EditedScene := preload("edited_scene.gd")
const Edits := preload("edits.gd")
const FrameData := preload("frame_data.gd")
const Graph := preload("graph/graph.gd")
const LiveMoves := preload("graph/live_moves.gd")
const Preview := preload("timeline/preview.gd")
const Timeline := preload("timeline/timeline.gd")
const Widgets := preload("widgets.gd")

var timeline: Timeline
var frame_data: FrameData
var graph: Graph
var ragdoll: Button
var tabs := TabBar.new()

var _edits: Edits
var _weapon: MeleeWeapon
var _weapons: Array[MeleeWeapon] = []
var _weapon_list := Widgets.drop_down("The weapon whose moves are shown.", 170)
var _hint := Widgets.label(
	"Select a fighter or a MeleeWeapon to see its moves,\nor press Make Fighter."
)


func _init(edits: Edits, preview: Preview, live_moves: LiveMoves) -> void:
	_edits = edits
	custom_minimum_size.y = Widgets.scaled(250)
	timeline = Timeline.new(edits, preview)
	frame_data = FrameData.new(edits)
	frame_data.move_activated.connect(_open_move)
	graph = Graph.new(edits, live_moves)
	graph.move_activated.connect(_open_move)
	tabs.add_tab("Timeline")
	tabs.add_tab("Frame Data")
	tabs.add_tab("Combo Graph")
	tabs.clip_tabs = false
	tabs.size_flags_horizontal = SIZE_EXPAND_FILL
	tabs.tab_changed.connect(refresh.unbind(1))
	_weapon_list.item_selected.connect(_choose_weapon)
	_hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_hint.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	var make := Widgets.button(
		"Make Fighter...", &"New", "Turn a model into a fighter.", make_fighter_pressed.emit
	)
	ragdoll = Widgets.button(
		"Make Ragdoll", &"PhysicalBone3D", "Let the selected fighter fall limp.", _make_ragdoll
	)
	add_child(Widgets.row([tabs, _weapon_list, ragdoll, make]))
	for page: Control in [timeline, frame_data, graph, _hint]:
		page.size_flags_vertical = SIZE_EXPAND_FILL
		page.hide()
		add_child(page)
	visibility_changed.connect(follow_selection)


func follow_selection() -> void:
	if not is_visible_in_tree():
		return
	var node := EditedScene.selected()
	var near := EditedScene.weapons_near(node)
	if not near.is_empty() and not (EditedScene.contains(_weapon) and _weapon in near):
		_weapon = near[0]
	refresh()
	if node is AttackTraceNotify and _weapon in near:
		timeline.show_window(node)
	elif node is CombatCue and _weapon in near:
		timeline.show_cue(node)


func refresh() -> void:
	if not is_visible_in_tree():
		return
	_list_weapons()
	_hint.visible = _weapon == null
	_weapon_list.visible = _weapon != null and tabs.current_tab != Page.FRAME_DATA
	timeline.visible = _weapon != null and tabs.current_tab == Page.TIMELINE
	graph.visible = _weapon != null and tabs.current_tab == Page.GRAPH
	frame_data.visible = _weapon != null and tabs.current_tab == Page.FRAME_DATA
	timeline.show_weapon(_weapon)
	var body := _body()
	ragdoll.visible = body != null and body.find_children("*", "PhysicalBone3D").is_empty()
	if frame_data.visible:
		frame_data.show_fighter(EditedScene.fighter_of(_weapon))
	if graph.visible:
		graph.show_weapon(_weapon)


func _body() -> CombatCharacterBody:
	return EditedScene.fighter_of(_weapon) as CombatCharacterBody if _weapon != null else null


func _make_ragdoll() -> void:
	var error := _edits.make_ragdoll(_body())
	if not error.is_empty():
		push_error("%s gets no ragdoll. %s" % [_body().name, error])
	refresh()


func _list_weapons() -> void:
	if not EditedScene.contains(_weapon):
		var all := EditedScene.weapons_near(EditedScene.root())
		_weapon = null if all.is_empty() else all[0]
	_weapons = []
	if _weapon != null:
		_weapons = EditedScene.weapons_near(EditedScene.fighter_of(_weapon))
	_weapon_list.clear()
	for weapon: MeleeWeapon in _weapons:
		_weapon_list.add_item(weapon.name)
	_weapon_list.select(_weapons.find(_weapon))


func _choose_weapon(index: int) -> void:
	_weapon = _weapons[index]
	refresh()


func _open_move(weapon: MeleeWeapon, move: CombatMove) -> void:
	_weapon = weapon
	tabs.current_tab = Page.TIMELINE
	if move != null:
		timeline.show_take(move, move.animation)
