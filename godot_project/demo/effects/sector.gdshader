// A slice of a disc round -Z, brightest at its rim, on a plane 2 m square.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never;

uniform vec4 color : source_color = vec4(1.0);
// From edge to edge, in degrees.
uniform float angle = 360.0;

void fragment() {
	vec2 point = UV * 2.0 - 1.0;
	float radius = length(point);
	float inside = step(abs(atan(point.x, -point.y)), radians(angle) / 2.0 + 1e-3);
	float rim = smoothstep(0.94, 0.96, radius);
	ALBEDO = mix(color.rgb, vec3(1.0), rim * 0.7);
	ALPHA = color.a * inside * smoothstep(1.0, 0.985, radius) * max(rim, 0.75 * pow(radius, 3.0));
}
