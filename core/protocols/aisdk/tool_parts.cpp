#include "core/protocols/aisdk/tool_parts.h"

#include "core/events/call_events.h"
#include "core/json/text.h"
#include "core/protocols/aisdk/rules.h"
#include "core/protocols/aisdk/ui_message.h"

#include <utility>

namespace sightglass::aisdk {
namespace {

/// What a chunk leaves out, its part keeps.
void carryOver(const Chunk &chunk, Json &part, std::string_view providerMetadataKey)
{
    for (const std::string_view key : {"title", "toolMetadata", "providerExecuted"}) {
        if (chunk[key].exists())
            part.set(key, chunk[key]);
    }
    if (chunk["providerMetadata"].exists())
        part.set(providerMetadataKey, chunk["providerMetadata"]);
}

void setOutcome(const Chunk &chunk, Json &part)
{
    if (chunk.type == Chunk::Type::OutputDenied)
        return part.set("state", state::denied);
    const bool hasReturned = chunk.type == Chunk::Type::Output;
    part.set("state", hasReturned ? state::returned : state::failed);
    part.set("output", hasReturned ? chunk["output"] : Json());
    part.set("errorText", hasReturned ? Json() : chunk["errorText"]);
    part.set("preliminary", hasReturned ? chunk["preliminary"] : Json());
    carryOver(chunk, part, "resultProviderMetadata");
}

} // namespace

ToolParts::ToolParts(Draft &draft, Output &output)
    : m_draft(draft)
    , m_output(output)
{
    for (size_t position = 0; position < draft.parts().size(); ++position) {
        const Json &part = draft.parts()[position];
        if (!isToolPart(part))
            continue;
        m_calls[part["toolCallId"].string()] = {
            .position = position, .arguments = part["input"].exists() ? part["input"].serialize() : ""};
        if (part["approval"]["id"].isString())
            m_callsByApproval[part["approval"]["id"].string()] = part["toolCallId"].string();
    }
}

void ToolParts::take(const Chunk &chunk)
{
    switch (chunk.type) {
    case Chunk::Type::InputStart:
        callStartedBy(chunk);
        return;
    case Chunk::Type::InputDelta:
        return takeDelta(chunk);
    case Chunk::Type::Input:
    case Chunk::Type::InputError:
        return takeInput(chunk);
    case Chunk::Type::ApprovalRequest:
        return takeApprovalRequest(chunk);
    case Chunk::Type::ApprovalResponse:
        return takeApprovalResponse(chunk);
    default:
        return takeOutcome(chunk);
    }
}

void ToolParts::close(Closing closing)
{
    for (const std::string &id : std::exchange(m_unsettled, {})) {
        if (Call *call = lookUp(m_calls, id); call && call->isOpen)
            closeInput(id, *call, closing);
        else if (call && closing == Closing::Finished)
            letProgressStand(*call);
    }
}

void ToolParts::forgetDiscarded(const std::vector<Json> &parts)
{
    for (const Json &part : parts) {
        if (isToolPart(part))
            m_calls.erase(part["toolCallId"].string());
    }
}

/// An id names the same call until that has an outcome: a route may announce it again once it is approved,
/// and the SDK can repair it into a call of another tool.
ToolParts::Call &ToolParts::callStartedBy(const Chunk &chunk)
{
    const std::string &id = chunk.toolCallId();
    const std::string &name = chunk["toolName"].string();
    Call *known = lookUp(m_calls, id);
    if (Json *part = known ? &m_draft.part(known->position) : nullptr; part && !hasOutcome(*part)) {
        if (!name.empty() && toolNameOf(*part) != name) {
            (*part)["toolName"].exists() ? part->set("toolName", name) : part->set("type", "tool-" + name);
            m_output.say(extension::CallRevised{id, known->arguments, name});
        }
        carryOver(chunk, *part, "callProviderMetadata");
        return *known;
    }
    if (known)
        letProgressStand(*known);

    const bool isDynamic = chunk["dynamic"].isTrue();
    Json part = Json::object({{"type", isDynamic ? "dynamic-tool" : "tool-" + name},
                              {"toolName", isDynamic ? Json(name) : Json()},
                              {"toolCallId", id},
                              {"state", state::streaming}});
    if (chunk.type != Chunk::Type::InputError)
        carryOver(chunk, part, "callProviderMetadata");
    m_unsettled.push_back(id);
    m_output.send(EventType::ToolCallStart,
                  {{"toolCallId", id}, {"toolCallName", name}, {"parentMessageId", m_draft.holderOfCalls()}});
    return m_calls[id] = {.position = m_draft.add(std::move(part)),
                          .isOpen = true,
                          .streamsText = chunk["inputEncoding"].is("text")};
}

void ToolParts::takeDelta(const Chunk &chunk)
{
    Call *call = lookUp(m_calls, chunk.toolCallId());
    if (!call || hasOutcome(m_draft.part(call->position)))
        return m_output.checker().report(rules::callNotOpen,
                                         "A delta names the call " + inQuotes(chunk.toolCallId())
                                             + (call ? ", which is over." : ", which was never started."));
    if (!call->isOpen || call->streamsText)
        return;
    appendText(call->arguments, chunk["inputTextDelta"].string());
    m_output.send(EventType::ToolCallArgs,
                  {{"toolCallId", chunk["toolCallId"]}, {"delta", chunk["inputTextDelta"]}});
}

void ToolParts::takeInput(const Chunk &chunk)
{
    Call &call = callStartedBy(chunk);
    endInput(chunk.toolCallId(), call, chunk["input"].exists() ? chunk["input"] : Json::object());
    if (chunk.type == Chunk::Type::InputError) {
        call.hasInvalidInput = true;
        setOutcome(chunk, m_draft.part(call.position));
        showOutcome(m_draft.part(call.position), call.resultId);
    }
}

/// The input is what the tool gets, and a schema's defaults or a repair can make it differ from the deltas.
void ToolParts::endInput(const std::string &id, Call &call, const Json &input)
{
    Json &part = m_draft.part(call.position);
    part.set("input", input);
    if (part["state"].is(state::streaming))
        part.set("state", state::called);
    const bool wasOpen = std::exchange(call.isOpen, false);
    if (wasOpen && call.arguments.empty())
        m_output.send(EventType::ToolCallArgs,
                      {{"toolCallId", id}, {"delta", call.arguments = input.serialize()}});
    if (wasOpen)
        m_output.send(EventType::ToolCallEnd, {{"toolCallId", id}});
    // Input that could not be parsed comes as its text.
    if (!input.is(call.arguments) && Json::parseOrAbsent(call.arguments) != input)
        m_output.say(
            extension::CallRevised{.toolCallId = id, .arguments = call.arguments = input.serialize()});
}

void ToolParts::closeInput(const std::string &id, Call &call, Closing closing)
{
    if (closing == Closing::Finished)
        m_output.checker().report(rules::callUnclosed,
                                  "The input of the call " + inQuotes(id) + " never came.");
    call.isOpen = false;
    m_draft.part(call.position).set("input", Json::parseOrAbsent(call.arguments));
    m_output.send(EventType::ToolCallEnd, {{"toolCallId", id}}, closing);
}

ToolParts::Call *ToolParts::calledBy(const Chunk &chunk)
{
    Call *call = lookUp(m_calls, chunk.toolCallId());
    if (!call)
        m_output.checker().report(rules::callUnknown, "The chunk " + inQuotes(chunk.name())
                                                          + " names the call " + inQuotes(chunk.toolCallId())
                                                          + ", which this message does not have.");
    else if (call->isOpen)
        closeInput(chunk.toolCallId(), *call, Closing::Finished);
    return call;
}

void ToolParts::takeApprovalRequest(const Chunk &chunk)
{
    const Call *call = calledBy(chunk);
    if (!call)
        return;
    m_callsByApproval[chunk["approvalId"].string()] = chunk.toolCallId();
    Json &part = m_draft.part(call->position);
    part.set("state", state::asked);
    part.set("approval", Json::object({{"id", chunk["approvalId"]},
                                       {"descriptor", chunk["approvalDescriptor"]},
                                       {"inputSchemaInput", chunk["inputSchemaInput"]},
                                       {"requestReason", chunk["reason"]},
                                       {"isAutomatic", chunk["isAutomatic"].isTrue() ? Json(true) : Json()},
                                       {"signature", chunk["signature"]}}));
}

void ToolParts::takeApprovalResponse(const Chunk &chunk)
{
    const std::string *id = lookUp(m_callsByApproval, chunk["approvalId"].string());
    const Call *call = id ? lookUp(m_calls, *id) : nullptr;
    Json *approval = call ? m_draft.part(call->position).edit("approval") : nullptr;
    if (!approval)
        return m_output.checker().report(rules::callUnknown, "There is an answer to the approval "
                                                                 + inQuotes(chunk["approvalId"].string())
                                                                 + ", which was never requested.");
    approval->set("approved", chunk["approved"]);
    approval->set("reason", chunk["reason"]);
    Json &part = m_draft.part(call->position);
    part.set("state", state::answered);
    carryOver(chunk, part, "callProviderMetadata");
}

void ToolParts::takeOutcome(const Chunk &chunk)
{
    Call *call = calledBy(chunk);
    if (!call) {
        Json orphan = Json::object({{"toolCallId", chunk["toolCallId"]}});
        std::string resultId;
        setOutcome(chunk, orphan);
        return showOutcome(orphan, resultId);
    }
    Json &part = m_draft.part(call->position);
    setOutcome(chunk, part);
    // Only versions 5 and 6 report invalid input twice, and their routes check `input` against the schema.
    if (call->hasInvalidInput && part["input"].exists() && !part["toolName"].exists())
        part.set("rawInput", part.take("input"));
    call->hasOnlyProgress = part["preliminary"].isTrue();
    if (!call->hasOnlyProgress)
        return showOutcome(part, call->resultId);
    m_unsettled.push_back(chunk.toolCallId());
    m_output.say(extension::CallDetails{.toolCallId = chunk.toolCallId(),
                                        .output = resultMessageOf(part, {})["content"].string()});
}

void ToolParts::letProgressStand(Call &call)
{
    if (std::exchange(call.hasOnlyProgress, false))
        showOutcome(m_draft.part(call.position), call.resultId);
}

void ToolParts::showOutcome(const Json &part, std::string &resultId)
{
    // A call that follows is another answer of the model's, though no step may say so.
    m_draft.setHolderOfCalls({});
    const bool replaces = !resultId.empty();
    if (!replaces)
        resultId = m_draft.newId();
    const Json result = resultMessageOf(part, resultId);
    const bool hasFailed = result["error"].exists();
    m_output.send(EventType::ToolCallResult,
                  {{"messageId", resultId},
                   {"toolCallId", part["toolCallId"]},
                   {"content", result["content"]},
                   {"metadata",
                    hasFailed || replaces ? extension::marked(extension::Mark::Failed, hasFailed) : Json()}});
}

} // namespace sightglass::aisdk
