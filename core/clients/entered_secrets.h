#pragma once

#include "core/approvals/question.h"
#include "core/links/known_secrets.h"

// The secrets that a user types into a conversation, as against those of its connection.
namespace sightglass {

namespace a2ui {
struct Action;
}

/// What was typed into obscured fields.
std::vector<Secret> secretsIn(const a2ui::Action &action);
/// The credentials in an answer, but for those that the agent itself showed in its question.
std::vector<Secret> secretsIn(const Question &question, const Answer &answer);

/// Finds the actions whose secrets are no longer known. A server that keeps the thread has them whole.
std::vector<KnownSecrets::LeadIn> leadInsOfLostSecrets(const Json &messages, const KnownSecrets &known);

} // namespace sightglass
