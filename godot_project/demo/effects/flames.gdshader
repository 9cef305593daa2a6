// Cuts the side of an open cylinder into pointed flames.
shader_type spatial;
render_mode unshaded, cull_disabled;

uniform vec3 root_color : source_color = vec3(1.0, 0.9, 0.5);
uniform vec3 tip_color : source_color = vec3(0.95, 0.3, 0.1);

void fragment() {
	float along = UV.x * 56.0;
	// A cylinder's side takes the upper half of its texture.
	float height = 1.0 - UV.y * 2.0;
	float flicker = 0.7 + 0.3 * sin(floor(along) * 2.4 + TIME * 18.0);
	float top = mix(0.2, flicker, 1.0 - abs(fract(along) * 2.0 - 1.0));
	if (height > top) {
		discard;
	}
	ALBEDO = mix(root_color, tip_color, smoothstep(0.2, 0.7, height / top));
}
