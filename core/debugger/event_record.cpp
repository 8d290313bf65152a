#include "core/debugger/event_record.h"

#include "core/json/text.h"

#include <QString>

#include <algorithm>

namespace sightglass {
namespace {

constexpr size_t longestSummary = 240;

std::string counted(size_t count, const std::string &noun)
{
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string summaryOfPatch(const Json &operations)
{
    std::string text = counted(operations.size(), "operation");
    const char *separator = ": ";
    for (const Json &operation : operations.items()) {
        if (text.size() < longestSummary)
            text.append(std::exchange(separator, ", ")).append(operation["path"].string());
    }
    return text;
}

std::string joined(const Json &event, std::initializer_list<std::string_view> members)
{
    std::string text;
    for (const std::string_view member : members) {
        const Json &value = member == "outcome" ? event[member]["type"] : event[member];
        if (value.hasValue())
            text.append(text.empty() ? "" : "  ·  ").append(abbreviated(value.toText(), longestSummary));
    }
    return text;
}

} // namespace

Family EventRecord::family() const
{
    if (type >= EventType::TextMessageStart && type <= EventType::TextMessageChunk)
        return Family::Text;
    if (type >= EventType::ToolCallStart && type <= EventType::ToolCallResult)
        return Family::Tools;
    if (type >= EventType::ReasoningStart && type <= EventType::ReasoningEncryptedValue)
        return Family::Reasoning;
    if (type >= EventType::StateSnapshot && type <= EventType::ActivityDelta)
        return Family::State;
    return type == EventType::Raw || type == EventType::Custom ? Family::Other : Family::Lifecycle;
}

std::string_view EventRecord::typeName() const
{
    if (isBareFrame)
        return "frame, no event";
    if (type == EventType::RunRequested)
        return "run requested";
    return type == EventType::RunAborted ? "run broke off" : nameOf(type);
}

uint32_t subjectOf(std::string_view id)
{
    return id.empty() ? 0 : uint32_t(std::hash<std::string_view>()(id)) | 1U;
}

const std::string &subjectIdOf(const Event &event)
{
    const bool isOfCall = event.type >= EventType::ToolCallStart && event.type <= EventType::ToolCallResult;
    return isOfCall ? event.toolCallId() : event.messageId();
}

void appendFolded(std::string &folded, std::string_view text)
{
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 0x7F; })) {
        folded += QString::fromUtf8(QByteArrayView(text)).toCaseFolded().toStdString();
        return;
    }
    for (const char letter : text)
        folded += letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
}

std::string summaryOf(EventType type, const Json &event)
{
    switch (type) {
    case EventType::TextMessageContent:
    case EventType::ReasoningMessageContent:
    case EventType::ToolCallArgs:
        return abbreviated(event["delta"].string(), longestSummary);
    case EventType::StateSnapshot:
        return counted(event["snapshot"].size(), event["snapshot"].isArray() ? "item" : "key");
    case EventType::StateDelta:
        return summaryOfPatch(event["delta"]);
    case EventType::ActivityDelta:
        return summaryOfPatch(event["patch"]);
    case EventType::MessagesSnapshot:
        return counted(event["messages"].size(), "message");
    case EventType::RunRequested: {
        const auto messages = event[event["newMessages"].exists() ? "newMessages" : "messages"].items();
        const bool answers = event["resume"].exists() || event["answer"].exists();
        return answers || messages.empty() ? joined(event, {"resume", "answer", "runId"})
                                           : joined(messages.back(), {"content"});
    }
    case EventType::ToolCallResult:
        return joined(event, {"toolCallId", "content"});
    case EventType::Custom:
        return joined(event, {"name", "value"});
    default:
        return joined(event, {"stepName", "toolCallName", "activityType", "name", "role", "toolCallId",
                              "messageId", "runId", "outcome", "message", "event"});
    }
}

} // namespace sightglass
