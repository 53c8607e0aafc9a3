// The part of pose.gdshaderinc that skins. A bone is a dual quaternion in four texels, and in a clip that scales,
// four more of scale and shear.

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

// The high and the low halves of a texel of bones.bin, as signed numbers.
void vat_halves(int index, out vec4 high, out vec4 low) {
	mat4 bytes = transpose(mat4(texelFetch(vat_bones, vat_texel(4 * index), 0), texelFetch(vat_bones, vat_texel(4 * index + 1), 0),
			texelFetch(vat_bones, vat_texel(4 * index + 2), 0), texelFetch(vat_bones, vat_texel(4 * index + 3), 0))) * 255.0;
	high = round(bytes[2]) + 256.0 * round(bytes[3]) - 65536.0 * step(127.5, bytes[3]);
	low = round(bytes[0]) + 256.0 * round(bytes[1]) - 65536.0 * step(127.5, bytes[1]);
}

void vat_blended(VatRows rows, int texel, out vec4 high, out vec4 low) {
	vec4 next_high;
	vec4 next_low;
	vat_halves(rows.from * vat_bone_count + texel, high, low);
	vat_halves(rows.to * vat_bone_count + texel, next_high, next_low);
	high = mix(high, next_high, rows.blend);
	low = mix(low, next_low, rows.blend);
}

VatBone vat_bone(VatRows rows, int number) {
	vec4 high;
	vec4 low;
	mat3 stretch = mat3(1.0);
	if (rows.in_bone == 2) {
		vat_blended(rows, 2 * number + 1, high, low);
		stretch = mat3(vec3(high.x, 0.0, 0.0), vec3(low.x, high.y, 0.0), vec3(low.yz, high.z)) * rows.units.y;
	}
	vat_blended(rows, number * rows.in_bone, high, low);
	float to_unit = inversesqrt(max(dot(high, high), 1.0));
	vec4 turn = high * to_unit;
	return VatBone(turn, vat_multiply(low, vat_conjugate(turn)).xyz * (to_unit * 32767.0 * rows.units.x), stretch);
}

vec4 vat_of_skeleton(int first) {
	return vec4(vat_float(texelFetch(vat_skeleton, vat_texel(first), 0)), vat_float(texelFetch(vat_skeleton, vat_texel(first + 1), 0)),
			vat_float(texelFetch(vat_skeleton, vat_texel(first + 2), 0)), vat_float(texelFetch(vat_skeleton, vat_texel(first + 3), 0)));
}

// A bone's origin and its parent.
vec4 vat_joint(int number) { return vat_of_skeleton(8 * number); }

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
		vec4 turn = vat_blended_turn(vat_of_skeleton(8 * above + 4), a.turn, b.turn, share);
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
