#include "core/protocols/aisdk/interrupts.h"

#include "core/json/string_map.h"
#include "core/protocols/aisdk/ui_message.h"

namespace sightglass::aisdk {
namespace {

bool wantsApproval(const Json &part)
{
    return part["state"].is(state::asked) && !part["approval"]["isAutomatic"].isTrue();
}

bool wantsResult(const Json &part)
{
    return part["state"].is(state::called) && !part["providerExecuted"].isTrue();
}

/// A signature covers the input, a provider runs the call that it holds itself, and `inputSchemaInput` is
/// what the route checks the input against.
bool honoursAnEdit(const Json &part)
{
    const Json &approval = part["approval"];
    return part["input"].isObject() && !approval["signature"].exists()
        && !approval["inputSchemaInput"].exists() && !part["providerExecuted"].isTrue();
}

Json approvalFor(const Json &part)
{
    const auto typed = [](std::string_view type) { return Json::object({{"type", type}}); };
    const Json properties = Json::object({{"approved", typed("boolean")},
                                          {"reason", typed("string")},
                                          {"editedArgs", honoursAnEdit(part) ? typed("object") : Json()}});
    const Json &descriptor = part["approval"]["descriptor"];
    return Json::object(
        {{"id", part["approval"]["id"].string()},
         {"reason", "tool_call"},
         {"message", Json::unlessEmpty(part["approval"]["requestReason"].string())},
         {"toolCallId", part["toolCallId"]},
         {"responseSchema", Json::object({{"type", "object"},
                                          {"properties", properties},
                                          {"required", Json::array({"approved"})},
                                          {"additionalProperties", false}})},
         {"metadata",
          descriptor.hasValue() ? Json::object({{"ai-sdk", Json::object({{"raw", descriptor}})}}) : Json()}});
}

Json resultRequestFor(const Json &part)
{
    return Json::object({{"id", part["toolCallId"]},
                         {"reason", "tool_call"},
                         {"toolCallId", part["toolCallId"]},
                         {"metadata", extension::marked(extension::Mark::WantsResult)}});
}

StringMap<Json> toolPartsById(const Json &message)
{
    StringMap<Json> parts;
    for (const Json &part : message["parts"].items()) {
        if (isToolPart(part))
            parts[part["toolCallId"].string()] = part;
    }
    return parts;
}

} // namespace

Json interruptsIn(const Json &message, Asking asking)
{
    Json interrupts = Json::array();
    for (const Json &part : message["parts"].items()) {
        if (isToolPart(part) && wantsApproval(part))
            interrupts.append(approvalFor(part));
        else if (isToolPart(part) && wantsResult(part) && asking == Asking::ApprovalsAndResults)
            interrupts.append(resultRequestFor(part));
    }
    return interrupts;
}

Answers answersIn(const Json &message, const Json &asked, const std::string &runId)
{
    Answers answers;
    const StringMap<Json> parts = toolPartsById(message);
    for (const Json &before : asked["parts"].items()) {
        const Json *part = isToolPart(before) ? lookUp(parts, before["toolCallId"].string()) : nullptr;
        if (!part)
            continue;
        if (const Json &approval = (*part)["approval"];
            wantsApproval(before) && approval["approved"].isBool()) {
            const bool isEdited = (*part)["input"] != before["input"];
            const Json payload = Json::object({{"approved", approval["approved"]},
                                               {"reason", Json::unlessEmpty(approval["reason"].string())},
                                               {"editedArgs", isEdited ? (*part)["input"] : Json()}});
            answers.resume.append(Json::object(
                {{"interruptId", before["approval"]["id"]}, {"status", "resolved"}, {"payload", payload}}));
        } else if (wantsResult(before) && hasOutcome(*part)) {
            answers.results.push_back(
                resultMessageOf(*part, runId + "-result-" + std::to_string(answers.results.size() + 1)));
        }
    }
    return answers;
}

Json withApprovalsReopened(Json message, const Json &asked)
{
    const StringMap<Json> before = toolPartsById(asked);
    for (Json &part : message.edit("parts")->editItems()) {
        const Json *original =
            part["state"].is(state::answered) ? lookUp(before, part["toolCallId"].string()) : nullptr;
        if (original && wantsApproval(*original))
            part = *original;
    }
    return message;
}

} // namespace sightglass::aisdk
