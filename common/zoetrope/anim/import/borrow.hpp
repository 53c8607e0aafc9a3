// Clips from one file, made to play on the model of another.
#pragma once

#include <algorithm>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::anim {

/// Without its namespace, and without the case and the marks that exporters change.
std::string plain_name(std::string_view name);

/// The clips of `lender` that move any of the model's nodes. Nodes are matched by name, whatever prefix
/// either file gives them all, and movements are brought to the model's units. This is no retargeting: the
/// two skeletons' joints must turn about the same axes. Warns of the joints that find no match. A node of the
/// model that they move loses its matrix.
std::vector<Clip> borrow_clips(Model& model, const Model& lender, io::Warnings& warnings);

/// Applies `change` to each value of a channel, which is linear, so a cubic key's tangents may go through it
/// too.
template <class Change>
void change_values(Channel& channel, Change change) {
  for (std::size_t at = 0; at + channel.width <= channel.values.size(); at += channel.width) {
    glm::vec4 value(0);
    std::copy_n(&channel.values[at], channel.width, &value[0]);
    value = change(value);
    std::copy_n(&value[0], channel.width, &channel.values[at]);
  }
}

}  // namespace zoetrope::anim
