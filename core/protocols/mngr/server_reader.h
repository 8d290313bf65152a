#pragma once

#include "core/protocols/mngr/agent_view.h"

namespace sightglass::mngr {

/// Reads the links to a system-interface server. Its stream replays nothing, so the transcript is a window
/// of pages that the stream extends once it reaches the tail.
class ServerReader
{
public:
    ServerReader(ObservedStream &out, AgentView &view)
        : m_out(out)
        , m_view(view)
    {
    }

    bool follows(int64_t id) const { return m_links.contains(id); }
    void begin(int64_t id, const Entry::Request &request);
    void respond(int64_t id, int status);
    void read(int64_t id, std::string_view bytes);
    void end(int64_t id, const Entry::End &how);
    /// A frame of any of its routes.
    void takeFrame(const Json &frame);
    void finish();
    /// `{count, lastId}` of the events up to the end of the window.
    Json bookmark() const;

private:
    enum class Route { Agents, Stream, Page, Message, Interrupt, Other };
    struct Link : HeardLink {
        Route route = Route::Other;
        std::unique_ptr<Framer> framer = makeSseFramer();
    };

    Route routeOf(const HeardLink &link);
    std::optional<Event> readEvent(const Json &json);
    void takeAgents();
    void takePage(const Json &page, const HeardLink &link);
    void replaceWindow(std::vector<Event> events, int64_t offset);
    void append(Event event);
    void catchUp();
    bool has(Route route) const;

    ObservedStream &m_out;
    AgentView &m_view;
    std::map<int64_t, Link> m_links;
    Json m_agents;
    std::vector<Event> m_window;
    std::vector<Event> m_held; ///< From the stream, until the window has reached them.
    int64_t m_offset = 0;
    bool m_hasPage = false;
    bool m_reachesTail = true;
};

} // namespace sightglass::mngr
