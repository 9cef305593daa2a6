// Four arrowheads round a dot, of a fixed size on the screen and drawn over everything.
shader_type spatial;
render_mode unshaded, depth_test_disabled, depth_draw_never, cull_disabled, fog_disabled;

uniform vec4 tint : source_color;
// As a share of the screen's height.
uniform float size;
// From 1 on a new target to 0 once it has closed.
uniform float open;

void vertex() {
	vec4 centre = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(0.0, 0.0, 0.0, 1.0);
	float aspect = abs(PROJECTION_MATRIX[0][0] / PROJECTION_MATRIX[1][1]);
	vec2 corner = VERTEX.xy * 2.0 * size * (1.0 + 1.2 * open) * vec2(aspect, 1.0);
	POSITION = centre + vec4(corner * centre.w, 0.0, 0.0);
}

void fragment() {
	vec2 p = UV * 2.0 - 1.0;
	float turn = 0.7854 * (1.0 + open);
	p = abs(mat2(vec2(cos(turn), sin(turn)), vec2(-sin(turn), cos(turn))) * p);
	p = vec2(max(p.x, p.y), min(p.x, p.y));
	float head = max(dot(p - vec2(0.42, 0.0), vec2(-0.5, 0.866)), dot(p - vec2(0.76, 0.0), vec2(0.93, -0.37)));
	float shape = min(head, length(p) - 0.11);
	float pixel = fwidth(UV.x) * 1.4;
	ALBEDO = mix(tint.rgb, vec3(0.03, 0.02, 0.04), smoothstep(-pixel, pixel, shape));
	ALPHA = tint.a * (1.0 - 0.7 * open) * (1.0 - smoothstep(-pixel, pixel, shape - 0.065));
}
