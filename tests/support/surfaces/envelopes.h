#pragma once

#include "tests/support/story/story.h"

// A2UI 0.9 for the surface "s", in the loose JSON of a story.
namespace sightglass::test {

QString creation(const QString &members = {});
QString components(const QString &list);
QString dataUpdate(const QString &path, const QString &value);
/// The envelopes of a whole surface, with commas between them.
QString surfaceOf(const QString &componentList, const QString &data = {});
/// The event that carries them as an activity.
QString activity(const QString &envelopes, const QString &id = QStringLiteral("a"));

/// Loose JSON as it stands inside a string of a story.
QString escaped(const QString &loose);

} // namespace sightglass::test
