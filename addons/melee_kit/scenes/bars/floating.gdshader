shader_type spatial;
render_mode unshaded, fog_disabled;

#include "bars.gdshaderinc"

void vertex() {
	mat4 facing = INV_VIEW_MATRIX;
	facing[3] = MODEL_MATRIX[3];
	MODELVIEW_MATRIX = VIEW_MATRIX * facing;
}

void fragment() {
	vec4 color = bars(UV);
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
