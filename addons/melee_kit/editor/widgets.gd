@tool
## Controls in the editor's style.


static func icon(icon_name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, &"EditorIcons")


static func color(color_name: StringName) -> Color:
	return EditorInterface.get_editor_theme().get_color(color_name, &"Editor")


## A length in pixels at the editor's display scale.
static func scaled(pixels: float) -> float:
	return pixels * EditorInterface.get_editor_scale()


static func button(text: String, icon_name: StringName, tooltip: String, act: Callable) -> Button:
	var made := Button.new()
	made.text = text
	made.icon = icon(icon_name)
	made.tooltip_text = tooltip
	made.theme_type_variation = &"FlatButton"
	made.pressed.connect(act)
	return made


static func drop_down(tooltip: String, width: float) -> OptionButton:
	var made := OptionButton.new()
	made.tooltip_text = tooltip
	made.fit_to_longest_item = false
	made.clip_text = true
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	made.custom_minimum_size.x = scaled(width)
	return made


static func label(text := "") -> Label:
	var made := Label.new()
	made.text = text
	return made


## A line of text that fills its row and never widens it.
static func status_line() -> Label:
	var made := Label.new()
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	made.mouse_filter = Control.MOUSE_FILTER_PASS
	return made


static func say(line: Label, text: String, is_error := false) -> void:
	line.text = text
	line.tooltip_text = text
	line.add_theme_color_override(
		&"font_color", color(&"error_color" if is_error else &"font_readonly_color")
	)


static func row(controls: Array[Control]) -> HBoxContainer:
	var made := HBoxContainer.new()
	for control: Control in controls:
		made.add_child(control)
	return made
