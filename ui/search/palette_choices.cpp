#include "ui/search/palette_choices.h"

#include "core/workspace/workspace.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"

#include <QMenuBar>

namespace sightglass {
namespace {

constexpr qsizetype mostThreads = 8;
constexpr qsizetype mostRecentThreads = 4;

bool hasAllWords(const QString &text, const QStringList &words)
{
    return std::ranges::all_of(words,
                               [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

QStringList wordsOf(const QString &query)
{
    return query.simplified().split(' ', Qt::SkipEmptyParts);
}

bool isOnScreen(const QAction &action)
{
    return std::ranges::any_of(action.associatedObjects(), [](const QObject *holder) {
        // The titles of a menu bar are no commands.
        return holder->isWidgetType() && !qobject_cast<const QMenuBar *>(holder)
            && static_cast<const QWidget *>(holder)->isVisible();
    });
}

QList<PaletteChoice> headed(const QString &heading, QList<PaletteChoice> choices)
{
    if (!choices.isEmpty())
        choices.prepend({{.title = heading, .isHeading = true}});
    return choices;
}

QString placeText(const ThreadRecord &record)
{
    const QString when = ageText(record.updatedAt);
    return record.isArchived ? QObject::tr("Archived · %1").arg(when) : when;
}

std::pair<Icon, QString> describe(SearchHit::Source source)
{
    switch (source) {
    case SearchHit::Source::User:
        return {Icon::Message, QObject::tr("You")};
    case SearchHit::Source::Agent:
        return {Icon::Bot, QObject::tr("Answer")};
    case SearchHit::Source::Reasoning:
        return {Icon::Brain, QObject::tr("Reasoning")};
    case SearchHit::Source::Tool:
        return {Icon::Wrench, QObject::tr("Tool call")};
    case SearchHit::Source::Other:
        break;
    }
    return {Icon::Activity, QObject::tr("Activity")};
}

} // namespace

QString commandName(const QAction &action)
{
    return action.statusTip().isEmpty() ? action.text() : action.statusTip();
}

QList<QPointer<QAction>> commandsOf(const QWidget &window)
{
    QMap<QString, QPointer<QAction>> byName;
    for (QAction *action : window.findChildren<QAction *>()) {
        if (action->isEnabled() && !action->isSeparator() && !action->text().isEmpty() && isOnScreen(*action))
            byName.insert(commandName(*action), action);
    }
    return byName.values();
}

QList<PaletteChoice> commandChoices(const QList<QPointer<QAction>> &commands, const QString &query)
{
    const QStringList words = wordsOf(query);
    QList<PaletteChoice> choices;
    for (const QPointer<QAction> &command : commands) {
        if (command && hasAllWords(commandName(*command), words))
            choices.append({{.title = commandName(*command), .trailing = keysText(command)}, command});
    }
    std::ranges::stable_partition(choices, [start = query.trimmed()](const PaletteChoice &choice) {
        return choice.entry.title.startsWith(start, Qt::CaseInsensitive);
    });
    return headed(QObject::tr("Commands"), choices);
}

QList<PaletteChoice> threadChoices(Workspace &workspace, const QString &query)
{
    const QStringList words = wordsOf(query);
    QList<ThreadRecord> found;
    for (const ThreadRecord &record : workspace.threadIndex().records()) {
        if (!record.title.isEmpty() && (!words.isEmpty() || !record.isArchived)
            && hasAllWords(record.title, words))
            found.append(record);
    }
    std::ranges::sort(found, std::greater(), &ThreadRecord::updatedAt);

    QList<PaletteChoice> choices;
    for (const ThreadRecord &record : found.mid(0, words.isEmpty() ? mostRecentThreads : mostThreads)) {
        const Icon icon = record.isArchived ? Icon::Archive : Icon::Message;
        choices.append({{.title = record.title,
                         .trailing = placeText(record),
                         .icon = record.isFile() ? Icon::File : icon},
                        record.key});
    }
    return headed(words.isEmpty() ? QObject::tr("Recent threads") : QObject::tr("Threads"), choices);
}

QList<PaletteChoice> hitChoices(Workspace &workspace, const QList<SearchHit> &hits)
{
    QList<PaletteChoice> choices;
    for (const SearchHit &hit : hits) {
        // The index lets go of a deleted thread a moment after the catalog does.
        const ThreadRecord record = workspace.threadIndex().record(hit.thread);
        if (record.key == 0)
            continue;
        const auto [icon, source] = describe(hit.source);
        choices.append({{.title = hit.before + hit.match + hit.after,
                         .detail = record.title.isEmpty() ? source : source + " · " + record.title,
                         .trailing = placeText(record),
                         .icon = icon,
                         .markStart = int(hit.before.size()),
                         .markLength = int(hit.match.size())},
                        hit});
    }
    return headed(QObject::tr("Messages"), choices);
}

} // namespace sightglass
