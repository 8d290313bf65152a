#include "core/protocols/langgraph/client/history_reader.h"

#include "core/links/http_request.h"
#include "core/protocols/langgraph/wire.h"

#include <utility>

namespace sightglass::langgraph {
namespace {

constexpr size_t historyPageSize = 50;
constexpr size_t newsPageSize = 8; ///< The first of a thread that has been read before.
constexpr size_t mostSubgraphCheckpoints = 1000;
/// Each checkpoint repeats the whole state, so a history grows with the square of its conversation.
constexpr size_t mostHistoryBytes = size_t{128} << 20;

} // namespace

void HistoryReader::read(std::string knownCheckpoint, const Json &newestRun, std::function<void()> done)
{
    m_known = std::move(knownCheckpoint);
    m_done = std::move(done);
    m_newest.clear();
    m_subgraphs.clear();
    m_seen.clear();
    m_bytes = 0;
    // An error between steps, as at the recursion limit, is only in the thread's record.
    if (newestRun["status"].is("error"))
        m_server.ask(m_server.request({}), [this](const Reply &) { readPage({}); });
    else
        readPage({});
}

void HistoryReader::readPage(const std::string &before)
{
    const size_t limit = before.empty() && !m_known.empty() ? newsPageSize : historyPageSize;
    m_server.askForHistory(limit, before, [this, limit](const Reply &reply) {
        const std::vector<std::string> checkpoints = take(reply);
        if (m_newest.empty() && !checkpoints.empty())
            m_newest = checkpoints.front();
        if (checkpoints.size() >= limit && checkpoints.back() != m_known && m_bytes < mostHistoryBytes)
            readPage(checkpoints.back());
        else
            readNextSubgraph();
    });
}

// Only a POST can name a subgraph, and in that the servers do not agree on how to ask for a second page.
void HistoryReader::readNextSubgraph()
{
    if (m_subgraphs.empty() || m_bytes >= mostHistoryBytes)
        return std::exchange(m_done, {})();
    const Json body = Json::object({{"limit", mostSubgraphCheckpoints},
                                    {"checkpoint", Json::object({{"checkpoint_ns", m_subgraphs.front()}})}});
    m_subgraphs.pop_front();
    m_server.ask(m_server.request({"history"}, body), [this](const Reply &reply) {
        take(reply);
        readNextSubgraph();
    });
}

std::vector<std::string> HistoryReader::take(const Reply &reply)
{
    m_bytes += reply.body.size();
    const Json page = reply.isOk() ? reply.json() : Json();
    std::vector<std::string> checkpoints;
    for (const Json &state : page.items()) {
        // A server that pays no heed to `before` would be asked for ever.
        if (!m_seen.insert(checkpointOf(state)).second)
            continue;
        checkpoints.push_back(checkpointOf(state));
        for (const Json &task : state["tasks"].items()) {
            if (const std::string &name = subgraphOf(task); !name.empty() && m_seen.insert(name).second)
                m_subgraphs.push_back(name);
        }
        if (checkpoints.back() == m_known)
            break;
    }
    return checkpoints;
}

} // namespace sightglass::langgraph
