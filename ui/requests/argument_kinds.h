#pragma once

#include "core/json/json.h"

#include <QString>

namespace sightglass {

// What an argument holds, going by the names that tools commonly use. A wrong guess changes only how a value
// is drawn, never whether it is.

/// The members of one object that make up a change to a file. A key is empty where there is none.
struct FileKeys {
    std::string path;
    std::string before;
    std::string after; ///< Without `before`, the whole file.
};
FileKeys fileKeysOf(std::string_view tool, const Json &arguments);

/// These give a name for languageNamed(), or nothing.
QString languageOfFile(std::string_view path);
QString languageOfArgument(std::string_view tool, const Json &arguments, std::string_view key,
                           std::string_view text);

} // namespace sightglass
