#include "core/transcript/surface_text.h"

namespace sightglass {

std::vector<std::string> stringsOf(const SurfaceRow &row, a2ui::Strings which)
{
    return a2ui::stringsOf(a2ui::treeOf({row.surfaceId, row.definition, row.data}).root, which);
}

std::string textOf(const SurfaceRow &row, std::string_view separator, a2ui::Strings which)
{
    std::string text;
    for (const std::string &each : stringsOf(row, which))
        text.append(text.empty() ? "" : separator).append(each);
    return text;
}

} // namespace sightglass
