// Draws a frame of a pack as one quad. Zoetrope's docs/pack-format.md explains the layouts.
// A point counts in pixels from the centre of the top left one.
shader_type canvas_item;

const int WHOLE = 0;
const int RECTANGLES = 1;

uniform int layout_number;
uniform vec2 size;    // of the mip level
uniform vec2 extent;  // the same, before it was rounded up
uniform bool pixelated;
uniform sampler2D page : filter_linear, repeat_disable;  // for cells, the index
uniform vec2 place;
uniform sampler2D base_page : filter_linear, repeat_disable;
uniform vec2 base;
uniform vec4 overlay;
uniform sampler2DArray cell_pages : filter_linear, repeat_disable;
uniform float cell_size;
uniform float cell_border;

varying vec4 tint;

vec4 filtered(sampler2D picture, vec2 p) { return textureLod(picture, (p + 0.5) / vec2(textureSize(picture, 0)), 0.0); }

vec4 cell_color(vec2 p) {
	vec2 cell = floor((p + 0.001) / cell_size);
	vec4 entry = texelFetch(page, ivec2(place + cell), 0);
	vec3 stored = round(entry.rgb * 255.0);
	vec2 texel = stored.xy * (cell_size + cell_border) + max(p - cell * cell_size, 0.0) + 0.5;
	return textureLod(cell_pages, vec3(texel / vec2(textureSize(cell_pages, 0).xy), stored.z), 0.0) * entry.a;
}

vec4 frame_color(vec2 p) {
	if (layout_number == WHOLE) return filtered(page, place + p);
	if (layout_number == RECTANGLES) {
		vec2 q = p - overlay.xy;
		bool inside = all(greaterThanEqual(q, vec2(0.0))) && all(lessThanEqual(q, overlay.zw - 1.0));
		return inside ? filtered(page, place + q) : filtered(base_page, base + p);
	}
	if (cell_border > 0.0) return cell_color(p);
	// Without borders, the four pixels of a sample may lie in four cells.
	vec4 corners = vec4(floor(p), ceil(p));
	return mix(mix(cell_color(corners.xy), cell_color(corners.zy), fract(p.x)),
			mix(cell_color(corners.xw), cell_color(corners.zw), fract(p.x)), fract(p.y));
}

void vertex() { tint = COLOR; }

void fragment() {
	vec2 p = clamp(UV * extent - 0.5, vec2(0.0), size - 1.0);
	vec4 color = frame_color(pixelated ? floor(p + 0.5) : p);
	// The pages are premultiplied, and Godot's modulation and lights expect straight colour.
	COLOR = vec4(color.rgb / max(color.a, 1e-4), color.a) * tint;
}
