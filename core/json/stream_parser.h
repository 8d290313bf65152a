#pragma once

#include "core/json/json.h"

namespace sightglass {

/// Parses the documents of a stream, with the results of Json::parse(). Most have the same members as the one
/// before, and are then read into its value, which saves building one and freeing it again.
class StreamParser
{
public:
    Result<Json> parse(std::string_view text);

private:
    bool refill(std::string_view text);

    Json m_last;
    std::string m_buffer;
    std::vector<size_t> m_memberEnds; ///< Where those of m_last end in the buffer, if it was read from there.
};

} // namespace sightglass
