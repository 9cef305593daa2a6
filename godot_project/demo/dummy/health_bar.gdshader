// A bar that faces the camera. The pale stretch from `fill` to `trail` is health just lost.
shader_type spatial;
render_mode unshaded, fog_disabled;

uniform float fill : hint_range(0.0, 1.0) = 1.0;
uniform float trail : hint_range(0.0, 1.0) = 1.0;
uniform vec3 fill_colour : source_color = vec3(0.87, 0.27, 0.22);
uniform vec3 trail_colour : source_color = vec3(0.94, 0.89, 0.78);
uniform vec3 back_colour : source_color = vec3(0.1, 0.1, 0.17);

const vec2 BORDER = vec2(0.022, 0.18);

void vertex() {
	mat4 facing = INV_VIEW_MATRIX;
	facing[3] = MODEL_MATRIX[3];
	MODELVIEW_MATRIX = VIEW_MATRIX * facing;
}

void fragment() {
	vec2 inner = (UV - BORDER) / (1.0 - 2.0 * BORDER);
	bool framed = inner == clamp(inner, 0.0, 1.0);
	vec3 colour = inner.x < fill ? fill_colour : trail_colour;
	ALBEDO = framed && inner.x < max(fill, trail) ? colour : back_colour;
}
