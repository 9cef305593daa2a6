shader_type canvas_item;

#include "bars.gdshaderinc"

void fragment() {
	COLOR *= bars(UV);
}
