#pragma once

#include "core/transformers/transformer.h"

// A2A is spelled in three ways: 1.0, 0.3 over JSON-RPC, and 0.3 over HTTP+JSON. These read them all.
namespace sightglass::a2a {

/// What a request is for.
enum class Operation { Send, Subscribe, Get, Cancel, Other };

/// The JSON-RPC methods of one version.
struct Methods {
    std::string_view stream, send, subscribe, get, cancel;
};
inline constexpr Methods currentMethods{"SendStreamingMessage", "SendMessage", "SubscribeToTask", "GetTask",
                                        "CancelTask"};
inline constexpr Methods olderMethods{"message/stream", "message/send", "tasks/resubscribe", "tasks/get",
                                      "tasks/cancel"};

struct Request {
    Operation operation = Operation::Other;
    std::string taskId;
    Json message;
};
Request requestIn(const Entry::Request &request, const Json &body);

/// What one frame of a response says.
struct Update {
    enum class Kind { Task, Message, Status, Artifact, Error, Unknown };

    Kind kind = Kind::Unknown;
    Json value; ///< Without its envelope.

    const std::string &taskId() const;
    const std::string &contextId() const;
};
Update updateIn(const Json &frame);

enum class State { Unknown, Working, InputRequired, AuthRequired, Completed, Failed, Rejected, Canceled };
State stateOf(const Json &status);
constexpr bool isPause(State state)
{
    return state == State::InputRequired || state == State::AuthRequired;
}
constexpr bool isEnd(State state)
{
    return state >= State::Completed;
}

/// The member of that camelCase name, which Python's dumps spell in snake_case.
const Json &memberOf(const Json &object, std::string_view name);
const std::string &idOfMessage(const Json &message);
bool isFromUser(const Json &message);

/// What the client notes when it gives up on a task that the server does not have.
inline constexpr std::string_view lostTaskCode = "task-not-found";
/// Whether the error says that its task is unknown or has ended, so that nothing can be sent to it.
bool meansTaskIsGone(const Json &error);

// See Protocol.
std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &body);
std::vector<std::string> threadNamesIn(const Json &frame);
Evidence weighFrame(std::string_view name, const Json &frame);

} // namespace sightglass::a2a
