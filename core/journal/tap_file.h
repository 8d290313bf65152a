#pragma once

#include "core/journal/recording.h"

#include <QString>

// A tap writes all its conversations into one recording, and each request there names its own.
namespace sightglass {

std::string tapHeaderLine(std::string_view protocol);
std::string tapLine(const Entry &entry, const ConversationName &conversation);

bool isTapHeader(const Json &header);
std::optional<ConversationName> conversationOfLine(const Json &line);

/// Parts "FILE#CHOICE", unless a file has that very name. The choice is empty if there is none.
std::pair<std::string, std::string> splitConversationPath(const std::string &path);
/// `number` counts from 1.
std::string conversationPath(const std::string &file, size_t number);

/// A recording for each conversation, oldest first, or for the one with the id or number `choice`.
/// There is at least one.
Result<std::vector<Recording>> conversationsIn(Recording whole, const std::string &choice);

/// Reads no more than the first line of a file that no tap wrote, and keeps no entry of one that a tap did.
size_t countTappedConversations(const QString &path);

} // namespace sightglass
