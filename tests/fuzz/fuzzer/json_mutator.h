#pragma once

#include "core/json/json.h"

#include <random>

namespace sightglass::fuzz {

/// Each with its line feed.
std::vector<std::string> linesIn(std::string_view text);

/// Changes the JSON in a text and keeps it JSON, also where it is quoted in a string, as the frames of a
/// recording are. Changed bytes alone would seldom get past the parser to a transformer.
class JsonMutator
{
public:
    /// The values in `donorLine` may be put in, besides those of the text itself.
    explicit JsonMutator(unsigned seed, std::string_view donorLine = {});

    /// With one line dropped, repeated, moved or changed.
    std::string mutatedText(std::string_view text);

private:
    size_t below(size_t limit) { return m_random() % limit; }
    void mutate(Json &value);
    Json replacement();

    std::minstd_rand m_random;
    std::vector<Json> m_donors; ///< From other lines, so that ids and types meet in new ways.
};

} // namespace sightglass::fuzz
