// A bake's material, posed. mesh_reader.gd defines the features that it has.
#include "pose.gdshaderinc"

#ifdef DOUBLE_SIDED
render_mode cull_disabled;
#endif
#ifdef BLENDS
render_mode depth_prepass_alpha;
#endif
#ifdef UNLIT
render_mode unshaded;
#endif

#ifdef PIXELATED
#define FILTER filter_nearest_mipmap
#else
#define FILTER filter_linear_mipmap
#endif
#ifdef CLAMPED
#define SAMPLING FILTER, repeat_disable
#else
#define SAMPLING FILTER, repeat_enable
#endif

uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, SAMPLING;
uniform float alpha_scissor_threshold;
uniform float metallic;
uniform float roughness;
uniform sampler2D roughness_texture : hint_default_white, SAMPLING;  // with metalness in blue, as in glTF
uniform sampler2D ao_texture : hint_default_white, SAMPLING;
#ifdef HAS_NORMAL_MAP
uniform sampler2D normal_texture : SAMPLING;
uniform float normal_scale;
#endif
#ifdef HAS_EMISSION
uniform vec4 emission : source_color;
uniform sampler2D emission_texture : source_color, hint_default_white, SAMPLING;
uniform float emission_energy_multiplier;
#endif

void vertex() {
	VatPoint point = vat_pose(VatPoint(VERTEX, NORMAL), INSTANCE_CUSTOM, UV2, mat4(CUSTOM0, CUSTOM1, CUSTOM2, CUSTOM3));
	VERTEX = point.position;
	NORMAL = point.normal * inversesqrt(max(dot(point.normal, point.normal), 1e-30));
	if (!OUTPUT_IS_SRGB) {
		COLOR.rgb = mix(pow((COLOR.rgb + 0.055) / 1.055, vec3(2.4)), COLOR.rgb / 12.92, lessThan(COLOR.rgb, vec3(0.04045)));
	}
}

void fragment() {
	vec4 albedo = albedo_color * COLOR * texture(albedo_texture, UV);
	ALBEDO = albedo.rgb;
#if defined(CUT_OUT) || defined(BLENDS)
	ALPHA = albedo.a;
#endif
#ifdef CUT_OUT
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
	vec3 finish = texture(roughness_texture, UV).rgb;
	ROUGHNESS = roughness * finish.g;
	METALLIC = metallic * finish.b;
	AO = texture(ao_texture, UV).r;
#ifdef HAS_EMISSION
	EMISSION = emission.rgb * texture(emission_texture, UV).rgb * emission_energy_multiplier;
#endif

	// Renderers differ in which way y runs on screen, so the face's normal is turned toward the eye.
	vec3 face = cross(dFdx(VERTEX), dFdy(VERTEX));
	float facing = sign(dot(face, VIEW));
#ifdef FLAT
	NORMAL = normalize(face) * facing;
#endif
#ifdef HAS_NORMAL_MAP
	// A bake has no tangents: they are the directions in which u grows and v falls.
	mat2 uv_slopes = mat2(dFdx(UV), dFdy(UV));
	vec3 across_x = cross(dFdy(VERTEX), NORMAL) * facing;
	vec3 across_y = cross(NORMAL, dFdx(VERTEX)) * facing;
	vec3 tangent = across_x * uv_slopes[0].x + across_y * uv_slopes[1].x;
	vec3 binormal = -(across_x * uv_slopes[0].y + across_y * uv_slopes[1].y);
	vec3 bump = texture(normal_texture, UV).rgb * 2.0 - 1.0;
	float to_unit = normal_scale * inversesqrt(max(max(dot(tangent, tangent), dot(binormal, binormal)), 1e-30));
	NORMAL = normalize((tangent * bump.x + binormal * bump.y) * to_unit + NORMAL * bump.z);
#endif
}
