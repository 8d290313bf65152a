#pragma once

#include "core/journal/entry.h"
#include "core/journal/framer.h"

namespace sightglass::agui {

/// Follows one response just far enough to tell whether its run is over. Nearly every frame passes unparsed.
class RunWatcher
{
public:
    void take(const Entry &entry);
    /// The last run that the response began has had its terminal event.
    bool hasEnded() const { return m_hasEnded; }

private:
    void takeFrame(std::string_view data);

    std::unique_ptr<Framer> m_framer = makeTextFramer();
    bool m_isProtobuf = false;
    bool m_hasEnded = false;
};

} // namespace sightglass::agui
