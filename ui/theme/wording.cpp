#include "ui/theme/wording.h"

#include <QDateTime>
#include <QLocale>

#include <algorithm>

namespace sightglass {

QString durationText(double milliseconds)
{
    // Times come from the wire, so any value may arrive.
    const qint64 rounded = milliseconds > 0 ? qRound64(std::min(milliseconds, 1e15)) : 0;
    if (rounded < 1000)
        return QObject::tr("%1 ms").arg(rounded);
    if (rounded < 59'950)
        return QObject::tr("%1 s").arg(double(rounded) / 1000, 0, 'f', 1);
    const qint64 seconds = (rounded + 500) / 1000;
    if (seconds < 3600)
        return QObject::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
    return QObject::tr("%1 h %2 min").arg(seconds / 3600).arg(seconds / 60 % 60);
}

QString ageText(qint64 time)
{
    const qint64 minutes = (QDateTime::currentMSecsSinceEpoch() - time) / 60'000;
    if (minutes < 60)
        return minutes < 1 ? QObject::tr("now") : QObject::tr("%1 min").arg(minutes);
    const QDate day = QDateTime::fromMSecsSinceEpoch(time).date();
    const qint64 days = day.daysTo(QDate::currentDate());
    if (days == 0)
        return QObject::tr("%1 h").arg(minutes / 60);
    return day.toString(days < 7 ? u"ddd" : days < 365 ? u"d MMM" : u"MMM yyyy");
}

QString numberText(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

QString countText(qint64 count, Noun noun)
{
    // A language with more forms of the plural gets them from `n`.
    const int n = int(count);
    const auto counted = [count](const QString &one, const QString &many) {
        return (count == 1 ? one : many).arg(numberText(count));
    };
    switch (noun) {
    case Noun::Agent:
        return counted(QObject::tr("%1 agent"), QObject::tr("%1 agents", nullptr, n));
    case Noun::Argument:
        return counted(QObject::tr("%1 argument"), QObject::tr("%1 arguments", nullptr, n));
    case Noun::Blank:
        return counted(QObject::tr("%1 blank"), QObject::tr("%1 blanks", nullptr, n));
    case Noun::BlankLine:
        return counted(QObject::tr("%1 blank line"), QObject::tr("%1 blank lines", nullptr, n));
    case Noun::Change:
        return counted(QObject::tr("%1 change"), QObject::tr("%1 changes", nullptr, n));
    case Noun::Component:
        return counted(QObject::tr("%1 component"), QObject::tr("%1 components", nullptr, n));
    case Noun::Day:
        return counted(QObject::tr("%1 day"), QObject::tr("%1 days", nullptr, n));
    case Noun::Decision:
        return counted(QObject::tr("%1 decision"), QObject::tr("%1 decisions", nullptr, n));
    case Noun::Delta:
        return counted(QObject::tr("%1 delta"), QObject::tr("%1 deltas", nullptr, n));
    case Noun::Difference:
        return counted(QObject::tr("%1 difference"), QObject::tr("%1 differences", nullptr, n));
    case Noun::EarlierRow:
        return counted(QObject::tr("%1 earlier row"), QObject::tr("%1 earlier rows", nullptr, n));
    case Noun::Event:
        return counted(QObject::tr("%1 event"), QObject::tr("%1 events", nullptr, n));
    case Noun::Item:
        return counted(QObject::tr("%1 item"), QObject::tr("%1 items", nullptr, n));
    case Noun::Key:
        return counted(QObject::tr("%1 key"), QObject::tr("%1 keys", nullptr, n));
    case Noun::Lint:
        return counted(QObject::tr("%1 lint"), QObject::tr("%1 lints", nullptr, n));
    case Noun::MoreByte:
        return counted(QObject::tr("%1 more byte"), QObject::tr("%1 more bytes", nullptr, n));
    case Noun::MoreLine:
        return counted(QObject::tr("%1 more line"), QObject::tr("%1 more lines", nullptr, n));
    case Noun::NewRule:
        return counted(QObject::tr("%1 new rule"), QObject::tr("%1 new rules", nullptr, n));
    case Noun::Problem:
        return counted(QObject::tr("%1 problem"), QObject::tr("%1 problems", nullptr, n));
    case Noun::Thread:
        return counted(QObject::tr("%1 thread"), QObject::tr("%1 threads", nullptr, n));
    case Noun::Token:
        return counted(QObject::tr("%1 token"), QObject::tr("%1 tokens", nullptr, n));
    case Noun::UnchangedLine:
        return counted(QObject::tr("%1 unchanged line"), QObject::tr("%1 unchanged lines", nullptr, n));
    }
    Q_UNREACHABLE();
}

QString plainToolTip(const QString &text)
{
    constexpr int longest = 1000;
    if (text.isEmpty())
        return {};
    const QString shown = text.size() > longest ? text.left(longest) + QChar(0x2026) : text;
    return "<p style=\"white-space:pre-wrap\">" + shown.toHtmlEscaped() + "</p>";
}

} // namespace sightglass
