// The camera, as scene::set_scene gives it.
uniform mat4 u_clip_from_world;
uniform vec3 u_eye;
