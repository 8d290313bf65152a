#pragma once

#include "core/journal/recording.h"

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

/// A recording for each conversation, oldest first. There is at least one.
Result<std::vector<Recording>> tappedConversationsIn(const Recording &whole);
/// Only the one with the id or number `choice`, unless that is empty.
Result<std::vector<Recording>> chooseConversation(std::vector<Recording> all, const std::string &choice);

} // namespace sightglass
