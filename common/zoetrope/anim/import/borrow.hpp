// Clips from one file, made to play on the model of another.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::anim {

/// The clips of `lender` that move any of the model's nodes. Nodes are matched by name, whatever prefix
/// either file gives them all, and movements are brought to the model's units. This is no retargeting: the
/// two skeletons' joints must turn about the same axes. Warns of the joints that find no match. A node of the
/// model that they move loses its matrix.
std::vector<Clip> borrow_clips(Model& model, const Model& lender, io::Warnings& warnings);

}  // namespace zoetrope::anim
