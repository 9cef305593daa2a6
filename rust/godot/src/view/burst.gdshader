shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled, skip_vertex_transform;

uniform float progress = 1.0;
uniform float seed;
uniform vec3 heading;
uniform float sparks;
uniform float reach;
uniform float thickness;
uniform vec4 spark_color : source_color;
// Of the star and of the ring.
uniform vec2 radii;
uniform vec4 flash_color : source_color;

varying float spent;

vec4 random(float number) {
	vec4 p = fract((number * 7.13 + seed * 3.71 + 11.0) * vec4(0.1031, 0.1030, 0.0973, 0.1099));
	p += dot(p, p.wzxy + 33.33);
	return fract((p.xxyz + p.yzzw) * p.zywx);
}

// A spark leaves fast, slows in the air, and falls.
vec3 flight(vec3 way, float time) {
	return way * (1.0 - exp(-4.5 * time)) - vec3(0.0, 0.3 * reach * time * time, 0.0);
}

void vertex() {
	vec4 dice = random(UV2.x);
	if (UV2.x < 0.5) {
		vec3 centre = MODELVIEW_MATRIX[3].xyz;
		VERTEX = centre + vec3(UV * max(radii.x, radii.y), 0.0);
		// Drawn nearer than it is, and at the same place on screen, so that its target does not hide it.
		float nearer = min(0.6, -centre.z * 0.5);
		bool orthogonal = PROJECTION_MATRIX[3][3] > 0.5;
		VERTEX = orthogonal ? VERTEX + vec3(0.0, 0.0, nearer) : VERTEX * (1.0 - nearer / max(-centre.z, 0.001));
		spent = dice.x;
	} else {
		float up = dice.x * 2.0 - 1.0;
		vec3 scatter = vec3(sqrt(1.0 - up * up) * vec2(cos(dice.y * TAU), sin(dice.y * TAU)), up).xzy;
		vec3 way = normalize(scatter + heading * 0.7 + vec3(0.0, 0.2, 0.0)) * reach * mix(0.35, 1.0, dice.z);
		spent = min(progress / mix(0.55, 1.0, dice.w), 1.0);
		vec3 head = (MODELVIEW_MATRIX * vec4(flight(way, progress + 0.07), 1.0)).xyz;
		vec3 tail = (MODELVIEW_MATRIX * vec4(flight(way, max(progress - 0.05, 0.01)), 1.0)).xyz;
		vec2 along = normalize(head.xy - tail.xy + 1e-5);
		float size = thickness * mix(0.7, 1.4, dice.w) * sqrt(1.0 - spent) * step(UV2.x, sparks + 0.5);
		VERTEX = mix(tail, head, UV.x * 0.5 + 0.5) + vec3(along * UV.x + vec2(-along.y, along.x) * UV.y, 0.0) * size;
	}
}

// 1 at the centre of a four-pointed star, and 0 on its outline.
float star(vec2 point, float angle) {
	point = abs(mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle))) * point);
	return 1.0 - sqrt(point.x) - sqrt(point.y);
}

void fragment() {
	if (UV2.x < 0.5) {
		vec2 point = UV * max(radii.x, radii.y);
		float shrunk = smoothstep(0.04, 0.42, progress);
		vec2 in_star = point / max(radii.x * (1.0 - shrunk), 1e-4);
		float angle = spent - 0.5;
		float depth = max(star(in_star, angle), star(in_star * 1.7, angle + PI / 4.0));
		float glow = pow(max(1.0 - length(in_star) * 1.3, 0.0), 2.0) * 0.7;
		float spread = 1.0 - pow(1.0 - min(progress / 0.65 + 0.08, 1.0), 3.0);
		float inward = spread - length(point) / max(radii.y, 1e-4);
		float ring = smoothstep(0.0, 0.012, inward) * (1.0 - smoothstep(0.0, 0.25 * (1.0 - spread) + 0.04, inward));
		ring *= 1.0 - smoothstep(0.25, 0.6, progress);
		ALBEDO = mix(flash_color.rgb, vec3(1.0), max(smoothstep(0.08, 0.26, depth), ring * ring * 0.6));
		ALPHA = max(max(smoothstep(0.0, 0.04, depth), glow), ring);
	} else {
		// A kite, with its broad end leading.
		float depth = min((UV.x + 1.0) / 1.6, (1.0 - UV.x) / 0.4) - abs(UV.y);
		ALBEDO = mix(spark_color.rgb, vec3(1.0, 0.98, 0.9), smoothstep(0.3, 0.8, depth) * (1.0 - spent));
		ALPHA = smoothstep(0.0, 0.2, depth);
	}
}
