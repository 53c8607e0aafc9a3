// The options that say how a model is baked.
#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "baking.hpp"

namespace zoetrope::crowd {

namespace {

app::Option& declare_list(app::Options& options, const char* spec, std::vector<std::string>& list,
                          const char* help) {
  return options
      .custom(
          spec, help, [&list](const std::string& text) { list = app::Options::parse_list(text); },
          [&list] { return fmt::to_string(fmt::join(list, ",")); })
      .held_in(list)
      .of_input();
}

/// "JOINT=FILE", or several with commas between. A file's name may have commas too.
std::vector<vat::Prop> parse_props(const std::string& text) {
  std::vector<vat::Prop> props;
  for (const std::string& item : app::Options::parse_list(text)) {
    const std::size_t sign = item.find('=');
    if (sign == std::string::npos && !props.empty()) {
      props.back().path += "," + item;
    } else if (sign == 0 || sign >= item.size() - 1) {
      throw app::UsageError("expected JOINT=FILE");
    } else {
      props.push_back({item.substr(0, sign), item.substr(sign + 1)});
    }
  }
  return props;
}

std::string print_props(const std::vector<vat::Prop>& props) {
  std::string text;
  for (const vat::Prop& prop : props) {
    if (!prop.path.empty()) text += fmt::format("{}{}={}", text.empty() ? "" : ",", prop.joint, prop.path);
  }
  return text;
}

/// "NAME=MESH+MESH", or several with commas between.
std::vector<vat::Outfit> parse_outfits(const std::string& text) {
  std::vector<vat::Outfit> outfits;
  for (std::string item : app::Options::parse_list(text)) {
    const std::size_t sign = item.find('=');
    if (sign == 0 || sign == std::string::npos) throw app::UsageError("expected NAME=MESH+MESH");
    std::replace(item.begin() + static_cast<std::ptrdiff_t>(sign), item.end(), '+', ',');
    outfits.push_back({item.substr(0, sign), app::Options::parse_list(item.substr(sign + 1))});
  }
  return outfits;
}

std::string print_outfits(const std::vector<vat::Outfit>& outfits) {
  std::string text;
  for (const vat::Outfit& outfit : outfits)
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", outfit.name, fmt::join(outfit.meshes, "+"));
  return text;
}

}  // namespace

void Baking::declare_options() {
  app::Options& options = shell_.options();
  options
      .number("--max-offset UNITS", max_offset_, 1e-9F, 1e9F,
              "classic: the offset that fills a colour (default 2)")
      .of_input();
  options
      .number("--tolerance UNITS", recipe_.tolerance, 1e-12F, 1e12F,
              "The bake's error budget (default 0.1% of the diagonal)")
      .shown_as({"Tolerance"})
      .of_input();
  options
      .number("--fps N", recipe_.fps, 0.01F, 10'000,
              "For a simulation's frames that bring no times (default 24)")
      .shown_as({.label = "Frames a second", .format = "%.0f", .range = {{1, 120}}})
      .of_input();
  options
      .number("--crossfade SECONDS", recipe_.crossfade_s, 0, 3600,
              "Make cloth loop, by fading so much of its end into its start")
      .shown_as({.label = "Crossfaded loop", .format = "%.2f s", .range = {{0, 3}}})
      .of_input();
  declare_list(options, "--clips A,B,...", recipe_.clips, "Bake only these clips");
  declare_list(options, "--once A,B,...", recipe_.once, "These clips hold their last pose, however they end");
  declare_list(options, "--loop A,B,...", recipe_.loop, "These clips loop, however they end");
  declare_list(options, "--hide A,B,...", recipe_.hidden, "Leave out the meshes of these names").repeatable();
  options
      .custom(
          "--attach JOINT=FILE", "Put a glTF or FBX prop on a joint; may be repeated",
          [this](const std::string& text) { recipe_.props = parse_props(text); },
          [this] { return print_props(recipe_.props); })
      .held_in(recipe_.props)
      .of_input()
      .repeatable();
  declare_list(options, "--team-parts A,B,...", recipe_.team_parts,
               "These meshes or materials take a team's colour");
  options
      .custom(
          "--outfit NAME=A+B+...", "A choice of meshes that a character can wear; may be repeated",
          [this](const std::string& text) { recipe_.outfits = parse_outfits(text); },
          [this] { return print_outfits(recipe_.outfits); })
      .held_in(recipe_.outfits)
      .of_input()
      .repeatable();
  options.flag("--strip-root-motion", recipe_.strip_root_motion, "Make every clip play on the spot")
      .shown_as({"Strip all root motion", "Also from clips that hold their last pose, such as a fall."})
      .of_input();
  options
      .flag("--keep-root-motion", recipe_.keep_root_motion,
            "Let looping clips travel instead of playing on the spot")
      .shown_as({"Keep root motion", "A walk then travels, and snaps back when it loops."})
      .of_input();
  options
      .choice("--forward AXIS", recipe_.facing, {"auto", "z", "-z", "x", "-x"},
              "The way that the model faces: z, -z, x or -x (default: as found)")
      .shown_as({.label = "Faces", .captions = {"As found", "+z", "-z", "+x", "-x"}})
      .of_input();
  options
      .choice("--storage KIND", recipe_.storage, {"auto", "vertices", "bones"},
              "What tuned bakes: auto, vertices or bones (default auto, the smaller)")
      .shown_as({.label = "Storage", .captions = {"Smaller", "Vertices", "Bones"}})
      .of_input();
  options
      .choice("--bake-format FORMAT", bake_format_, {"zoetrope", "openvat"},
              "zoetrope (the default) or openvat")
      .shown_as({.label = "Format", .captions = {"Zoetrope", "OpenVAT"}});

  const auto write_bake = [this](const std::string& folder) {
    shell_.start_job("Writing the bake", bake_writer(*baked_), [this, folder](vat::BakeWriter& writer) {
      // A bake that was opened may be this folder's own, in the other format.
      io::write_folder(folder, writer.files(),
                       vat::earlier_bake_files(folder, baked_->bake, bake_format_, baked_->can_bake_again()));
      shell_.warn(writer.warnings());

      std::puts(writer.report().c_str());
    });
  };
  options.output("--bake DIR", "Write the bake, and print its size and error",
                 {.holds = [this](std::string_view name) { return vat::is_bake_file(name, bake_format_); },
                  .write = write_bake});
}

}  // namespace zoetrope::crowd
