#pragma once

#include "core/json/scanner.h"

#include <string>
#include <string_view>

namespace sightglass {

/// A tool call's arguments as they arrive. Some producers stream them and then send them again
/// whole, so what follows a complete object is held back until it is known what it is.
class CallArguments
{
public:
    /// Returns how many bytes of `delta` can be delivered now.
    size_t append(std::string_view delta);
    /// Whether what is held back only repeats the object before it.
    bool holdsRepeat() const;
    void dropHeldBack() { m_text.resize(m_delivered); }
    /// Gives up what is held back, for delivery.
    std::string release();

    const std::string &text() const { return m_text; }
    bool isJson() const;

private:
    JsonScanner m_scanner;
    std::string m_text;
    size_t m_delivered = 0;
    bool m_complete = false;
};

} // namespace sightglass
