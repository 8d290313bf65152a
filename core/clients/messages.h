#pragma once

#include "core/clients/checked_answer.h"
#include "core/clients/connection.h"
#include "core/clients/user_message.h"
#include "core/transcript/summary.h"

// What the user gives, as the AG-UI values that every client starts from.
namespace sightglass {

/// A UUID, since some servers take nothing else for a thread.
std::string newId();

/// Refuses a message that is empty, or that would be taken for the answer to a question.
Result<Json> userMessageFor(const History &history, const UserMessage &message);
/// A new message with the attachments of `original` and other words.
Result<Json> reworded(const Json &original, const QString &text);
Json toolMessageOf(const Answer &answer);
Json resumeEntriesOf(const std::vector<CheckedAnswer> &answers);
/// The connection's client-side tools.
Json declarationsOf(const Connection &connection);
/// What it sends beside each message: an object, which may be empty.
Json extraInputOf(const Connection &connection);
/// Under this key a test keeps, among a connection's settings, what a recorded app had sent by itself:
/// AG-UI's `context`, its `instructions` (system and developer messages), and the members of `state` that it
/// changed.
inline constexpr std::string_view appInputKey = "appInput";

/// For a server that holds the history and cannot branch it: only the first turn can be tried again.
Result<> checkFirstTurn(const History &history, const TurnStart &turn);
/// The run that the next one continues, if that is not simply the journal's last.
std::optional<std::string> parentRunOf(const History &history);

} // namespace sightglass
