#include "demo.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/rig/hierarchy.hpp"

#include "diagrams.hpp"

namespace zoetrope::rig::demo {
namespace {

/// A creature of about this size is in metres. Any other is scaled to suit the meadow.
float scale_for(const anim::Box& box) {
  constexpr float usual_m = 3;
  return box.diagonal() > 1.5F && box.diagonal() < 6 && box.max.y > 0.9F ? 1 : usual_m / box.diagonal();
}

float share_per_frame(float rate_hz, float delta_s) { return 1 - std::exp(-rate_hz * delta_s); }

}  // namespace

TigerDemo::TigerDemo(app::Shell& shell) : shell_(shell), drafts_(shell), stage_(shell) {
  camera_.orbit = {
      .yaw_rad = glm::radians(48.0F), .pitch_rad = glm::radians(9.0F), .fov_y_rad = glm::radians(36.0F)};
  camera_.nearest = 1;
  camera_.farthest = 40;
  camera_.lowest_pitch_rad = 0;
  declare_options();
}

void TigerDemo::show(Start start) {
  const bool has_work = start.draft && !start.draft->downloaded;
  auto studio = std::make_unique<Studio>(shell_, drafts_, std::move(start));
  if (has_work && studio->autosave().unsaved() && (!studio_ || studio_->rig() != studio->rig())) {
    shell_.notify(studio->autosave().saved() != nullptr
                      ? "Your unsaved work is back. Revert shows the file as it was."
                      : "Your unsaved work is back.");
  }
  try {
    apply_options(*studio);
  } catch (const io::Error& error) {
    // A link may name a clip that only its author has.
    if (!shell_.interactive()) throw;
    shell_.warn({error.what()});
  }
  steering_.reset();
  watch_.reset();
  files_.reset();
  if (studio_) settings_.steer = false;
  studio_ = std::move(studio);
  posing_ = {};
  part_inspector_ = {};
  clip_inspector_ = {};
  stage_.forget_trail();

  frame_creature();
  camera_.heed_options();
  studio_->player.update();
}

void TigerDemo::frame_creature() {
  const anim::Box box = rest_bounds(studio_->rig());
  scale_ = scale_for(box);
  clearance_m_ = clearance_of(studio_->rig()) * scale_;
  // A thin tail should not pull the picture off the body.
  camera_.orbit.target = box.centre() * scale_ * glm::vec3(1, 1.05F, 0.2F);
  camera_.orbit.target.y += 0.05F * clearance_m_;
  camera_.orbit.distance = (1.05F * box.diagonal() + 1.2F * box.size().y) * scale_;
  // Whichever way the rig faces, the creature is shown facing +z.
  const float forward = studio_->rig().forward();
  camera_.orbit.target *= glm::vec3(forward, 1, forward);
  if (!settings_.steer) return;
  camera_.orbit.target *= glm::vec3(0, 1, 0);
  camera_.orbit.distance *= 1.7F;
}

void TigerDemo::aim_camera() {
  app::Frame free = frame_;
  free.free_max -= avoided_ * frame_.pixel_ratio;
  // Where the room is narrow or low, a wider lens keeps the whole creature in it.
  const glm::vec2 room = (free.free_max - free.free_min) / static_cast<float>(std::max(frame_.size.y, 1));
  const float widening = std::clamp(std::max(0.98F / room.x, 0.75F / room.y), 1.0F, 2.5F);
  camera_.orbit.fov_y_rad = 2 * std::atan(0.325F * widening);
  app::OrbitControls camera = camera_;
  camera.orbit.target.y += clearance_m_;
  if (steering_) camera.orbit = steering_->following(camera_.orbit);
  constexpr float near_plane_m = 0.1F;
  constexpr float far_plane_m = 900;  // The ground has faded into the haze by then.
  view_ = camera.view(free, near_plane_m, far_plane_m);
  const float forward = studio_->rig().forward();
  placement_ = steering_ ? steering_->walker().placement()
                         : glm::scale(glm::translate(glm::mat4(1), {0, clearance_m_, 0}),
                                      glm::vec3(forward, 1, forward) * scale_);
  sight_.view = scene::make_view(view_.view_from_world * placement_, view_.clip_from_view, view_.size_px);
  sight_.pixel_ratio = frame_.pixel_ratio;
}

/// Steering lasts until anything else takes the creature over, such as choosing a clip or holding a key.
void TigerDemo::steer() {
  Player& player = studio_->player;
  if (steering_ && player.drive() != Player::Drive::machine) settings_.steer = false;
  if (settings_.steer != steering_.has_value()) {
    const bool is_by_option = sight_.world.empty();  // This is the first frame.
    if (settings_.steer) {
      player.drive_by_machine();
      steering_.emplace(studio_->document, scale_, is_by_option ? 0 : frame_.time_s);
      steering_->goal_m = std::exchange(settings_.goal_m, std::nullopt);
    } else {
      steering_.reset();
    }
    if (!is_by_option) frame_creature();
    stage_.forget_trail();
  }
  if (steering_) steering_->update(shell_, camera_.orbit.yaw_rad);
}

/// Changes what is shown and not the rig, so the editor, whose handles stand for keys, is left alone.
void TigerDemo::vary_posture() {
  if (studio_->holding() && editor_shown_) return;
  const Player& player = studio_->player;
  if (!settings_.layers && player.drive() == Player::Drive::clip) {
    sample_keys(studio_->document.clip(), player.playhead().time_s, player.blending(), posture_.pose);
    std::fill(posture_.lifts.begin(), posture_.lifts.end(), 0.0F);
    posture_.eyes_open = 1;
  }
  if (const int part = studio_->cursor().part; part != none)
    posture_.pose.rotations_deg[part].x += settings_.turn_deg;
}

void TigerDemo::follow_pointer(float real_delta_s) {
  const Rig& rig = studio_->rig();
  const int head = head_of(rig);
  interest_s_ = std::max(interest_s_ - real_delta_s, 0.0F);
  if (shell_.mode() != app::Mode::tuned || studio_->holding() || steering_ || head == none) {
    gaze_deg_ = {};
    return;
  }
  // It watches a point on the pointer's ray, part of the way to the camera.
  const bool scrubbing = editor_shown_ && shell_.clock().paused;
  const scene::Ray ray = sight_.view.ray_through(pointer_px_);
  const glm::vec3 head_at = sight_.world[head][3];
  const glm::vec3 target = ray.origin + ray.direction * (glm::distance(ray.origin, head_at) -
                                                         0.3F * glm::distance(sight_.view.eye, head_at));
  const glm::vec2 wanted =
      interest_s_ > 0 && !scrubbing ? gaze_toward(rig, sight_.world, target) : glm::vec2(0);
  gaze_deg_ = glm::mix(gaze_deg_, wanted, share_per_frame(7, real_delta_s));
  if (gaze_deg_ == glm::vec2(0)) return;
  add_gaze(rig, gaze_deg_, posture_.pose);
  compose(rig, posture_, sight_.world);
}

void TigerDemo::update(const app::Frame& frame) {
  frame_ = frame;
  editor_shown_ = std::exchange(panel_drawn_, false) && settings_.editor;
  if (!posing_.dragging()) {
    const float share = shell_.interactive() ? share_per_frame(12, frame.real_delta_s) : 1;
    const glm::vec2 wanted = editor_shown_ ? covered_ : glm::vec2(0);
    avoided_ = glm::distance(avoided_, wanted) < 0.5F ? wanted : glm::mix(avoided_, wanted, share);
    if (!shell_.interactive() || !ImGui::IsAnyItemActive()) studio_->settle();
  }
  if (std::exchange(wants_save_, false)) studio_->save();
  watch_file(frame.real_delta_s);
  watch_storage();
  steer();
  camera_.height_px = static_cast<float>(frame.size.y);
  if (!steering_ && !ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeySuper) camera_.update(shell_, frame);
  aim_camera();

  if (steering_) {
    studio_->document.select({steering_->walker().machine().playhead().clip, 0, studio_->cursor().part});
  } else {
    studio_->player.update();
  }
  if (studio_->holding() && !was_holding_) settings_.editor = true;
  was_holding_ = studio_->holding();
  mirror_options();
  if (!steering_) drafts_.mark_view(studio_->document.clip().name, settings_.editor);

  posture_ = steering_ ? steering_->walker().posture() : studio_->player.posture();
  vary_posture();
  sight_.world.resize(studio_->rig().parts.size());
  compose(studio_->rig(), posture_, sight_.world);
  follow_pointer(frame.real_delta_s);
}

void TigerDemo::draw(const app::Frame& frame) {
  const int in_tree = part_inspector_.take_hovered_part();
  const bool in_view = editor_shown_ && studio_->holding() && !ImGui::GetIO().WantCaptureMouse;
  // A part that is being built has its handles to mark it, and must show its true colour.
  const int selected = editor_shown_ ? studio_->cursor().part : none;
  const int hovered = in_view ? posing_.hovered_part() : in_tree;
  stage_.draw({.studio = *studio_,
               .posture = posture_,
               .world = sight_.world,
               .view = view_,
               .scale = scale_,
               .placement = placement_,
               .origin_m = steering_ ? steering_->walker().position_m
                                     : glm::dvec2(0, studio_->player.distance() * scale_),
               .hills = steering_ ? &steering_->ground() : nullptr,
               .time_s = frame.time_s,
               .selected = studio_->building() ? none : selected,
               .hovered = studio_->building() && hovered == selected ? none : hovered,
               .grass = !settings_.no_grass,
               .onion_skin = settings_.onion_skin && !steering_ && !studio_->building(),
               .load = frame.load});
}

void TigerDemo::overlay() {
  if (steering_) steering_->draw_goal(view_);
  const Rig& rig = studio_->rig();
  if (settings_.diagram == Diagram::state && !steering_) draw_state_diagram(frame_, rig, studio_->player);
  const int part = studio_->cursor().part;
  if (part == none || sight_.world.size() != rig.parts.size()) return;
  if (settings_.diagram == Diagram::pivot) draw_pivot_diagram(rig, sight_, part);
  if (settings_.diagram == Diagram::chain) draw_chain_diagram(rig, sight_, part);
}

void TigerDemo::ask_for(int state) {
  if (state >= count(studio_->rig().states)) return;
  steering_ ? steering_->request(state) : studio_->player.request(state);
  shell_.clock().paused = false;
}

void TigerDemo::toggle_editor() {
  Player& player = studio_->player;
  settings_.editor = !settings_.editor;
  if (settings_.editor) player.hold();
  if (!settings_.editor && studio_->holding()) player.seek(player.playhead().time_s);
}

bool TigerDemo::on_key(const app::Event& event) {
  Studio& studio = *studio_;
  if (event.modifiers.control) {
    switch (event.key) {
      case 'z': event.modifiers.shift ? studio.redo() : studio.undo(); return true;
      case 'y': studio.redo(); return true;
      case 's':
        // A name that is being typed takes effect after this frame's panels.
        wants_save_ = ImGui::GetIO().WantTextInput;
        wants_save_ ? ImGui::SetWindowFocus(nullptr) : studio.save();
        return true;
      case 'c': studio.print_pose(settings_.pose_format); return true;
      default: return false;
    }
  }
  if (event.key >= '1' && event.key <= '9') ask_for(event.key - '1');
  switch (event.key) {
    case 'e': toggle_editor(); return true;
    case 'g': settings_.steer = !settings_.steer; return true;
    case 'b': studio.building() ? studio.player.hold() : studio.player.rest(); return true;
    case 'r': studio.tools.kind = Tools::Kind((static_cast<int>(studio.tools.kind) + 1) % 3); return true;
    case 'f': frame_creature(); return true;
    case 'k': studio.add_key(); return true;
    case '[': studio.step_key(-1); return true;
    case ']': studio.step_key(1); return true;
    case app::key::escape: studio.select_part(none); return true;
    default: break;
  }
  // These mean something else, or nothing, unless a key is held.
  if (!studio.holding()) return false;
  switch (event.key) {
    case app::key::del: studio.building() ? studio.delete_part() : studio.delete_key(); return true;
    case ',': studio.step_key(-1); return true;
    case '.': studio.step_key(1); return true;
    case app::key::space:
      studio.player.seek(studio.player.playhead().time_s);
      shell_.clock().paused = false;
      return true;
    default: return false;
  }
}

bool TigerDemo::on_event(const app::Event& event) {
  if (event.kind == app::Event::Kind::key_down) return on_key(event);
  if (event.kind == app::Event::Kind::hover) {
    pointer_px_ = event.position;
    interest_s_ = 3;
  }
  if (steering_) {
    if (steering_->on_event(event, view_, frame_.pixel_ratio)) shell_.clock().paused = false;
    if (event.kind != app::Event::Kind::pan) camera_.on_event(event);
    return false;
  }
  if (!posing_.on_event(event, *studio_, sight_, editor_shown_)) camera_.on_event(event);
  if (posing_.dragging()) settings_.editor = true;
  // With the panels out of sight, a tap beside the creature lets it go on.
  if (event.kind == app::Event::Kind::release && !editor_shown_ && studio_->holding() &&
      posing_.tapped_beside()) {
    studio_->player.seek(studio_->player.playhead().time_s);
  }
  return false;
}

app::Workload TigerDemo::workload() const {
  return {.key = app::fingerprint(settings_.no_grass, settings_.steer, settings_.onion_skin,
                                  studio_->rig().parts.size()),
          .drawn = settings_.no_grass ? 0 : app::thinned(stage_.blades(), frame_.load),
          .wanted = stage_.blades(),
          .unit = "blades of grass",
          .can_thin = !settings_.no_grass};
}

app::Demo::Link TigerDemo::link() const {
  return {.lacks = studio_->autosave().differs_from_origin() ? "your edits" : nullptr};
}

void TigerDemo::describe(io::Json& state) const {
  const Rig& rig = studio_->rig();
  const Clip& clip = studio_->document.clip();
  state = {{"rig", rig.name},
           {"clip", clip.name},
           {"clip_time", studio_->player.playhead().time_s},
           {"frame", studio_->cursor().key},
           {"holding", studio_->holding()},
           {"building", studio_->building()},
           {"state", settings_.state},
           {"part", settings_.part},
           {"distance", studio_->player.distance()},
           {"gaze", {gaze_deg_.x, gaze_deg_.y}},
           {"grass", !settings_.no_grass},
           {"unsaved", studio_->autosave().unsaved()},
           {"camera_settled", avoided_ == (editor_shown_ ? covered_ : glm::vec2(0))}};
  state["file_name"] = studio_->autosave().file_name(".json");
  for (const State& one : rig.states) state["states"].push_back(one.name);
  state["first_shift"] = clip.keys[0].pose.shift.y;
  for (const Key& key : clip.keys) state["key_times"].push_back(key.time_s);
  for (std::size_t part = 0; part < std::min(sight_.world.size(), rig.parts.size()); ++part) {
    const glm::vec2 pixel =
        sight_.view.pixel_of(sight_.world[part] * glm::vec4(centre_of(rig.parts[part]), 1));
    state["places"][rig.parts[part].name] = {pixel.x / sight_.pixel_ratio, pixel.y / sight_.pixel_ratio};
  }
  if (editor_shown_) describe_handles(*studio_, sight_, state);
  if (!steering_) return;
  const Walker& walker = steering_->walker();
  state["steering"] = {{"position", {walker.position_m.x, walker.position_m.y}},
                       {"heading", walker.heading_rad},
                       {"speed", walker.speed_m_s()},
                       {"has_goal", steering_->goal_m.has_value()}};
}

}  // namespace zoetrope::rig::demo
