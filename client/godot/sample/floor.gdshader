// Tiles of one metre, against which a sliding foot is easy to see.
shader_type spatial;

uniform vec3 light_tile : source_color = vec3(0.62, 0.66, 0.58);
uniform vec3 dark_tile : source_color = vec3(0.56, 0.61, 0.53);

varying vec2 place;

void vertex() {
	place = VERTEX.xz;
}

void fragment() {
	ALBEDO = mix(light_tile, dark_tile, mod(floor(place.x) + floor(place.y), 2.0));
	ROUGHNESS = 1.0;
}
