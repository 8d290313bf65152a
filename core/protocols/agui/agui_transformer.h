#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::agui {

extern const Vocabulary vocabulary;

std::unique_ptr<Transformer> makeTransformer(Checker &checker);
Evidence weighFrame(std::string_view name, const Json &frame);
Evidence weighHeaders(const Headers &headers);
std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &sent);

} // namespace sightglass::agui
