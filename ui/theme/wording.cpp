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
        return QString("%1 ms").arg(rounded);
    if (rounded < 59'950)
        return QString("%1 s").arg(double(rounded) / 1000, 0, 'f', 1);
    const qint64 seconds = (rounded + 500) / 1000;
    if (seconds < 3600)
        return QString("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
    return QString("%1 h %2 min").arg(seconds / 3600).arg(seconds / 60 % 60);
}

QString ageText(qint64 time)
{
    const qint64 minutes = (QDateTime::currentMSecsSinceEpoch() - time) / 60'000;
    if (minutes < 60)
        return minutes < 1 ? QStringLiteral("now") : QString::number(minutes) + " min";
    const QDate day = QDateTime::fromMSecsSinceEpoch(time).date();
    const qint64 days = day.daysTo(QDate::currentDate());
    if (days == 0)
        return QString::number(minutes / 60) + " h";
    return day.toString(days < 7 ? u"ddd" : days < 365 ? u"d MMM" : u"MMM yyyy");
}

QString numberText(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

QString countText(qint64 count, const QString &noun)
{
    return numberText(count) + ' ' + noun + (count == 1 ? "" : "s");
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
