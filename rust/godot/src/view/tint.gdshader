shader_type spatial;
render_mode unshaded, depth_draw_never, fog_disabled;

void fragment() {
	ALBEDO = vec3(1.0, 0.96, 0.88);
	ALPHA = mix(0.85, 0.4, abs(dot(NORMAL, VIEW)));
}
