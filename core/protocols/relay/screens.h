#pragma once

#include "core/json/string_map.h"
#include "core/transformers/observed_stream.h"

namespace sightglass::relay {

/// Joins each agent's terminal output, which is never replayed, with the snapshots that make up for that.
/// The two travel apart, and their offsets say how they overlap.
class Screens
{
public:
    explicit Screens(ObservedStream &out)
        : m_out(out)
    {
    }

    void takeOutput(const Json &frame);
    void awaitSnapshot(const std::string &agent);
    /// `snapshot` is absent if none came.
    void takeSnapshot(const std::string &agent, const Json &snapshot);
    /// Output under this name is a new program's from now on.
    void end(const std::string &agent);
    void endAll();

private:
    struct Screen {
        int64_t offset = 0;
        bool hasEnded = false;
        bool awaitsSnapshot = false;
        std::vector<Json> sinceRequest;
    };

    void write(Screen &screen, const Json &frame);

    ObservedStream &m_out;
    StringMap<Screen> m_screens;
};

} // namespace sightglass::relay
