#include "core/protocols/acp/acp_transformer.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/overloaded.h"
#include "core/protocols/acp/dialogue.h"
#include "core/protocols/acp/program_output.h"
#include "core/protocols/acp/rules.h"

#include <utility>

namespace sightglass::acp {
namespace {

/// Cuts a journal into messages. One program speaks at a time, or one log.
class AcpTransformer : public Transformer
{
public:
    explicit AcpTransformer(Checker &checker)
        : m_problems(checker.problems())
        , m_dialogue(checker)
    {
    }

    void push(const Entry &entry) override
    {
        const bool isCurrent = m_source && m_source->link == entry.link;
        const Overloaded take{
            [&](const Entry::Request &request) {
                if (request.method != standardErrorMethod)
                    begin(entry.link, request.method == spawnMethod);
            },
            [&](const Entry::Response &response) {
                if (isCurrent)
                    m_source->output = makeFramerFor(headerValue(response.headers, "content-type"));
            },
            [&](const Entry::Data &data) {
                if (isCurrent)
                    m_source->output->feed(data.bytes, readerOf(m_source->senderOfData));
            },
            [&](const Entry::Sent &sent) {
                if (isCurrent)
                    m_source->input->feed(sent.text, readerOf(Side::Client));
            },
            [&](const Entry::End &how) {
                if (isCurrent)
                    end(&how);
            },
            [&](const Entry::Intent &intent) { m_dialogue.takeIntent(intent.input); },
            [&](const Entry::GaveUp &why) { m_dialogue.giveUp(m_program.explain(why)); },
            [](const auto &) {},
        };
        m_program.take(entry);
        std::visit(take, entry.content);
    }

    /// The agent keeps the messages itself, so only the settings may have to go back.
    Json nativeHistory(std::string_view) const override { return m_dialogue.settings().toEvent().settings; }

    void finish() override { end(nullptr); }

private:
    struct Source {
        int64_t link = 0;
        std::optional<Side> senderOfData; ///< A log has both sides.
        std::unique_ptr<Framer> output;
        std::unique_ptr<Framer> input = makeLineFramer();
        Requests requests;
        bool hasShownStray = false;
    };

    void begin(int64_t link, bool isProgram)
    {
        if (m_source)
            end(nullptr);
        m_source.emplace(Source{link, isProgram ? std::optional(Side::Agent) : std::nullopt,
                                isProgram ? makeLineFramer() : makeTextFramer()});
    }

    void end(const Entry::End *how)
    {
        using Cause = Entry::End::Cause;
        const bool isProgram = m_source && m_source->senderOfData;
        if (m_source)
            m_source->output->finish(readerOf(m_source->senderOfData));
        m_source.reset();
        if (!how || !isProgram)
            m_dialogue.end({.message = "The log ends before the turn does."}, false);
        else if (how->how == Entry::End::How::Closed)
            m_dialogue.end({ending::stopped, "Stopped. The agent's program was ended."}, false);
        else
            m_dialogue.end(m_program.explain(*how),
                           how->cause != Cause::Unknown || !m_program.hasShakenHands());
    }

    Framer::Handler readerOf(std::optional<Side> sender)
    {
        return [this, sender](const Frame &frame) {
            m_problems.enterFrame(frame.data);
            read(frame, sender);
            m_problems.leaveFrame();
        };
    }

    void read(const Frame &frame, std::optional<Side> sender)
    {
        if (frame.state == Frame::State::TooLarge)
            return m_problems.report(rules::frameTooLarge, "A message is larger than "
                                                               + std::to_string(maxFrameBytes >> 20)
                                                               + " MiB.");
        Line line = readLine(frame.data);
        if (!line.stray.empty())
            reportStray(line.stray, sender);
        if (!line.message)
            return;
        if (!isValidUtf8(frame.data))
            m_problems.report(rules::frameNotUtf8, "A message has bytes that are not UTF-8.");
        Said said = m_source->requests.pair(std::move(*line.message), sender, m_problems);
        if (said.by == Side::Agent)
            m_program.noteHandshake();
        m_dialogue.take(std::move(said));
    }

    void reportStray(std::string_view stray, std::optional<Side> sender)
    {
        const std::string text = abbreviated(withoutColours(stray), longestTitle);
        m_problems.report(rules::rpcLineInvalid, "A line is not JSON-RPC: " + text);
        if (sender == Side::Agent && !std::exchange(m_source->hasShownStray, true))
            m_dialogue.notice("The agent printed plain text where only JSON-RPC belongs: " + text);
    }

    ProblemLog &m_problems;
    Dialogue m_dialogue;
    ProgramOutput m_program;
    std::optional<Source> m_source;
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<AcpTransformer>(checker);
}

// MCP and language servers begin with `initialize` too, but do not give their version as a number.
Evidence weighFrame(std::string_view, const Json &frame)
{
    if (!frame["jsonrpc"].exists())
        return Evidence::None;
    const bool isAcp = frame["method"].string().starts_with("session/")
                    || frame["params"]["protocolVersion"].isNumber()
                    || frame["result"]["protocolVersion"].isNumber();
    return isAcp ? Evidence::Strong : Evidence::None;
}

} // namespace sightglass::acp
