#pragma once

#include "core/json/json.h"

namespace sightglass::a2ui {

/// Finds the envelopes in JSON that is still arriving, whatever it wraps them in. It reads each byte once,
/// and gives only values that the text itself has closed.
class EnvelopeScanner
{
public:
    /// `text` must begin with all that was given before. It stops for good at what cannot be JSON.
    void scan(std::string_view text);
    /// Each whole envelope, and before it one for each of its components that was whole sooner.
    const std::vector<Json> &found() const { return m_found; }

private:
    struct Container {
        size_t start = 0;
        char closer = '}';
        std::string key; ///< Of the member that is being read.
    };

    void readOutsideString(std::string_view text);
    void close(std::string_view text);
    void previewComponent(std::string_view text, size_t start);

    std::vector<Container> m_open;
    std::optional<size_t> m_envelope; ///< Its place among the open containers.
    Json m_opening; ///< Of that envelope: all that precedes its list of components.
    std::vector<Json> m_found;
    size_t m_position = 0;
    size_t m_stringStart = 0;
    size_t m_stringEnd = 0;
    bool m_isInString = false;
    bool m_isEscaped = false;
    bool m_isBroken = false;
};

} // namespace sightglass::a2ui
