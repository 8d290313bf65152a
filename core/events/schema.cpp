#include "core/events/schema.h"

#include <deque>
#include <map>

namespace sightglass {
namespace {

using Kind = Shape::Kind;
using Fields = std::vector<ShapeField>;

Fields operator+(Fields first, const Fields &second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// AG-UI 1.1, which is 1.0 and `encryptedValueType`.
class Schema
{
public:
    Schema()
    {
        defineMessages();
        defineRunEvents();
        defineStreamEvents();
        defineOtherEvents();
    }

    const Shape &event(EventType type) const { return *m_events.at(static_cast<size_t>(type)); }
    const Shape &messages() const { return *m_messages; }

private:
    const Shape *add(Shape shape) { return &m_shapes.emplace_back(std::move(shape)); }
    const Shape *list(const Shape *element, Kind kind = Kind::List)
    {
        return add({.kind = kind, .element = element});
    }
    const Shape *record(Fields fields, Kind kind = Kind::Record)
    {
        Shape shape{.kind = kind, .fields = std::move(fields)};
        for (size_t index = 0; index < shape.fields.size(); ++index) {
            const ShapeField &field = shape.fields[index];
            if (field.presence != ShapeField::Presence::Required)
                continue;
            ++shape.requiredCount;
            if (field.shape->kind == Kind::Choice)
                shape.requiredChoice = index;
        }
        return add(std::move(shape));
    }
    const Shape *constant(std::string_view value) { return add({Kind::Constant, {value}}); }

    const Shape *oneOf(std::string_view tag, const std::map<std::string_view, Fields> &variants,
                       Kind kind = Kind::Record)
    {
        Shape shape{.kind = Kind::Union, .tag = tag};
        for (const auto &[name, fields] : variants)
            shape.variants.push_back({name, record(Fields{required(tag)} + fields, kind)});
        return add(std::move(shape));
    }

    // A field is a string unless it is given a shape.
    ShapeField required(std::string_view name, const Shape *shape = nullptr) const
    {
        return {name, shape ? shape : m_string};
    }
    ShapeField optional(std::string_view name, const Shape *shape = nullptr) const
    {
        return {name, shape ? shape : m_string, ShapeField::Presence::Optional};
    }
    ShapeField nullable(std::string_view name, const Shape *shape = nullptr) const
    {
        return {name, shape ? shape : m_string, ShapeField::Presence::Nullable};
    }

    void defineRunScoped(EventType type, const Fields &fields)
    {
        m_events.at(static_cast<size_t>(type)) =
            record(Fields{required("type")} + fields
                   + Fields{optional("timestamp", m_integer), nullable("rawEvent", m_any),
                            optional("metadata", m_payload)});
    }
    void define(EventType type, const Fields &fields)
    {
        defineRunScoped(type, fields + Fields{nullable("subagentRunId")});
    }

    void defineMessages()
    {
        const Shape *source =
            oneOf("type", {{"data", {required("value"), required("mimeType")}},
                           {"url", {required("value"), optional("mimeType")}},
                           {"file", {required("value"), optional("provider"), optional("mimeType")}}});
        const Fields media = {required("source", source), optional("id"), nullable("metadata", m_any)};
        const Fields text = {required("text"), optional("id"), optional("metadata", m_any)};
        m_content = list(
            oneOf(
                "type",
                {{"text", text}, {"image", media}, {"audio", media}, {"video", media}, {"document", media}}),
            Kind::Content);

        const Fields encrypted = {optional("encryptedValue"), optional("encryptedValueType")};
        const Shape *toolCall =
            record(Fields{required("id"), required("type", constant("function")),
                          required("function", record({required("name"), required("arguments")})),
                          optional("metadata", m_payload)}
                   + encrypted);
        const Fields common = {required("id"), optional("metadata", m_payload), optional("subagentRunId")};
        const auto message = [&](const Fields &fields) { return fields + common + encrypted; };
        m_messages = list(oneOf(
            "role",
            {{"developer", message({required("content"), optional("name")})},
             {"system", message({required("content"), optional("name")})},
             {"user", message({required("content", m_content), optional("name")})},
             {"assistant",
              message({optional("content"), optional("name"), optional("toolCalls", list(toolCall))})},
             {"tool", message({required("content", m_content), required("toolCallId"), optional("error")})},
             {"reasoning", message({required("content")})},
             {"activity", common + Fields{required("activityType"), required("content", m_payload)}}}));
    }

    const Shape *runInput()
    {
        const Shape *tool = record({required("name"), required("description"), nullable("parameters", m_any),
                                    optional("metadata", m_payload)});
        const Shape *resume = record({required("interruptId"),
                                      required("status", add({Kind::Choice, {"resolved", "cancelled"}})),
                                      nullable("payload", m_any), optional("metadata", m_payload)});
        return record({required("threadId"), required("runId"), required("messages", m_messages),
                       optional("protocolVersion"), optional("parentRunId"), nullable("state", m_any),
                       optional("tools", list(tool)),
                       optional("context", list(record({required("description"), required("value")}))),
                       nullable("forwardedProps", m_any), optional("resume", list(resume))});
    }

    void defineRunEvents()
    {
        const Shape *count = add({Kind::Count});
        const Shape *usage =
            list(record({nullable("provider"), optional("model"), optional("inputTokens", count),
                         optional("outputTokens", count), optional("totalTokens", count),
                         nullable("reasoningTokens", count), nullable("cachedInputTokens", count),
                         nullable("cacheWriteInputTokens", count)}));
        const Shape *interrupt =
            record({required("id"), required("reason"), optional("message"), optional("toolCallId"),
                    optional("responseSchema", m_payload), optional("expiresAt"),
                    optional("metadata", m_payload), optional("subagentRunId")});
        const Shape *outcome =
            oneOf("type", {{"success", {nullable("pendingToolCallIds", list(m_string))}},
                           {"interrupt", {required("interrupts", list(interrupt, Kind::FilledList))}},
                           {"cancelled", {}}});
        const Fields ids = {required("threadId"), required("runId")};

        defineRunScoped(EventType::RunStarted,
                        ids
                            + Fields{optional("protocolVersion"), nullable("parentRunId"),
                                     nullable("input", runInput())});
        defineRunScoped(
            EventType::RunFinished,
            ids + Fields{nullable("result", m_any), nullable("outcome", outcome), optional("usage", usage)});
        defineRunScoped(EventType::RunError,
                        {required("message"), optional("code"), nullable("usage", usage)});
        define(EventType::StepStarted, {required("stepName")});
        define(EventType::StepFinished, {required("stepName")});
    }

    void defineStreamEvents()
    {
        const ShapeField messageId = required("messageId");
        const ShapeField toolCallId = required("toolCallId");
        const ShapeField role =
            optional("role", add({Kind::Choice, {"developer", "system", "assistant", "user"}}));

        define(EventType::TextMessageStart, {messageId, role, optional("name")});
        define(EventType::TextMessageChunk,
               {optional("messageId"), role, optional("name"), optional("delta")});
        for (const EventType type : {EventType::TextMessageContent, EventType::ReasoningMessageContent})
            define(type, {messageId, required("delta")});
        for (const EventType type : {EventType::TextMessageEnd, EventType::ReasoningStart,
                                     EventType::ReasoningEnd, EventType::ReasoningMessageEnd})
            define(type, {messageId});
        define(EventType::ReasoningMessageStart, {messageId, required("role", constant("reasoning"))});
        define(EventType::ReasoningMessageChunk, {optional("messageId"), optional("delta")});
        define(EventType::ReasoningEncryptedValue,
               {required("subtype", add({Kind::Choice, {"message", "tool-call"}})), required("entityId"),
                required("encryptedValue"), optional("encryptedValueType")});

        define(EventType::ToolCallStart, {toolCallId, required("toolCallName"), nullable("parentMessageId")});
        define(EventType::ToolCallArgs, {toolCallId, required("delta")});
        define(EventType::ToolCallEnd, {toolCallId});
        define(EventType::ToolCallChunk, {optional("toolCallId"), optional("toolCallName"),
                                          nullable("parentMessageId"), optional("delta")});
        define(EventType::ToolCallResult,
               {messageId, toolCallId, required("content", m_content), nullable("role", constant("tool"))});
    }

    void defineOtherEvents()
    {
        const Shape *pointer = add({Kind::Pointer});
        const Fields withValue = {required("path", pointer), required("value", m_any)};
        const Fields withSource = {required("path", pointer), required("from", pointer)};
        const Shape *patch = list(oneOf("op",
                                        {{"add", withValue},
                                         {"replace", withValue},
                                         {"test", withValue},
                                         {"remove", {required("path", pointer)}},
                                         {"move", withSource},
                                         {"copy", withSource}},
                                        Kind::OpenRecord));
        const Fields activity = {required("messageId"), required("activityType")};

        define(EventType::StateSnapshot, {required("snapshot", m_any)});
        define(EventType::StateDelta, {required("delta", patch)});
        defineRunScoped(EventType::MessagesSnapshot, {required("messages", m_messages)});
        define(EventType::ActivitySnapshot,
               activity + Fields{required("content", m_payload), optional("replace", add({Kind::Bool}))});
        define(EventType::ActivityDelta, activity + Fields{required("patch", patch)});
        define(EventType::Raw, {required("event", m_any), optional("source")});
        define(EventType::Custom, {required("name"), required("value", m_any)});

        const ShapeField subagent = required("subagentRunId");
        const Shape *outcome =
            oneOf("type", {{"success", {}}, {"suspended", {optional("interruptIds", list(m_string))}}});
        defineRunScoped(EventType::SubagentStarted,
                        {subagent, required("name"), optional("description"), optional("parentSubagentRunId"),
                         optional("parentToolCallId"), optional("parentMessageId")});
        defineRunScoped(EventType::SubagentFinished,
                        {subagent, nullable("result", m_any), optional("outcome", outcome)});
        defineRunScoped(EventType::SubagentError, {subagent, required("message"), optional("code")});
    }

    std::deque<Shape> m_shapes;
    const Shape *m_any = add({Kind::Any});
    const Shape *m_string = add({Kind::String});
    const Shape *m_integer = add({Kind::Integer});
    const Shape *m_payload = add({Kind::Payload});
    const Shape *m_content = nullptr;
    const Shape *m_messages = nullptr;
    std::vector<const Shape *> m_events =
        std::vector<const Shape *>(static_cast<size_t>(EventType::Custom) + 1);
};

const Schema &schema()
{
    static const Schema instance;
    return instance;
}

} // namespace

const Shape &shapeOf(EventType type)
{
    return schema().event(type);
}

const Shape &messageListShape()
{
    return schema().messages();
}

} // namespace sightglass
