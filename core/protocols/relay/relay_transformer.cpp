#include "core/protocols/relay/relay_transformer.h"

#include "core/overloaded.h"
#include "core/protocols/relay/broker.h"
#include "core/protocols/relay/vocabulary.h"
#include "core/transformers/refusal.h"

namespace sightglass::relay {
namespace {

enum class Route { Frames, Agents, Send, Snapshot, Other };

struct Link : HeardLink {
    Route route = Route::Frames;
    std::string agent; ///< Of a snapshot.
    std::unique_ptr<Framer> framer = makeTextFramer(); ///< For frames that were saved to a file.
};

Link linkFor(const Entry::Request &request)
{
    Link link{{request}};
    const std::vector<std::string> path = link.segments();
    if (path.back() == "spawned")
        link.route = Route::Agents;
    else if (path.back() == "send")
        link.route = Route::Send;
    else if (path.back() == "snapshot" && path.size() > 1)
        link = {{request}, Route::Snapshot, path[path.size() - 2]};
    else if (!request.url.empty() && path.back() != "ws")
        link.route = Route::Other;
    return link;
}

class RelayTransformer : public Transformer
{
public:
    explicit RelayTransformer(Checker &checker)
        : m_out(checker)
    {
        m_out.setThreadId("broker");
    }

    void push(const Entry &entry) override
    {
        const int64_t id = entry.link;
        const Overloaded take{
            [&](const Entry::Request &request) { begin(id, request); },
            [&](const Entry::Response &response) {
                Link &link = m_links[id];
                link.status = response.status;
                if (link.isSocket())
                    m_out.goLive();
            },
            [&](const Entry::Data &data) { read(m_links[id], data.bytes); },
            [&](const Entry::End &how) {
                if (const auto link = m_links.extract(id))
                    end(id, link.mapped(), how);
            },
            [&](const Entry::GaveUp &how) {
                if (how.code == restartCode)
                    m_broker.restart();
                else
                    m_out.lose({ending::refused, how.reason});
            },
            [](const auto &) {},
        };
        std::visit(take, entry.content);
    }

    void finish() override
    {
        for (auto &[id, link] : m_links)
            link.framer->finish(m_takeFrame);
        m_out.finish();
    }

    Json bookmark() const override { return m_broker.lastNumberedFrame(); }

private:
    void begin(int64_t id, const Entry::Request &request)
    {
        const Link &link = m_links[id] = linkFor(request);
        if (link.route == Route::Send)
            m_broker.room().send(id, Json::parseOrAbsent(request.body.value_or("")));
        else if (link.route == Route::Snapshot)
            m_broker.screens().awaitSnapshot(link.agent);
        else if (link.route == Route::Agents && !hasSocket())
            m_out.connect();
    }

    void read(Link &link, std::string_view bytes)
    {
        if (link.isSocket())
            m_takeFrame({bytes});
        else if (link.route == Route::Frames && !link.isRefused())
            link.framer->feed(bytes, m_takeFrame);
        else if (link.route != Route::Other)
            link.body += bytes;
    }

    void end(int64_t id, const Link &link, const Entry::End &how)
    {
        link.framer->finish(m_takeFrame);
        const std::optional<ResponseEnd> failure = link.failureAt(how);
        const Json body = failure ? Json() : Json::parseOrAbsent(link.body);
        switch (link.route) {
        case Route::Frames:
            if (link.isRefused() && failure)
                m_out.lose(*failure);
            else if (!link.request.url.empty())
                m_out.endLink(how, "The broker has closed the connection.");
            return;
        case Route::Agents:
            if (body["agents"].isArray())
                m_broker.takeAgents(body["agents"]);
            else if (!hasSocket() && how.how != Entry::End::How::Closed)
                m_out.lose(
                    failure.value_or(ResponseEnd{ending::refused, "What answers there is no broker."}));
            return;
        case Route::Send:
            if (body.isObject() && body["success"] != false)
                m_broker.room().accept(id, body);
            else
                m_broker.room().refuse(id, failure.value_or(describeRefusal(link.status, link.body)));
            return m_broker.settle();
        case Route::Snapshot:
            return m_broker.screens().takeSnapshot(link.agent, body);
        case Route::Other:
            return;
        }
    }

    bool hasSocket() const
    {
        return std::ranges::any_of(m_links, [](const auto &each) { return each.second.isSocket(); });
    }

    ObservedStream m_out;
    Broker m_broker{m_out};
    std::map<int64_t, Link> m_links;
    const Framer::Handler m_takeFrame = [this](const Frame &frame) {
        m_out.readSaved(frame, [this](const Json &json) {
            // A saved answer of /api/events/replay lists its frames.
            for (const Json &each : json["events"].isArray() ? json["events"].items() : std::span(&json, 1))
                m_broker.takeFrame(each);
        });
    };
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<RelayTransformer>(checker);
}

Evidence weighFrame(std::string_view, const Json &frame)
{
    const Json &json = frame["events"].isArray() ? frame["events"].at(0) : frame;
    const bool fits = json["kind"].isString()
                   && (isKnownKind(json["kind"]) || json["seq"].isNumber() || json["chunk"].isString()
                       || json["delivery_id"].isString());
    return fits ? Evidence::Some : Evidence::None;
}

} // namespace sightglass::relay
