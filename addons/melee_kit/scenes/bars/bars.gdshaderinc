// A health bar above bars for stamina and posture.
// The pale stretch from `health` to `lost` is health just lost.
uniform float health : hint_range(0.0, 1.0) = 1.0;
uniform float lost : hint_range(0.0, 1.0) = 1.0;
uniform float stamina : hint_range(0.0, 1.0) = 1.0;
uniform float posture : hint_range(0.0, 1.0) = 0.0;
uniform bool show_stamina = true;
uniform bool show_posture = false;
uniform vec3 health_color : source_color = vec3(0.87, 0.25, 0.2);
uniform vec3 lost_color : source_color = vec3(0.96, 0.9, 0.78);
uniform vec3 stamina_color : source_color = vec3(0.45, 0.76, 0.36);
uniform vec3 posture_color : source_color = vec3(1.0, 0.72, 0.18);
uniform vec3 back_color : source_color = vec3(0.1, 0.1, 0.17);
// Width over height.
uniform float aspect = 8.0;

// `point` and `size` are in heights of the whole picture.
vec4 bar(vec2 point, vec2 size, vec3 color, float fill, float pale, float pixel) {
	const float BORDER = 0.075;
	const float CORNER = 0.14;
	vec2 outside = abs(point - size / 2.0) - size / 2.0 + CORNER;
	float depth = CORNER - length(max(outside, 0.0)) - min(max(outside.x, outside.y), 0.0);
	float along = (point.x - BORDER) / (size.x - 2.0 * BORDER);
	vec3 inner = along < pale ? lost_color : mix(back_color, color, 0.12);
	if (along < fill && fill > 0.0) {
		inner = color * (point.y < size.y * 0.45 ? 1.12 : 0.92);
	}
	vec3 framed = mix(back_color, inner, clamp((depth - BORDER) / pixel + 0.5, 0.0, 1.0));
	return vec4(framed, clamp(depth / pixel, 0.0, 1.0));
}

vec4 bars(vec2 uv) {
	vec2 point = uv * vec2(aspect, 1.0);
	float pixel = max(fwidth(uv.y), 1e-4);
	vec4 upper = bar(point, vec2(aspect, 0.58), health_color, health, lost, pixel);
	// With both, stamina has the left of the lower row and posture the right.
	vec2 below = point - vec2(0.0, 0.6);
	vec2 size = vec2(aspect * (show_posture ? 0.495 : 0.8), 0.4);
	float posture_start = show_stamina ? aspect - size.x : 0.0;
	vec4 lower = bar(below, size, stamina_color, stamina, -1.0, pixel);
	if (show_posture && below.x >= posture_start) {
		lower = bar(below - vec2(posture_start, 0.0), size, posture_color, posture, -1.0, pixel);
	}
	return uv.y > 0.59 && (show_stamina || show_posture) ? lower : upper;
}
