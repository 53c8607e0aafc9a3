// The table of a bake's clips. See vat::BakedClip.
struct Clip {
  highp vec3 offset_min;
  highp float steps;
  highp vec3 offset_unit;  // what 1 in a code stands for
  highp float normal_steps;
  highp int first_position;
  highp int first_normal;
  highp int narrow;  // 1 for 11 bits, with two tracks in a texel
  highp int flags;
  highp vec4 sphere;  // holds the model throughout
};

layout(std140) uniform Clips { Clip u_clips[256]; };

const int LOOPS = 1;
const int SPLITS = 2;  // each step has a first and a last row of its own
const int HOLDS = 4;   // each step stands still

// Keeps rounding from showing the old pose at the very time of a jump.
const float JUMP_LEAD = 1e-5;

float jump_lead(Clip clip) { return (clip.flags & (SPLITS | HOLDS)) != 0 ? JUMP_LEAD : 0.0; }

// From 0 to 1.
float phase_of(Clip clip, float cycles) {
  cycles += jump_lead(clip);
  return (clip.flags & LOOPS) != 0 ? fract(cycles) : clamp(cycles, 0.0, 1.0);
}
