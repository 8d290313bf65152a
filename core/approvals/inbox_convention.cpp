#include "core/approvals/convention.h"
#include "core/json/text.h"

#include <algorithm>
#include <array>

// Agent Inbox: a list of requests, or a lone one, answered by a list of responses.
namespace sightglass {
namespace {

struct ResponseType {
    std::string_view name;
    std::string_view permission;
};

constexpr std::array responseTypes = {
    ResponseType{"accept", "allow_accept"}, ResponseType{"ignore", "allow_ignore"},
    ResponseType{"response", "allow_respond"}, ResponseType{"edit", "allow_edit"}};

std::span<const Json> inboxRequestsOf(const Json &interrupt)
{
    const Json &value = pausedValueOf(interrupt);
    return value.isArray() ? value.items() : std::span(&value, 1);
}

bool inboxAllows(const Json &request, std::string_view type)
{
    const auto known = std::ranges::find(responseTypes, type, &ResponseType::name);
    return known != responseTypes.end()
        && (!request["config"].isObject() || request["config"][known->permission].isTrue());
}

Json responseFor(const Json &request, const Answer &answer)
{
    const bool explains =
        answer.kind == Answer::Kind::Reject && !answer.text.empty() && inboxAllows(request, "response");
    if (answer.kind == Answer::Kind::Respond || explains)
        return Json::object({{"type", "response"}, {"args", answer.text}});
    return Json::object(
        {{"type", answer.kind == Answer::Kind::Approve ? "accept" : "ignore"}, {"args", nullptr}});
}

Result<Json> payload(const Question &question, const Answer &answer)
{
    const auto requests = inboxRequestsOf(question.interrupt);
    const Json typed = answer.kind == Answer::Kind::Respond ? typedValueOf(answer) : Json();
    Json responses = typed.isArray() ? typed : Json::array();
    if (typed.isObject())
        responses.append(typed);
    for (size_t index = 0; !typed.isArray() && !typed.isObject() && index < requests.size(); ++index)
        responses.append(responseFor(requests[index], answer));

    if (responses.size() != requests.size())
        return Error{"The answer must be a list with one response for each request, "
                     + std::to_string(requests.size()) + " in all."};
    for (size_t index = 0; index < requests.size(); ++index) {
        const Json &response = responses.at(index);
        if (!inboxAllows(requests[index], response["type"].string()))
            return Error{"This request does not take a response of type "
                         + inQuotes(response["type"].string()) + "."};
        if (response["type"].is("edit")
            && (!response["args"]["action"].isString() || !response["args"]["args"].isObject()))
            return Error{R"(An edit needs "args" with an "action" and an object of "args".)"};
    }
    return responses;
}

Offer offer(const Question &question, size_t part)
{
    const Json &request = inboxRequestsOf(question.interrupt)[part];
    return {.approve = inboxAllows(request, "accept"),
            .edit = inboxAllows(request, "edit"),
            .reject = inboxAllows(request, "ignore"),
            .respond = inboxAllows(request, "response"),
            .takesReason = inboxAllows(request, "response"),
            .response = textSchema()};
}

Json compose(const Question &question, std::span<const Choice> choices)
{
    Json responses = Json::array();
    for (size_t part = 0; part < choices.size(); ++part) {
        const Choice &choice = choices[part];
        const Json edited = Json::object(
            {{"action", actionAfter(choice, question.actions[part]).name}, {"args", choice.value}});
        responses.append(choice.kind == Choice::Kind::Edit
                             ? Json::object({{"type", "edit"}, {"args", edited}})
                             : responseFor(inboxRequestsOf(question.interrupt)[part], plainAnswerOf(choice)));
    }
    return responses;
}

Choice choiceIn(const Json &responses, size_t part)
{
    const Json &response = responses.at(part);
    if (const Json &edited = response["args"]; response["type"].is("edit"))
        return {.kind = Choice::Kind::Edit, .value = edited["args"], .tool = edited["action"].string()};
    if (response["type"].is("accept"))
        return {};
    return response["type"].is("ignore") ? Choice{Choice::Kind::Reject}
                                         : Choice{Choice::Kind::Respond, response["args"]};
}

} // namespace

const Convention agentInbox = {
    .matches =
        [](const Json &interrupt) {
            const auto requests = inboxRequestsOf(interrupt);
            return !requests.empty() && std::ranges::all_of(requests, [](const Json &each) {
                return each["action_request"].isObject();
            });
        },
    .describe =
        [](Question &question) {
            question.kind = Question::Kind::Approval;
            for (const Json &request : inboxRequestsOf(question.interrupt)) {
                const Json &action = request["action_request"];
                question.actions.push_back(
                    {action["action"].string(), action["args"], request["description"].string()});
                question.canApprove &= inboxAllows(request, "accept");
                question.canReject &= inboxAllows(request, "ignore");
            }
        },
    .payload = payload,
    .verdict =
        [](const Json &responses) {
            const Json &type = responses.at(0)["type"];
            if (type.is("accept"))
                return Answer::Kind::Approve;
            return type.is("ignore") ? Answer::Kind::Reject : Answer::Kind::Respond;
        },
    .offer = offer,
    .compose = compose,
    .choiceIn = choiceIn,
};

} // namespace sightglass
