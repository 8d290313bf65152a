#include "core/protocols/mngr/session_line.h"

#include "core/json/text.h"
#include "core/protocols/mngr/user_text.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <array>

namespace sightglass::mngr {
namespace {

/// The types of line that hold nothing for the conversation, or only repeat it.
constexpr auto bookkeepingTypes = std::to_array<std::string_view>({"agent-color",
                                                                   "agent-name",
                                                                   "agent-setting",
                                                                   "ai-title",
                                                                   "api-request",
                                                                   "api-request-blob",
                                                                   "api-request-shape",
                                                                   "artifact-autoreact-ledger",
                                                                   "artifact-comment-monitor",
                                                                   "atis-latch",
                                                                   "attribution-snapshot",
                                                                   "bridge-session",
                                                                   "content-replacement",
                                                                   "continued-in",
                                                                   "cost-state",
                                                                   "custom-title",
                                                                   "file-history-delta",
                                                                   "file-history-snapshot",
                                                                   "fork-context-ref",
                                                                   "frame-link",
                                                                   "last-prompt",
                                                                   "marble-origami-commit",
                                                                   "marble-origami-snapshot",
                                                                   "mode",
                                                                   "permission-mode",
                                                                   "pr-link",
                                                                   "progress",
                                                                   "queue-operation",
                                                                   "rate_limit_event",
                                                                   "relocated",
                                                                   "result",
                                                                   "stream_event",
                                                                   "summary",
                                                                   "tag",
                                                                   "task-summary",
                                                                   "tool_progress",
                                                                   "tools-used",
                                                                   "worktree-state"});

bool isBookkeepingType(const Json &type)
{
    return isAmong(type.string(), bookkeepingTypes);
}

bool isAboutCredentials(std::string_view error)
{
    constexpr auto phrases = std::to_array<std::string_view>(
        {"invalid api key", "api error: 401", "credit balance is too low", "oauth token has expired",
         "authentication_error", "please run /login"});
    const std::string text = toLowerAscii(error);
    return std::ranges::any_of(phrases, [&](auto phrase) { return text.find(phrase) != std::string::npos; });
}

/// `holder` is a user's line, or the attachment of a queued message.
bool isTypedByUser(const Json &holder)
{
    const Json &origin = holder["origin"]["kind"];
    const Json &mode = holder["commandMode"];
    return !holder["isMeta"].isTrue() && !holder["isSynthetic"].isTrue()
        && !holder["isCompactSummary"].isTrue() && (!origin.isString() || origin.is("human"))
        && (!mode.isString() || mode.is("prompt"));
}

/// Content is a text or a list of blocks, in which a text may also stand bare.
std::span<const Json> blocksOf(const Json &content)
{
    return content.isArray() || !content.hasValue() ? content.items() : std::span(&content, 1);
}

std::optional<std::string_view> textOfBlock(const Json &block)
{
    const Json &text = block["type"].is("text") ? block["text"] : block;
    return text.isString() ? std::optional<std::string_view>(text.string()) : std::nullopt;
}

void addLine(std::string &text, std::string_view line)
{
    text.append(text.empty() ? "" : "\n").append(line);
}

/// Nothing unless the block is an image or a document that can be shown or linked to.
std::optional<extension::Media> mediaOf(const Json &block)
{
    const Json &source = block["source"];
    const bool isInline = source["type"].is("base64") && source["data"].isString();
    if ((!block["type"].is("image") && !block["type"].is("document"))
        || (!isInline && !source["url"].isString()))
        return {};
    extension::Media media{(source["media_type"].isString() ? source["media_type"] : block["type"]).string(),
                           block["title"].string()};
    (isInline ? media.base64 : media.location) = source[isInline ? "data" : "url"].string();
    return media;
}

std::string subagentIn(const Json &line, std::string_view output)
{
    if (const Json &id = line["toolUseResult"]["agentId"]; id.isString())
        return sessionOfSubagent(id.string());
    constexpr std::string_view label = "agentId: ";
    const size_t start = output.rfind(label);
    if (start == std::string_view::npos)
        return {};
    output.remove_prefix(start + label.size());
    return sessionOfSubagent(output.substr(0, output.find_first_of(" \r\n")));
}

class LineReader
{
public:
    LineReader(std::string id, int64_t at)
        : m_id(std::move(id))
        , m_at(at)
    {
    }

    SessionLine take() { return std::move(m_line); }

    void readLine(const Json &line)
    {
        const Json &type = line["type"];
        const Json &attachment = line["attachment"];
        if ((type.is("user") || type.is("assistant")) && !line["message"]["content"].hasValue())
            m_line.unused.emplace_back("a message without content");
        else if (type.is("user"))
            readUser(line["message"]["content"], line, Way::Prompt);
        else if (type.is("assistant"))
            readAssistant(line);
        else if (type.is("system"))
            readSystem(line);
        else if (attachment["type"].is("queued_command"))
            readUser(attachment["prompt"], line, Way::Queue);
        else if (attachment["type"].is("hook_system_message"))
            addNote(withoutEscapes(attachment["content"].string()));
        else if (type.is("result") && line["is_error"].isTrue())
            addNote("The session has ended in an error: " + line["subtype"].string());
        // Any other attachment is context for the model, which Claude Code does not show either.
        else if (!type.is("attachment") && !isBookkeepingType(type))
            m_line.unused.push_back("the unknown type " + inQuotes(type.string()));
        if (type.is("result") && line["total_cost_usd"].isNumber()) {
            m_line.events.push_back(make(Kind::Note, "-cost"));
            m_line.events.back().costSoFar = line["total_cost_usd"];
        }
    }

    /// How the words of a user have reached the session.
    enum class Way { Prompt, Queue, LocalCommand };

    void readUser(const Json &content, const Json &line, Way way)
    {
        Event said = make(Kind::UserMessage, way == Way::Queue ? "-queued" : "-user");
        UserText text;
        for (const Json &block : blocksOf(content)) {
            if (const auto words = textOfBlock(block))
                text.read(*words);
            else if (block["type"].is("tool_result"))
                readResult(block, line);
            else
                readMedia(block, said);
        }
        if (text.interrupts)
            m_line.events.push_back(make(Kind::Interruption, "-interruption"));
        m_line.announcesLocalCommand = text.announcesLocalCommand;

        said.text = text.words;
        const bool isTyped = isTypedByUser(line) && isTypedByUser(line["attachment"]);
        if (!isTyped && said.text == "Continue from where you left off.")
            return;
        // EventTranslator has its own places for skills and for the feedback of hooks.
        if (!isTyped && said.isBoundary()) {
            text.disown();
            said.kind = Kind::Note;
            said.text.clear();
        }
        if (way == Way::LocalCommand || text.form == UserText::Form::Shell)
            said.awaits = Event::Awaits::Nothing;
        else if (text.form == UserText::Form::Command)
            said.awaits = Event::Awaits::ReplyOrOutput;
        said.beginsRun = way == Way::Prompt && said.isBoundary();
        if (!said.text.empty() || !said.media.empty())
            m_line.events.push_back(std::move(said));
        for (std::string &note : text.notes)
            addNote(std::move(note));
        if (text.isOutput)
            m_line.events.push_back(make(Kind::CommandOutput, "-output"));
    }

private:
    using Kind = Event::Kind;
    using Fault = Event::Fault;

    Event make(Kind kind, const std::string &suffix) const
    {
        return {.kind = kind, .id = m_id + suffix, .at = m_at};
    }

    void addNote(std::string text)
    {
        if (text.empty())
            return;
        m_line.events.push_back(make(Kind::Note, "-note-" + std::to_string(m_line.events.size())));
        m_line.events.back().text = std::move(text);
    }

    /// For any block that the caller does not know.
    void readMedia(const Json &block, Event &holder)
    {
        if (auto media = mediaOf(block))
            holder.media.push_back(std::move(*media));
        else
            m_line.unused.push_back("content of the type " + inQuotes(block["type"].string())
                                    + " that cannot be shown");
    }

    void readResult(const Json &block, const Json &line)
    {
        const std::string &callId = block["tool_use_id"].string();
        Event result = make(Kind::ToolResult, "-tool_result-" + callId);
        result.callId = callId;
        result.fault = block["is_error"].isTrue() ? Fault::Tool : Fault::None;
        // The model's own tools are answered in the middle of its message.
        if (!block["type"].is("tool_result"))
            result.awaits = Event::Awaits::Nothing;
        for (const Json &part : blocksOf(block["content"])) {
            if (const auto text = textOfBlock(part))
                addLine(result.text, *text);
            else if (auto media = mediaOf(part))
                result.media.push_back(std::move(*media));
            else
                addLine(result.text, part.serialize());
        }
        result.subagent = subagentIn(line, result.text);
        m_line.events.push_back(std::move(result));
    }

    void readAssistant(const Json &line)
    {
        const Json &message = line["message"];
        Event said = make(Kind::AssistantMessage, "-assistant");
        said.endsTurn = endsTurn(message["stop_reason"]);
        said.usage = usageOf(message["usage"], "cache_read_input_tokens", "cache_creation_input_tokens");
        // Only early versions write it.
        if (line["costUSD"].isNumber()) {
            said.usage.set("cost", line["costUSD"]);
            said.usage.set("currency", "USD");
        }
        said.model = message["model"].string();
        said.modelCall = message["id"].string();
        for (const Json &block : blocksOf(message["content"])) {
            const std::string &type = block["type"].string();
            if (const auto text = textOfBlock(block))
                addLine(said.text, *text);
            else if (type == "thinking")
                addLine(said.thinking, block["thinking"].string());
            else if (type.ends_with("tool_use"))
                said.calls.push_back({block["id"].string(), block["name"].string(),
                                      block["input"].serialize(), commandOf(block["name"], block["input"])});
            else if (type.ends_with("_tool_result"))
                readResult(block, line);
            else if (type != "redacted_thinking")
                readMedia(block, said);
        }
        if (message["model"].is("<synthetic>")) {
            if (said.text == "No response requested.")
                return;
            said.fault = isAboutCredentials(said.text) ? Fault::Credentials : Fault::Model;
        }
        m_line.events.insert(m_line.events.begin(), std::move(said));
    }

    void readSystem(const Json &line)
    {
        if (line["subtype"].is("local_command") && trimmed(line["content"].string()).starts_with('<'))
            readUser(line["content"], line, Way::LocalCommand);
        else if (line["subtype"].is("api_error"))
            addNote(
                std::string(trimmed("A request to the model has failed. " + errorMessageIn(line["error"]))));
        else
            addNote(withoutEscapes(line["content"].string()));
    }

    std::string m_id;
    int64_t m_at;
    SessionLine m_line;
};

} // namespace

SessionLine readSessionLine(const Json &line, const std::string &id)
{
    LineReader reader(id, timeOf(line["timestamp"].string()));
    reader.readLine(line);
    return reader.take();
}

SessionLine readQueuedMessage(const Json &content, const std::string &id, int64_t at)
{
    LineReader reader(id, at);
    reader.readUser(content, {}, LineReader::Way::Queue);
    return reader.take();
}

bool isOfSession(const Json &line)
{
    const Json &type = line["type"];
    const bool hasOwnType = isBookkeepingType(type) && type.string().find('-') != std::string::npos;
    const bool isMessage = (type.is("user") || type.is("assistant")) && line["message"]["content"].exists();
    const bool isChained =
        line["uuid"].isString()
        && (line["parentUuid"].exists() || line["session_id"].isString() || line["message"].isObject());
    return type.isString()
        && (hasOwnType || isMessage || isChained || line["sessionId"].isString()
            || line["leafUuid"].isString() || (type.is("summary") && line["summary"].isString()));
}

} // namespace sightglass::mngr
