#include "core/protocols/aisdk/aisdk_transformer.h"

#include "core/events/rules.h"
#include "core/overloaded.h"
#include "core/protocols/aisdk/chat_run.h"
#include "core/protocols/aisdk/chunk_reader.h"
#include "core/protocols/aisdk/rules.h"

#include <set>

namespace sightglass::aisdk {
namespace {

/// Each link is one request and its response. A chat has one run at a time, so a new request ends the
/// response before it.
class AiSdkTransformer : public Transformer
{
public:
    explicit AiSdkTransformer(Checker &checker)
        : m_checker(checker)
    {
    }

    void push(const Entry &entry) override
    {
        const Overloaded take{
            [&](const Entry::Request &request) { begin(entry.link, request); },
            [&](const Entry::Response &response) {
                if (isCurrent(entry.link))
                    m_reader->begin(response);
            },
            [&](const Entry::Data &data) {
                if (isCurrent(entry.link))
                    m_reader->read(data.bytes);
                else
                    m_checker.problems().report(
                        sightglass::rules::responseOverlap,
                        "A response went on after it had ended or another had been requested.");
            },
            [&](const Entry::End &end) {
                if (m_link == entry.link && !m_awaitsResending)
                    endResponse(&end);
            },
            [&](const Entry::GaveUp &gaveUp) {
                // The request may well have arrived.
                if (m_reader)
                    m_reader->read({});
                const Entry::End lost{Entry::End::How::Lost, gaveUp.reason};
                endResponse(&lost);
            },
            [](const auto &) {},
        };
        std::visit(take, entry.content);
    }

    void finish() override { endResponse(nullptr); }

    void takeOver(int64_t link, const Entry::Request &request, const Entry::Response &response) override
    {
        m_chat.begin(request, m_checker.problems());
        m_run.emplace(m_checker, m_chat.last());
        listenTo(link, request);
        m_reader->begin(response);
        m_awaitsResending = response.status / 100 != 2;
    }

    Json nativeHistory(std::string_view runKey) const override
    {
        const Exchange *exchange = m_chat.find(runKey);
        return exchange ? Json::object({{"messages", exchange->messages}, {"sent", exchange->sent}}) : Json();
    }

private:
    void begin(int64_t link, const Entry::Request &request)
    {
        if (!std::exchange(m_awaitsResending, false)) {
            endResponse(nullptr);
            beginRun(request.body ? m_chat.begin(request, m_checker.problems()) : m_chat.beginUnasked());
        }
        listenTo(link, request);
    }

    void beginRun(Event requested)
    {
        m_checker.beginResponse(std::move(requested));
        m_run.emplace(m_checker, m_chat.last());
    }

    void listenTo(int64_t link, const Entry::Request &request)
    {
        m_link = link;
        m_seenLinks.insert(link);
        m_isCapture = request.url.empty();
        m_reader.emplace(m_checker, [this](const Chunk &chunk) { takeChunk(chunk); });
    }

    /// A link whose request was not recorded begins with its first entry.
    bool isCurrent(int64_t link)
    {
        if (!m_seenLinks.contains(link))
            begin(link, {});
        return m_reader && m_link == link;
    }

    void takeChunk(const Chunk &chunk)
    {
        if (m_run->isOver()) {
            // A capture may hold one response after another.
            if (!m_isCapture || chunk.type == Chunk::Type::Done)
                m_checker.report(rules::chunkAfterDone, "The stream goes on after [DONE].");
            if (chunk.type == Chunk::Type::Done)
                return;
            m_run->end({});
            beginRun(m_chat.beginUnasked());
        }
        m_run->take(chunk);
    }

    void endResponse(const Entry::End *end)
    {
        if (!m_reader)
            return;
        const ResponseEnd why = m_reader->end(end);
        if (m_reader->lacksHeader() && !m_isCapture)
            m_checker.report(rules::headerMissing, "No header says that this is a UI message stream.");
        m_run->end(why);
        m_reader.reset();
        m_awaitsResending = false;
    }

    Checker &m_checker;
    Chat m_chat;
    std::optional<ChunkReader> m_reader;
    std::optional<ChatRun> m_run;
    int64_t m_link = 0;
    std::set<int64_t> m_seenLinks;
    bool m_isCapture = false;
    /// The route has refused a request in AG-UI's form, and the next one asks for the same run.
    bool m_awaitsResending = false;
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<AiSdkTransformer>(checker);
}

} // namespace sightglass::aisdk
