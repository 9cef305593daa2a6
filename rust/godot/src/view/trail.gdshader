shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;

void fragment() {
	float left = clamp(1.0 - UV.x, 0.0, 1.0);
	// The ribbon narrows toward the tip's path as it fades, which makes a crescent.
	float across = UV.y / max(pow(left, 0.8), 0.001);
	float body = 1.0 - smoothstep(0.3, 1.0, across);
	float rim = 1.0 - smoothstep(0.1, 0.22, across);
	float streaks = 0.85 + 0.15 * sin(UV.y * 34.0);
	vec3 tint = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALBEDO = mix(tint, vec3(1.0), rim * 0.9);
	ALPHA = COLOR.a * max(rim, body * streaks * 0.9) * smoothstep(0.0, 0.45, left) * smoothstep(0.0, 0.015, UV.y);
}
