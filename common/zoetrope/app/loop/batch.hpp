// Runs that nobody watches: outputs, the benchmark and the comparison.
#pragma once

#include "zoetrope/app/loop/app.hpp"

namespace zoetrope::app {

/// Adds --screenshot and --compare.
void declare_batch_outputs(App& app, Options& options);

/// Opens the inputs to the end, then writes the outputs and runs the benchmark that the options ask for.
void run_batch(App& app, const io::Inputs& inputs);

}  // namespace zoetrope::app
