// The classic bake's texture: time along x and the vertex along y, cut into pages where it is too large.
uniform sampler2DArray u_offsets;
uniform ivec2 u_page_size;
uniform int u_pages_across;

// Mid grey is no offset.
vec3 stored_color(int time_step, int vertex) {
  ivec2 at = ivec2(time_step, vertex);
  ivec2 page = at / u_page_size;
  return texelFetch(u_offsets, ivec3(at - page * u_page_size, page.y * u_pages_across + page.x), 0).rgb;
}
