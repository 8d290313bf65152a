#pragma once

#include "core/json/json.h"

#include <QList>
#include <QString>

// What is approved must be what is read, so characters that draw nothing, pass for a space or turn the
// text around are spelled out as `\u202e`. In JSON that leaves the value as it was.
namespace sightglass {

bool isHiddenCharacter(char32_t character);
QString spelledOut(char32_t character);
/// As code points, with U+FFFD for what is not UTF-8.
QList<uint> charactersOf(std::string_view text);
bool hasHiddenCharacters(std::string_view text);
/// Line feeds and tabs stay.
QString visibleText(std::string_view text);
/// Empty for an absent value.
QString visibleJson(const Json &value, Json::Layout layout = Json::Layout::Compact);

} // namespace sightglass
