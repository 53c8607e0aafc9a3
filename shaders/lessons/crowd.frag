// The fragment shader
// Nothing here knows about the bake. It paints the fish by its rest position, lights it
// from above, and fades it into the water.
in vec3 v_rest;
in vec3 v_world;
in vec3 v_normal;

uniform vec3 u_eye;

out vec4 o_color;

const vec3 SILVER = vec3(0.85, 0.93, 0.98);
const vec3 BLUE = vec3(0.15, 0.5, 0.9);
const vec3 YELLOW = vec3(1.0, 0.8, 0.1);
const vec3 WATER = vec3(0.03, 0.33, 0.5);
const vec3 TO_SUN = vec3(0.0, 0.8, 0.6);

void main() {
  float back = v_rest.y - 0.25 * v_rest.z;
  vec3 color = mix(SILVER, BLUE, smoothstep(-0.06, 0.04, v_rest.y));
  color = mix(color, YELLOW, smoothstep(0.05, 0.07, max(back, -0.25 * v_rest.z)));
  color *= smoothstep(0.014, 0.02, distance(v_rest.yz, vec2(0.025, 0.4)));  // The eye

  vec3 normal = normalize(v_normal);
  vec3 halfway = normalize(TO_SUN + normalize(u_eye - v_world));
  color *= 0.7 + 0.45 * dot(normal, TO_SUN);
  color += 0.4 * pow(max(dot(normal, halfway), 0.0), 30.0);

  color = mix(color, WATER, smoothstep(2.0, 17.0, distance(u_eye, v_world)));
  o_color = vec4(color, 1.0);
}
