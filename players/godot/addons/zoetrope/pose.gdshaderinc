// Poses a vertex of a ZoetropeCrowd. Define VAT_TRACKS and VAT_BONES as the bake has them, and call vat_pose
// from vertex(). row_reader.gd fills the textures; Zoetrope's docs/crowd-formats.md describes the data.

uniform float vat_clock;
uniform highp sampler2D vat_characters : filter_nearest;  // three texels each: playing, previous, fade
uniform highp sampler2D vat_clips : filter_nearest;       // five texels each
uniform highp sampler2D vat_positions_high : filter_nearest;
uniform highp sampler2D vat_positions_low : filter_nearest;
uniform highp sampler2D vat_normals : filter_nearest;
uniform highp sampler2D vat_bones : filter_nearest;  // two rows for the skeleton, then the clips'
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
};

ivec2 vat_texel(int index) { return ivec2(index & 4095, index >> 12); }

// A playback is a clip, its phase when the clock was 0, its phase in a second, and whether it holds its end.
VatMoment vat_moment(vec4 playback) {
	float phase = playback.y + playback.z * vat_clock;
	return VatMoment(int(playback.x), playback.w > 0.0 ? clamp(phase, 0.0, 1.0) : fract(phase));
}

// `kind` is 0 for positions, 1 for normals and 2 for bones.
VatRows vat_rows(VatMoment moment, int kind) {
	vec4 entry = texelFetch(vat_clips, vat_texel(5 * moment.clip + kind), 0);
	bool holds = entry.z == 1.0;
	int in_step = entry.z == 2.0 ? 2 : 1;
	// Without the 1e-5, rounding could show the old pose at the exact time of a STEP key.
	float played = min(moment.phase + (entry.z > 0.0 ? 1e-5 : 0.0), 1.0) * entry.y;
	int row = int(played) * in_step;
	int stride = max(int(entry.w), 1);
	int next = min(row + 1, int(entry.y) * in_step);
	return VatRows(int(entry.x) + row * stride, int(entry.x) + next * stride, holds ? 0.0 : fract(played), stride);
}

#ifdef VAT_TRACKS
vec3 vat_code(int row, int track) {
	ivec2 texel = vat_texel(row * vat_track_counts.x + track);
	return (256.0 * texelFetch(vat_positions_high, texel, 0).rgb + texelFetch(vat_positions_low, texel, 0).rgb) / 257.0;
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
		point.position += texelFetch(vat_clips, vat_texel(5 * moment.clip + 3), 0).xyz;
		point.position += texelFetch(vat_clips, vat_texel(5 * moment.clip + 4), 0).xyz * code;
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
	ivec2 texel = ivec2(3 * int(slot.x), int(slot.y));
	VatMoment playing = vat_moment(texelFetch(vat_characters, texel, 0));
	VatMoment previous = vat_moment(texelFetch(vat_characters, texel + ivec2(1, 0), 0));
	vec2 fade = texelFetch(vat_characters, texel + ivec2(2, 0), 0).xy;  // when it ends, and 1 over its length
	float share = clamp((fade.x - vat_clock) * fade.y, 0.0, 1.0);

	VatPoint point = rest;
#ifdef VAT_TRACKS
	point = vat_along_tracks(rest, ivec2(round(tracks)), playing);
	if (share > 0.0) {
		VatPoint faded = vat_along_tracks(rest, ivec2(round(tracks)), previous);
		point = VatPoint(mix(point.position, faded.position, share), mix(point.normal, faded.normal, share));
	}
#endif
#ifdef VAT_BONES
	point = vat_skinned(point, influences, vat_rows(playing, 2), vat_rows(previous, 2), share);
#endif
	return point;
}
