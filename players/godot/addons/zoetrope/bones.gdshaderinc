// The part of pose.gdshaderinc that skins. A bone is a dual quaternion in two texels, and in a clip that scales,
// two more of scale and shear.

// A bone's transform, which acts on positions measured from the bake's pivot.
struct VatBone {
	vec4 turn;
	vec3 shift;
	mat3 stretch;
};

vec3 vat_rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec4 vat_multiply(vec4 a, vec4 b) { return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)); }
vec4 vat_conjugate(vec4 q) { return vec4(-q.xyz, q.w); }
vec3 vat_moved(VatBone bone, vec3 point) { return vat_rotate(bone.turn, bone.stretch * point) + bone.shift; }

vec4 vat_blended(VatRows rows, int texel) {
	return mix(texelFetch(vat_bones, vat_texel(rows.from * vat_bone_count + texel), 0),
			texelFetch(vat_bones, vat_texel(rows.to * vat_bone_count + texel), 0), rows.blend);
}

VatBone vat_bone(VatRows rows, int number) {
	int texel = number * rows.in_bone;
	mat3 stretch = mat3(1.0);
	if (rows.in_bone > 2) {
		vec3 scale = vat_blended(rows, texel + 2).xyz;
		vec3 shear = vat_blended(rows, texel + 3).xyz;
		stretch = mat3(vec3(scale.x, 0.0, 0.0), vec3(shear.x, scale.y, 0.0), vec3(shear.yz, scale.z));
	}
	vec4 real = vat_blended(rows, texel);
	float to_unit = inversesqrt(max(dot(real, real), 1e-9));
	vec4 turn = real * to_unit;
	return VatBone(turn, vat_multiply(vat_blended(rows, texel + 1), vat_conjugate(turn)).xyz * to_unit, stretch);
}

// A bone's origin and its parent.
vec4 vat_joint(int number) { return texelFetch(vat_bones, vat_texel(number), 0); }

// The joint's turn and place in its parent's frame.
VatBone vat_local(VatRows rows, int number, vec4 joint) {
	VatBone bone = vat_bone(rows, number);
	bone.shift = vat_moved(bone, joint.xyz);
	if (joint.w >= 0.0) {
		VatBone parent = vat_bone(rows, int(joint.w));
		vec4 back = vat_conjugate(parent.turn);
		bone.turn = vat_multiply(back, bone.turn);
		bone.shift = vat_rotate(back, bone.shift - vat_moved(parent, vat_joint(int(joint.w)).xyz));
	}
	return bone;
}

// A share of a turn, the short way round.
vec4 vat_partial(vec4 turn, float share) {
	float sine = length(turn.xyz);
	float angle = atan(sine, abs(turn.w)) * share;
	return vec4(turn.xyz * (turn.w < 0.0 ? -1.0 : 1.0) * sin(angle) / max(sine, 1e-9), cos(angle));
}

// As AnimationMixer blends, so that a character matches a skinned one: a share of each turn away from rest.
vec4 vat_blended_turn(vec4 rest, vec4 a, vec4 b, float share_of_b) {
	vec4 back = vat_conjugate(rest);
	vec4 part_of_a = vat_partial(vat_multiply(back, a), 1.0 - share_of_b);
	return vat_multiply(vat_multiply(rest, part_of_a), vat_partial(vat_multiply(back, b), share_of_b));
}

// Blends each joint from this one up to the root in its parent's frame, so that limbs keep their length.
VatBone vat_crossfaded(VatRows playing, VatRows previous, float share, int number) {
	VatBone bone = VatBone(vec4(0.0, 0.0, 0.0, 1.0), vec3(0.0), mat3(1.0));
	int above = number;
	while (above >= 0) {
		vec4 joint = vat_joint(above);
		VatBone a = vat_local(playing, above, joint);
		VatBone b = vat_local(previous, above, joint);
		if (above == number) {
			bone.stretch = a.stretch + (b.stretch - a.stretch) * share;
			bone.shift = -(bone.stretch * joint.xyz);
		}
		vec4 turn = vat_blended_turn(texelFetch(vat_bones, vat_texel(vat_bone_count + above), 0), a.turn, b.turn, share);
		bone.turn = vat_multiply(turn, bone.turn);
		bone.shift = vat_rotate(turn, bone.shift) + mix(a.shift, b.shift, share);
		above = min(int(joint.w), above - 1);
	}
	return bone;
}

// `influences` has eight pairs of a bone and its weight, which is 0 after the last.
VatPoint vat_skinned(VatPoint point, mat4 influences, VatRows playing, VatRows previous, float share) {
	if (influences[0].y == 0.0) return point;
	VatPoint sum = VatPoint(vat_pivot, vec3(0.0));
	for (int i = 0; i < 8; i++) {
		vec4 pairs = influences[i / 2];
		vec2 influence = i % 2 == 0 ? pairs.xy : pairs.zw;
		if (influence.y == 0.0) break;
		VatBone bone;
		if (share > 0.0) {
			bone = vat_crossfaded(playing, previous, share, int(influence.x));
		} else {
			bone = vat_bone(playing, int(influence.x));
		}
		// Normals follow the cofactors, which keep them upright under uneven scale.
		mat3 s = bone.stretch;
		vec3 normal = mat3(cross(s[1], s[2]), cross(s[2], s[0]), cross(s[0], s[1])) * point.normal * sign(s[2].z);
		sum.position += vat_moved(bone, point.position - vat_pivot) * (influence.y / 65535.0);
		sum.normal += vat_rotate(bone.turn, normal) * (influence.y / 65535.0);
	}
	return sum;
}
