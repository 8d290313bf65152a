#pragma once

#include "tests/core/adk/frames.h"
#include "tests/support/story/story.h"

// Replays ADK's journals and files, and compares their rows with a table's.
namespace sightglass::test {

inline const QString approval =
    "{functionResponse:{id:'b',name:'adk_request_confirmation',response:{confirmed:true}}}";
inline const QString hi = whole("user", "Hi", "id:'u1'");

/// Of lines as adkJournalOf() takes them.
Played play(const QStringList &lines);
Played playFile(const std::string &bytes);
/// What a strict AG-UI client makes of the exported events.
Played exported(const Played &played);

void addColumns();
/// `rows` are those after the user's "Hi".
void add(const char *name, const QStringList &lines, const QString &outcome, const QString &rows);
void checkRows();

} // namespace sightglass::test
