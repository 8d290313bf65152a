#pragma once

#include "core/events/extension_format.h"

// Our events for any agent.
namespace sightglass::extension {

/// The agent has saved a point that a run can start from.
struct Checkpoint {
    static constexpr Layout layout{"sightglass.checkpoint", "id", "parentId?", "step"};
    std::string id;
    std::string parentId;
    Json step;
};

/// The run has ended with work left, which it can go on with.
struct WorkLeft {
    static constexpr Layout layout{"sightglass.workLeft", "next"};
    Json next; ///< The names of those steps.
};

/// A message that is meant for the reader and not for the history. No snapshot removes its rows.
struct Aside {
    static constexpr Layout layout{"sightglass.aside", "messageId"};
    std::string messageId;
};

/// What a run that did not finish leaves waiting, in place of any earlier interrupts.
struct Waiting {
    static constexpr Layout layout{"sightglass.waiting", "interrupts"};
    Json interrupts;
};

/// Calls that have an interim result, and take a last one if the user has it.
struct OpenCalls {
    static constexpr Layout layout{"sightglass.openCalls", "toolCallIds"};
    Json toolCallIds;
};

/// What a text has turned out to be. It overrules what would be inferred.
struct TextStanding {
    static constexpr Layout layout{"sightglass.standing", "messageId", "standing"};
    std::string messageId;
    Standing standing = Standing::Undecided;
};

/// A message's whole text, where that is not what was streamed.
struct Rewrite {
    static constexpr Layout layout{"sightglass.rewrite", "messageId", "text"};
    std::string messageId;
    std::string text;
};

/// A call's whole arguments, and perhaps its name, where the tool gets other ones than were streamed.
struct CallRevised {
    static constexpr Layout layout{"sightglass.callRevised", "toolCallId", "arguments", "name?"};
    std::string toolCallId;
    std::string arguments;
    std::string name;
};

/// Messages that the agent takes back, as when it tries a step again.
struct Retraction {
    static constexpr Layout layout{"sightglass.retraction", "messageIds"};
    Json messageIds;
};

enum class Role { Agent, User };
constexpr auto namesOf(Role)
{
    return std::to_array<std::string_view>({"", "user"});
}

/// An image or a file, with either its content or its location.
struct Media {
    static constexpr Layout layout{"sightglass.media", "mimeType", "name?", "base64", "location", "role?"};
    std::string mimeType;
    std::string name;
    std::optional<std::string> base64;
    std::optional<std::string> location;
    Role role = Role::Agent;
};

/// A failure that the run went on after.
struct Failure {
    static constexpr Layout layout{"sightglass.failure", "message", "code?"};
    std::string message;
    std::string code;
    bool operator==(const Failure &) const = default;
};

/// What one of AG-UI's own events can say besides, in its `metadata`.
enum class Mark {
    Failed, ///< On a tool's result.
    IsLane, ///< On a subagent whose rows stay together.
    WantsResult, ///< On an interrupt that a tool's result answers.
    WantsSecret, ///< On an interrupt whose answer is a credential.
    WantsWords, ///< On an interrupt that is approved with "yes", and rejected with "no".
    InOrder, ///< On a snapshot whose new messages go where it lists them.
    RolledBack, ///< On the end of a run that the server has undone.
};
constexpr auto namesOf(Mark)
{
    return std::to_array<std::string_view>(
        {"failed", "isLane", "wantsResult", "wantsSecret", "wantsWords", "inOrder", "rolledBack"});
}

/// `metadata` with that mark.
inline Json marked(Mark mark, bool value = true, Json metadata = {})
{
    metadata.set("sightglass", Json::object({{std::string(nameOf(mark)), value}}));
    return metadata;
}

inline bool hasMark(const Json &metadata, Mark mark)
{
    return metadata["sightglass"][nameOf(mark)].isTrue();
}

} // namespace sightglass::extension
