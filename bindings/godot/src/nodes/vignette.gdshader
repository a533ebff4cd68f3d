// Fades a vignette that was drawn at full opacity, where Godot blends in linear light. A plain tint would fade the
// linear values, and the shade would be too faint at any opacity between 0 and 1.
shader_type canvas_item;
render_mode blend_premul_alpha, unshaded;

// Premultiplied, and its alpha is the opacity.
varying flat vec4 tint;

vec3 decode(vec3 srgb) {
	return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, step(srgb, vec3(0.04045)));
}

vec3 encode(vec3 linear) {
	return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, linear * 12.92, step(linear, vec3(0.0031308)));
}

void vertex() {
	tint = COLOR;
}

// As nearly as can be, the result is that of blending sRGB values. The colour is right over a middle grey. The shade is
// right over a lighter one, which leaves it within 7 levels on any grey from 64 to 255.
void fragment() {
	vec4 layer = texture(TEXTURE, UV);
	vec3 color = encode(layer.rgb * tint.rgb / max(tint.a, 1e-6)) * tint.a;
	float kept = max(1.0 - layer.a * tint.a, 0.0);
	vec3 middle = vec3(0.5 * kept);
	COLOR = vec4(decode(middle + color) - decode(middle), 1.0 - decode(vec3(0.65 * kept)).g / decode(vec3(0.65)).g);
}
