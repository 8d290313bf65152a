#pragma once

#include "core/journal/entry.h"

#include <QStringList>

// A2A's events for the task "t" as loose JSON (see jsonText), and journals made of them.
namespace sightglass::test {

QString agentMessage(const QString &id, const QString &parts);
QString statusUpdate(const QString &state, const QString &message = {});
/// A working status whose message has that text.
QString progress(const QString &id, const QString &text);
QString artifactUpdate(const QString &id, const QString &parts, const QString &members = {});
/// Of the artifact "a".
QString chunk(const QString &text, const QString &members = "append:true");
QString taskSnapshot(const QString &state, const QString &members = {}, const QString &message = {});
/// The members of a snapshot in which the artifact "a" has that text.
QString holding(const QString &text);

std::string rpcResult(const QString &result);
std::string rpcStream(const QStringList &results);

/// Another program's requests. Each line is a result in a stream, or else: "> MEMBERS" for a message, "GET"
/// or "SUBSCRIBE" for those requests, "LOST" for how a response ends, and "!BYTES". A message that says "Hi"
/// comes first.
std::vector<Entry> a2aJournalOf(QStringList lines);

} // namespace sightglass::test
