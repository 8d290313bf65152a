#pragma once

#include "core/journal/entry.h"

#include <QStringList>

// ADK's events as loose JSON (see jsonText), and journals made of them.
namespace sightglass::test {

QString frame(const QString &author, const QString &parts, const QString &members = {});
QString partial(const QString &author, const QString &text, const QString &members = {});
/// Whole text that does not end its model call.
QString whole(const QString &author, const QString &text, const QString &members = {});
/// Whole text that does.
QString answered(const QString &author, const QString &text, const QString &members = {});
QString call(const QString &author, const QString &id, const QString &members = {});
QString result(const QString &author, const QString &id, const QString &response = "{ok:1}",
               const QString &members = {});
/// Asks, under the id "b", whether the call "a" may go ahead.
QString confirmation(const QString &author, const QString &members = "hint:'Sure?'");
QString rewound(const QString &target, const QString &invocation = "rewind");
QString session(const QStringList &events, const QString &state = "{}");

std::string streamOf(const QStringList &frames);

/// Each line is a frame, or else: "> PARTS" for a request, "GET SESSION" for a reading, "LOST" or "CLOSED"
/// for how a response ends, and "!BYTES". A request that says "Hi" comes first, unless the first line is a
/// reading.
std::vector<Entry> adkJournalOf(QStringList lines);

} // namespace sightglass::test
