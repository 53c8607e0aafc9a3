// A layer's one quad, or the parts of it that show.
#include "parallax/layer.glsl"

layout(location = 0) in ivec2 a_device;

uniform vec2 u_slots;
uniform vec2 u_first_slot;   // The slot of the window's top left cell.
uniform vec2 u_window_px;    // The size of the window.
uniform vec2 u_view_corner;  // Where the view starts in the window.
uniform vec2 u_cell_px;

out vec2 v_device;
flat out vec2 v_slot_size;
flat out vec2 v_first_slot;
#ifdef SMOOTH
flat out vec2 v_window_px;
#endif
flat out vec2 v_first_centre;
flat out vec2 v_cell_px;
flat out vec2 v_cells_per_px;

void main() {
  v_device = vec2(a_device);
  v_slot_size = 1.0 / u_slots;
  v_first_slot = (u_first_slot + 0.5) / u_slots;
#ifdef SMOOTH
  v_window_px = u_window_px;
#endif
  v_first_centre = u_view_corner + 0.5;
  v_cell_px = u_cell_px;
  v_cells_per_px = 1.0 / u_cell_px;
  place_vertex(v_device);
}
