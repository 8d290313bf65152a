#pragma once

#include "core/events/question_events.h"

// The Agent Client Protocol is JSON-RPC, one message to a line. This is what its client and its transformer
// must read alike.
namespace sightglass::acp {

inline constexpr int64_t protocolVersion = 1;

namespace method {
inline constexpr std::string_view initialize = "initialize";
inline constexpr std::string_view authenticate = "authenticate";
inline constexpr std::string_view newSession = "session/new";
inline constexpr std::string_view loadSession = "session/load";
inline constexpr std::string_view resumeSession = "session/resume";
inline constexpr std::string_view listSessions = "session/list";
inline constexpr std::string_view setMode = "session/set_mode";
inline constexpr std::string_view setModel = "session/set_model";
inline constexpr std::string_view setOption = "session/set_config_option";
inline constexpr std::string_view prompt = "session/prompt";
inline constexpr std::string_view cancel = "session/cancel";
inline constexpr std::string_view update = "session/update";
inline constexpr std::string_view requestPermission = "session/request_permission";
inline constexpr std::string_view cancelRequest = "$/cancel_request";
} // namespace method

/// The code of a GaveUp that the program's own output may explain.
inline constexpr std::string_view noAnswerCode = "no-answer";
inline constexpr std::string_view signInQuestionId = "sign-in";

struct Message {
    Json id;
    std::string method;
    Json params;
    Json result;
    Json error;

    bool isResponse() const { return method.empty(); }
    bool isRequest() const { return !method.empty() && id.hasValue(); }
    bool hasFailed() const { return error.hasValue(); }
    bool needsSignIn() const;
};

/// Whether the agent calls it, as opposed to the client. One that is not known is taken to be.
bool isAgentsMethod(std::string_view name);

/// Nothing for a value that is not JSON-RPC.
std::optional<Message> messageOf(const Json &json);

struct Line {
    std::string_view stray; ///< All of it if it has no message, or else what was printed in front of that.
    std::optional<Message> message;
};
Line readLine(std::string_view text);

/// What a JSON-RPC error says, wherever the agent has put the reason.
std::string reasonOf(const Json &error);
/// Whether an update, or the call in a request for permission, says that its tool has ended.
bool endsCall(const Json &update);

std::string questionIdOf(const Json &requestId);
/// Those of a request for permission, ordered so that approving and rejecting hold only once.
std::vector<extension::QuestionOption> permissionOptionsOf(const Json &params);
/// The ways to sign in that `authenticate` takes, from the result of `initialize`.
std::vector<extension::QuestionOption> signInOptionsOf(const Json &agent);
/// What the agent says of each way to sign in, as a Markdown list.
std::string signInAdviceOf(const Json &agent);

} // namespace sightglass::acp
