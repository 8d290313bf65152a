#pragma once

#include <QString>

namespace sightglass {

/// "412 ms", "9.6 s", "2 min 5 s", "1 h 3 min".
QString durationText(double milliseconds);

/// How long ago that was, in Unix milliseconds: "now", "9 min", "3 h", "Tue", "4 Mar", "Mar 2024".
QString ageText(qint64 time);

/// "3,204".
QString numberText(qint64 number);

enum class Noun {
    Agent,
    Argument,
    Blank,
    BlankLine,
    Change,
    Component,
    Day,
    Decision,
    Delta,
    Difference,
    EarlierRow,
    Event,
    Item,
    Key,
    Lint,
    MoreByte,
    MoreLine,
    NewRule,
    Problem,
    Thread,
    Token,
    UnchangedLine
};
/// "1 event", "3,204 events".
QString countText(qint64 count, Noun noun);

/// A tooltip that shows `text` as it is. Qt reads a bare one as HTML whenever it looks like HTML.
QString plainToolTip(const QString &text);

} // namespace sightglass
