#include "ui/chat/completions.h"

#include "core/clients/user_message.h"
#include "core/events/session_events.h"
#include "core/json/text.h"
#include "ui/requests/text_labels.h"

#include <QDir>
#include <QRegularExpression>

namespace sightglass {
namespace {

constexpr qsizetype mostCompletions = 50;

/// `inner` is empty or ends with a slash.
QStringList pathsIn(const QString &folder, const QString &inner, QDir::Filters more)
{
    QStringList paths;
    const QDir directory(folder + '/' + inner);
    for (const QFileInfo &each : directory.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot | more))
        paths.append(inner + each.fileName() + (each.isDir() ? "/" : ""));
    return paths;
}

} // namespace

Completions completeCommand(const QString &typed, const Json &commands)
{
    constexpr size_t longestDescription = 64;
    Completions completions;
    if (!typed.startsWith('/'))
        return completions;
    qsizetype beginningAlike = 0;
    for (const auto &[name, description, hint] : extension::listFrom<extension::SlashCommand>(commands)) {
        const QString text = '/' + QString::fromStdString(name);
        if (!text.contains(typed.mid(1), Qt::CaseInsensitive))
            continue;
        const qsizetype place =
            text.startsWith(typed, Qt::CaseInsensitive) ? beginningAlike++ : completions.texts.size();
        const qsizetype at = text == typed ? 0 : place;
        completions.texts.insert(at, text + ' ');
        completions.entries.insert(at, {.title = lineOf(('/' + name + ' ').append(hint)),
                                        .trailing = lineOf(abbreviated(description, longestDescription)),
                                        .toolTip = QString::fromStdString(description)});
    }
    return completions;
}

qsizetype mentionStartIn(const QString &typed)
{
    static const QRegularExpression open(R"((?<![^\s(])@(?:"[^"\n]*|[^\s"]*)\z)");
    return open.match(typed, typed.lastIndexOf('\n') + 1).capturedStart();
}

Completions completeMention(const QString &typed, const QString &folder, const QStringList &paths)
{
    Completions completions{mentionStartIn(typed)};
    if (completions.start < 0 || folder.isEmpty())
        return completions;
    const QString wanted = typed.mid(completions.start + 1).remove('"');
    const QString inner = wanted.left(wanted.lastIndexOf('/') + 1);
    if (inner.startsWith('/') || inner.split('/').contains(".."))
        return completions;

    QStringList found;
    const auto take = [&](const QStringList &candidates, const auto &fits) {
        for (const QString &path : candidates) {
            if (found.size() < mostCompletions && fits(path) && !found.contains(path))
                found.append(path);
        }
    };
    const bool wantsHidden = wanted.mid(inner.size()).startsWith('.');
    take(pathsIn(folder, inner, wantsHidden ? QDir::Hidden : QDir::Filters()),
         [&](const QString &path) { return path.startsWith(wanted, Qt::CaseInsensitive); });
    if (wanted != inner) {
        take(paths, [&](const QString &path) {
            const qsizetype name = path.lastIndexOf('/', -2) + 1;
            return QStringView(path).sliced(name).startsWith(wanted, Qt::CaseInsensitive);
        });
        take(paths, [&](const QString &path) { return path.contains(wanted, Qt::CaseInsensitive); });
    }
    for (const QString &path : std::as_const(found)) {
        // A folder's mention is left open, so that completing goes on inside it.
        const bool isFolder = path.endsWith('/');
        const QString mention = mentionOf(path);
        completions.texts.append(!isFolder               ? mention + ' '
                                 : mention.endsWith('"') ? mention.chopped(1)
                                                         : mention);
        completions.entries.append(
            {.title = lineOf(path.toStdString()), .icon = isFolder ? Icon::Folder : Icon::File});
    }
    return completions;
}

QStringList listFolder(const QString &folder)
{
    constexpr qsizetype mostPaths = 20'000;
    QStringList paths = pathsIn(folder, {}, QDir::NoSymLinks);
    for (qsizetype next = 0; next < paths.size() && paths.size() < mostPaths; ++next) {
        if (const QString path = paths[next]; path.endsWith('/') && !path.endsWith("node_modules/"))
            paths += pathsIn(folder, path, QDir::NoSymLinks);
    }
    return paths;
}

} // namespace sightglass
