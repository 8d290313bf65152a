#include "core/protocols/common/client/function_response.h"

#include "core/clients/messages.h"
#include "core/protocols/common/asking_calls.h"

namespace sightglass {
namespace {

/// A response is always an object, and ADK wraps other values like this itself.
Json asResponse(const Json &value)
{
    return value.isObject() ? value : Json::object({{"result", value.exists() ? value : nullptr}});
}

Json resultOf(const Answer &answer)
{
    const Json message = toolMessageOf(answer);
    if (message["error"].exists())
        return Json::object({{"error", message["error"]}});
    const Json parsed = Json::parseOrAbsent(message["content"].string());
    return asResponse(parsed.exists() ? parsed : message["content"]);
}

} // namespace

Json functionResponseOf(const CheckedAnswer &checked)
{
    const Question &question = checked.question;
    if (question.kind == Question::Kind::ToolResult) {
        const std::string name = question.actions.empty() ? "" : question.actions.front().name;
        return Json::object({{"id", question.id}, {"name", name}, {"response", resultOf(checked.answer)}});
    }
    const Json &name = question.interrupt["metadata"]["adk"]["name"];
    const bool isDismissed = name.is(confirmationRequest) && !checked.payload.exists();
    return Json::object(
        {{"id", question.id},
         {"name", name},
         {"response", isDismissed ? Json::object({{"confirmed", false}}) : asResponse(checked.payload)}});
}

} // namespace sightglass
