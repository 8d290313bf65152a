#pragma once

#include "core/transcript/row.h"

namespace sightglass {

class RowWriter;

/// Shows a run's output as its answer. What the run has said before becomes part of the way there.
void showOutput(RowWriter &writer, size_t run, const Json &output);
bool isOutputRow(const Row &row);

} // namespace sightglass
