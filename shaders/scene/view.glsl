// The camera alone, under short names.
#include "scene/block.glsl"

#define u_clip_from_world u_frame.clip_from_world
#define u_eye u_frame.eye
