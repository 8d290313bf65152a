#include "core/links/process_request.h"

#include "core/format_message.h"
#include "core/links/known_secrets.h"

#include <QDir>
#include <QProcessEnvironment>
#include <QRegularExpression>
#include <QStandardPaths>

namespace sightglass {
namespace {

std::string urlOfProgram(const ProcessRequest &request)
{
    return request.program.toUtf8().toPercentEncoding("/").toStdString();
}

bool learnIfCredential(const QString &name, const QString &value, KnownSecrets *secrets)
{
    const std::vector<Secret> found =
        credentialsIn(Json::object({{name.toStdString(), value.toStdString()}}));
    if (secrets && !found.empty())
        secrets->add(found.front());
    return !found.empty();
}

Json arrayOfStrings(const QStringList &strings)
{
    Json array = Json::array();
    for (const QString &string : strings)
        array.editItems().emplace_back(string.toStdString());
    return array;
}

} // namespace

QProcessEnvironment environmentOf(const ProcessRequest &request)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (!request.folder.isEmpty())
        environment.insert("PWD", request.folder);
    for (const auto &[name, value] : request.environment.asKeyValueRange())
        environment.insert(name, value);
    return environment;
}

Result<QString> findProgram(const ProcessRequest &request)
{
    if (!request.folder.isEmpty() && !QFileInfo(request.folder).isDir())
        return Error{whyNotStarted(request, QObject::tr("there is no folder %1").arg(request.folder))};
    if (request.program.contains(u'/'))
        return QDir(request.folder).absoluteFilePath(request.program);
    // QProcess would look in our own PATH, whatever the program's is.
    const QStringList folders = environmentOf(request).value("PATH").split(QDir::listSeparator());
    const QString path = QStandardPaths::findExecutable(request.program, folders);
    if (path.isEmpty())
        return Error{whyNotStarted(request, QObject::tr("it is not installed, or not in PATH"))};
    return path;
}

std::string whyNotStarted(const ProcessRequest &request, const QString &cause)
{
    return formatMessage(QObject::tr("%1 could not be started: %2."), request.program, cause);
}

QStringList maskedWords(const QStringList &words, KnownSecrets *secrets)
{
    static const QRegularExpression assignment(QStringLiteral(R"(\A[\w-]+=)"));
    QStringList masked;
    QString option;
    for (const QString &word : words) {
        const bool isOption = word.startsWith(u'-');
        // The value of an option is taken whole, since base64 has equals signs too.
        const QString start =
            isOption || !soundsSecret(option) ? assignment.match(word).captured() : QString();
        const QString name = !start.isEmpty() ? start.chopped(1) : isOption ? QString() : option;
        const bool isSecret = learnIfCredential(name, word.sliced(start.size()), secrets);
        masked << (isSecret ? start + QString::fromUtf8(maskedValue) : word);
        option = isOption && start.isEmpty() ? word : QString();
    }
    return masked;
}

Entry::Request spawnEntryOf(const ProcessRequest &request, KnownSecrets &secrets)
{
    const QProcessEnvironment environment = environmentOf(request);
    for (const QString &name : environment.keys()) {
        // It only sounds like a password.
        if (name != u"PWD")
            learnIfCredential(name, environment.value(name), &secrets);
    }
    const Json body = Json::object({{"arguments", arrayOfStrings(maskedWords(request.arguments, &secrets))},
                                    {"folder", request.folder.toStdString()},
                                    {"environment", arrayOfStrings(request.environment.keys())}});
    return {std::string(spawnMethod), urlOfProgram(request), {}, body.serialize()};
}

Entry::Request errorEntryOf(const ProcessRequest &request)
{
    return {std::string(standardErrorMethod), urlOfProgram(request)};
}

Entry::End endOfProgram(const ProcessRequest &request, std::optional<int> exitCode)
{
    using End = Entry::End;
    if (!exitCode)
        return {End::How::Lost, formatMessage(QObject::tr("%1 crashed or was killed."), request.program),
                End::Cause::Killed};
    if (*exitCode == 0)
        return {.exitCode = 0};
    return {End::How::Lost, formatMessage(QObject::tr("%1 exited with code %2."), request.program, *exitCode),
            End::Cause::Exited, exitCode};
}

} // namespace sightglass
