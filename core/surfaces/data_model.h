#pragma once

#include "core/json/json.h"

// A2UI's paths are JSON Pointers, except that "/" is the whole model and that they may be relative.
namespace sightglass::a2ui {

/// `path` as seen from the template item at `scope`. The whole model is the empty path.
std::string absolutePath(std::string_view path, std::string_view scope = {});
/// Whether writing at the absolute path `outer` replaces what is at `inner`.
bool covers(std::string_view outer, std::string_view inner);

const Json &valueAt(const Json &model, std::string_view path);
/// What a missing parent is made as.
enum class Parents {
    ListsForNumbers,
    Maps, ///< Version 0.8 has no lists, and its numbers may well be ids.
};
/// Replaces what is there, making any missing parents. An absent value deletes.
Result<> writeAt(Json &model, std::string_view path, Json value, Parents parents = Parents::ListsForNumbers);
/// Whether that write would make the model too deep, or too large together with others of `weightBeside`.
bool isPastLimits(const Json &model, std::string_view path, const Json &value, Parents parents,
                  size_t weightBeside);

/// As a surface shows it: nothing for null, and a number as JavaScript prints it.
std::string displayText(const Json &value);

} // namespace sightglass::a2ui
