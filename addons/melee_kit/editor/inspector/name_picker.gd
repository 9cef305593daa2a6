@tool
extends EditorProperty
## A drop-down for a property that holds one name, or a list of them.

const Widgets := preload("../widgets.gd")

var menu := MenuButton.new()

var _find_choices: Callable


func _init(find_choices: Callable) -> void:
	_find_choices = find_choices
	menu.flat = false
	menu.clip_text = true
	menu.alignment = HORIZONTAL_ALIGNMENT_LEFT
	menu.icon = Widgets.icon(&"GuiOptionArrow")
	menu.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	menu.focus_mode = FOCUS_ALL
	menu.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	menu.about_to_popup.connect(_fill)
	menu.get_popup().index_pressed.connect(_pick)
	add_child(menu)
	add_focusable(menu)


func _update_property() -> void:
	menu.text = "(none)" if _chosen().is_empty() else ", ".join(_chosen())
	menu.tooltip_text = menu.text


func _set_read_only(is_read_only: bool) -> void:
	menu.disabled = is_read_only


func _is_list() -> bool:
	return get_edited_object().get(get_edited_property()) is PackedStringArray


func _chosen() -> PackedStringArray:
	var value: Variant = get_edited_object().get(get_edited_property())
	if _is_list():
		return value.duplicate()
	return PackedStringArray([] if value.is_empty() else [value])


func _fill() -> void:
	var popup := menu.get_popup()
	popup.clear()
	var known: PackedStringArray = _find_choices.call()
	var names := known.duplicate()
	for chosen: String in _chosen():
		if chosen not in names:
			names.append(chosen)
	for index: int in names.size():
		var text := names[index] if index < known.size() else "%s (not found)" % names[index]
		if _is_list():
			popup.add_check_item(text)
		else:
			popup.add_radio_check_item(text)
		popup.set_item_metadata(index, names[index])
		popup.set_item_checked(index, names[index] in _chosen())


func _pick(index: int) -> void:
	var picked: String = menu.get_popup().get_item_metadata(index)
	if not _is_list():
		emit_changed(get_edited_property(), StringName(picked))
		return
	var names := _chosen()
	if picked in names:
		names.remove_at(names.find(picked))
	else:
		names.append(picked)
	emit_changed(get_edited_property(), names)
