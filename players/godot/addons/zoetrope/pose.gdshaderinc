// Poses a vertex of a ZoetropeCrowd. Define VAT_TRACKS and VAT_BONES as the bake has them, and call vat_pose
// from vertex(). row_reader.gd fills the textures; Zoetrope's docs/crowd-formats.md describes the data.

uniform float vat_clock;
uniform highp sampler2D vat_characters : filter_nearest;  // eight floats each: playing, previous, fade
uniform highp sampler2DArray vat_clips : filter_nearest;  // fourteen floats each
uniform highp sampler2DArray vat_positions_high : filter_nearest;
uniform highp sampler2DArray vat_positions_low : filter_nearest;
uniform highp sampler2DArray vat_normals : filter_nearest;
uniform highp sampler2DArray vat_bones : filter_nearest;     // bones.bin as it is
uniform highp sampler2DArray vat_skeleton : filter_nearest;  // eight floats for each bone
uniform ivec2 vat_track_counts;
uniform int vat_bone_count;
uniform vec3 vat_pivot;

struct VatPoint {
	vec3 position;
	vec3 normal;
};

struct VatMoment {
	int clip;
	float phase;
};

// Two rows of a clip, and how far from the first to the second.
struct VatRows {
	int from;
	int to;
	float blend;
	int in_bone;
	vec2 units;  // of a bone's translation and stretch
};

ivec3 vat_texel(int index) { return ivec3(index & 2047, (index >> 11) & 2047, index >> 22); }

float vat_float(vec4 texel) {
	uvec4 bytes = uvec4(texel * 255.0 + 0.5);
	return uintBitsToFloat(bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u));
}

float vat_state(ivec2 slot, int number) { return vat_float(texelFetch(vat_characters, ivec2(8 * slot.x + number, slot.y), 0)); }
float vat_of_clip(int clip, int number) { return vat_float(texelFetch(vat_clips, vat_texel(14 * clip + number), 0)); }

// A playback is twice its clip plus whether it holds its end, its phase when the clock was 0, and its phase in a second.
VatMoment vat_moment(ivec2 slot, int first) {
	int clip = int(vat_state(slot, first));
	float phase = vat_state(slot, first + 1) + vat_state(slot, first + 2) * vat_clock;
	return VatMoment(clip >> 1, (clip & 1) == 1 ? clamp(phase, 0.0, 1.0) : fract(phase));
}

// `kind` is 0 for positions, 1 for normals and 2 for bones.
VatRows vat_rows(VatMoment moment, int kind) {
	int first = int(vat_of_clip(moment.clip, 2 * kind));
	int timing = int(vat_of_clip(moment.clip, 2 * kind + 1));
	vec2 units = kind == 2 ? vec2(vat_of_clip(moment.clip, 6), vat_of_clip(moment.clip, 7)) : vec2(0.0);
	int steps = timing >> 2;
	int stepping = timing & 3;
	int in_step = stepping == 2 ? 2 : 1;
	// Without the 1e-5, rounding could show the old pose at the exact time of a STEP key.
	float played = min(moment.phase + (stepping > 0 ? 1e-5 : 0.0), 1.0) * float(steps);
	int row = int(played) * in_step;
	int stride = units.y > 0.0 ? 2 : 1;
	int next = min(row + 1, steps * in_step);
	return VatRows(first + row * stride, first + next * stride, stepping == 1 ? 0.0 : fract(played), stride, units);
}

#ifdef VAT_TRACKS
vec3 vat_code(int row, int track) {
	ivec3 texel = vat_texel(row * vat_track_counts.x + track);
	vec3 high = round(255.0 * texelFetch(vat_positions_high, texel, 0).rgb);
	return (256.0 * high + 255.0 * texelFetch(vat_positions_low, texel, 0).rgb) / 65535.0;
}

vec3 vat_unfold(int row, int track) {
	vec2 point = texelFetch(vat_normals, vat_texel(row * vat_track_counts.y + track), 0).rg * (255.0 / 127.0) - 1.0;
	float z = 1.0 - abs(point.x) - abs(point.y);
	return vec3(point + min(z, 0.0) * sign(point), z);
}

VatPoint vat_along_tracks(VatPoint rest, ivec2 tracks, VatMoment moment) {
	VatPoint point = rest;
	if (tracks.x >= 0) {
		VatRows rows = vat_rows(moment, 0);
		vec3 code = mix(vat_code(rows.from, tracks.x), vat_code(rows.to, tracks.x), rows.blend);
		point.position += vec3(vat_of_clip(moment.clip, 8), vat_of_clip(moment.clip, 9), vat_of_clip(moment.clip, 10));
		point.position += vec3(vat_of_clip(moment.clip, 11), vat_of_clip(moment.clip, 12), vat_of_clip(moment.clip, 13)) * code;
	}
	if (tracks.y >= 0) {
		VatRows rows = vat_rows(moment, 1);
		point.normal = mix(vat_unfold(rows.from, tracks.y), vat_unfold(rows.to, tracks.y), rows.blend);
	}
	return point;
}
#endif

#ifdef VAT_BONES
#include "bones.gdshaderinc"
#endif

// `slot` is INSTANCE_CUSTOM, `tracks` is UV2, and `influences` has CUSTOM0 to CUSTOM3.
VatPoint vat_pose(VatPoint rest, vec4 slot, vec2 tracks, mat4 influences) {
	ivec2 own = ivec2(slot.xy);
	// When its fade ends, and 1 over the length of that.
	float share = clamp((vat_state(own, 6) - vat_clock) * vat_state(own, 7), 0.0, 1.0);
	VatMoment playing = vat_moment(own, 0);
	VatMoment previous = playing;
	if (share > 0.0) previous = vat_moment(own, 3);

	VatPoint point = rest;
#ifdef VAT_TRACKS
	point = vat_along_tracks(rest, ivec2(round(tracks)), playing);
	if (share > 0.0) {
		VatPoint faded = vat_along_tracks(rest, ivec2(round(tracks)), previous);
		point = VatPoint(mix(point.position, faded.position, share), mix(point.normal, faded.normal, share));
	}
#endif
#ifdef VAT_BONES
	VatRows rows = vat_rows(playing, 2);
	VatRows faded_rows = rows;
	if (share > 0.0) faded_rows = vat_rows(previous, 2);
	point = vat_skinned(point, influences, rows, faded_rows, share);
#endif
	return point;
}
