#pragma once

#include "core/approvals/question.h"
#include "core/events/extension_words.h"
#include "core/json/json.h"
#include "core/rare.h"
#include "core/text/paged_text.h"
#include "core/transcript/shared_variant.h"

#include <optional>
#include <string>

namespace sightglass {

/// Names a row for as long as it exists, wherever it moves. No row has the id 0.
using RowId = uint64_t;

inline constexpr int rowCountBits = 32;

/// The number of the run that made the row.
constexpr size_t runOf(RowId id)
{
    return id >> rowCountBits;
}

enum class Speaker { User, Assistant };

enum class Progress {
    Active, ///< Streaming, running, or waiting for an answer.
    Done,
    Failed, ///< On a user's row: not sent.
    Stopped, ///< Its run paused or ended first.
};

/// Markdown from the agent, or plain text from the user.
struct TextRow {
    Standing standing = Standing::Undecided;
    bool operator==(const TextRow &) const = default;
};

struct ReasoningRow {
    bool encrypted = false; ///< With no text, the provider hid it all.
    bool operator==(const ReasoningRow &) const = default;
};

/// The row's text is the arguments, as far as they have arrived. Active until there is a result.
struct ToolRow {
    std::string callId;
    std::string name;
    std::optional<PagedText> result;
    bool repaired = false; ///< The name or the arguments are not quite as the agent sent them.
    std::string agent; ///< The Connection::agent of a subagent that it started, whose work is a thread apart.
    Rare<CallFacts> facts;
    bool operator==(const ToolRow &) const = default;
};

/// The row's text is the step's title. The work done in it follows, in rows that name it as `step`.
struct StepRow {
    /// A step of a plan outlasts runs, so it can be neither at work nor over.
    enum class Waiting { No, ToBegin, ToGoOn };

    std::string stepId;
    std::string summary; ///< What came of it.
    Waiting waiting = Waiting::No;
    bool operator==(const StepRow &) const = default;
};

/// The row's text is the task, if the agent described it. Its work names this row as `subagent`.
struct SubagentRow {
    std::string name;
    PagedText result; ///< Or the error, if it failed.
    bool operator==(const SubagentRow &) const = default;
};

/// Structured progress that the agent updates in place.
struct ActivityRow {
    std::string type;
    Json content;
    bool operator==(const ActivityRow &) const = default;
};

/// Active while it can be answered; Stopped if the thread went on without an answer.
struct ApprovalRow {
    Question question;
    std::optional<Answer::Kind> verdict; ///< Once an answer is sent; the row's text is then its payload.
    bool operator==(const ApprovalRow &) const = default;
};

/// The row's text says what happened, in one sentence.
struct ErrorRow {
    std::string code;
    std::string details; ///< The server's own words in full, such as a response body.
    bool canRetry = false; ///< Only the last run can be tried again.
    bool canReload = false; ///< The server may have saved more of the last run than was heard.
    bool operator==(const ErrorRow &) const = default;
};

/// An attachment or an image. The row's text is its file name, if it has one.
struct MediaRow {
    std::string mimeType;
    std::string base64; ///< The content, if it came inline.
    std::string location; ///< Otherwise a URL or a provider's handle, which is never fetched.
    bool operator==(const MediaRow &) const = default;
};

/// A quiet line that is nobody's speech, such as how a run was stopped. The row's text is all of it.
struct NoticeRow {
    bool canContinue = false; ///< The last run has left work that the agent can go on with.
    bool canReload = false; ///< As for an error.
    bool operator==(const NoticeRow &) const = default;
};

/// A point between two steps from which the run can be tried again. The row's text is the next step.
struct CheckpointRow {
    std::string checkpointId;
    bool operator==(const CheckpointRow &) const = default;
};

/// The row's text is what the agent seems to be writing. It is no message, and is never saved as one.
struct PreviewRow {
    bool operator==(const PreviewRow &) const = default;
};

/// How far a message has come, where that is a thing apart from a run.
struct Delivery {
    using State = DeliveryState;

    State state = State::Unknown;
    std::string recipient;
    bool operator==(const Delivery &) const = default;
};

/// A piece of interface that the agent describes; core/surfaces reads it. Active while more may arrive.
/// Until it has a definition it is a skeleton, and the row's text may say what is taking the time.
struct SurfaceRow {
    std::string surfaceId;
    Json definition;
    Json data; ///< With what the user has entered.
    size_t editCount = 0; ///< How many of the user's edits have reached it.
    bool operator==(const SurfaceRow &) const = default;
};

/// A file that a run has changed. The row's text is its path.
struct FileRow {
    Json changes; ///< An array of extension::FileChange: several if the agent showed only parts of the file.
    bool operator==(const FileRow &) const = default;
};

/// Which of several tries at one turn is shown, as in "2 / 3".
struct Attempt {
    size_t number = 0; ///< Counted from 1.
    size_t count = 0; ///< 0 if there is only one.
    size_t run = 0; ///< The number of the run that begins it.
    bool operator==(const Attempt &) const = default;
};

/// One item of the chat. Rows stand in the order in which they happened; a turn is a stretch of
/// rows with one speaker.
struct Row {
    using Kind = SharedVariant<TextRow, ReasoningRow, ToolRow, StepRow, SubagentRow, ActivityRow, ApprovalRow,
                               ErrorRow, MediaRow, NoticeRow, CheckpointRow, PreviewRow, SurfaceRow, FileRow>;

    RowId id = 0;
    Kind kind;
    Speaker speaker = Speaker::Assistant;
    Progress progress = Progress::Done;
    PagedText text; ///< The one field that grows while streaming.
    std::string messageId;
    std::string author; ///< The message's `name`, or its role if that is system or developer.
    RowId step = 0; ///< The step that it lies in.
    RowId subagent = 0; ///< The subagent that it came from.
    Rare<Attempt> attempt; ///< On the last of the user's rows that begin a turn.
    Rare<Delivery> delivery;
    size_t entry = 0; ///< The journal entry that began it, counted from 1.
    // Unix milliseconds; 0 if unknown.
    double startedAt = 0;
    double endedAt = 0;

    template <typename T>
    const T *as() const
    {
        return kind.as<T>();
    }

    bool operator==(const Row &) const = default;
};

} // namespace sightglass
