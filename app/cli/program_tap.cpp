#include "app/cli/program_tap.h"

#include "app/cli/recorder.h"
#include "app/cli/terminal.h"
#include "core/clients/client.h"
#include "core/clients/secrets.h"
#include "core/journal/recording.h"
#include "core/platform/child_process.h"
#include "core/protocols/registry.h"
#include "core/tap/command_recorder.h"

#include <QDir>

namespace sightglass {
namespace {

/// An editor starts one tap for each of its windows, all with the same file.
Result<> openUnshared(Recorder &recorder, const QString &path)
{
    const QFileInfo file(path);
    const QString ending = file.suffix().isEmpty() ? QString() : '.' + file.suffix();
    Result<> opened = recorder.open(path);
    QString other;
    for (int number = 2; opened && recorder.isShared(); ++number) {
        other = path.chopped(ending.size()) + '-' + QString::number(number) + ending;
        opened = recorder.open(other);
    }
    if (opened && !other.isEmpty())
        complain(path.toStdString() + " is being written, so this goes to " + other.toStdString() + ".");
    return opened ? recorder.stopWaiting() : opened;
}

} // namespace

int tapProgram(const Command &command, const QString &recordPath)
{
    const Connection connection{.command = command};
    const ProcessRequest request = processRequestOf(connection);
    const Result<> usable = checkCredentials(connection);
    const Result<QString> program = usable ? findProgram(request) : usable.error();
    Recorder file;
    if (const Result<> opened = program ? openUnshared(file, recordPath) : program.error(); !opened)
        return refuse(opened.error());

    const auto write = [&file](const std::string &line) {
        if (const Result<> written = file.write(line); !written)
            complain(written.error().message + " Traffic goes on passing, and is no longer recorded.");
    };
    write(recordingHeaderLine(commandProtocol().toStdString()));
    CommandRecorder recorder(request, [&](const Entry &entry) { write(recordingLine(entry)); });
    auto *process = new ChildProcess;
    process->setWorkingDirectory(request.folder);
    process->setProcessEnvironment(environmentOf(request));
    Result<ProgramEnd> end =
        passThrough(*process, *program, request.arguments,
                    [&](StandardStream stream, std::string_view bytes) { recorder.take(stream, bytes); });
    if (!end)
        end = Error{whyNotStarted(request, QString::fromStdString(end.error().message))};
    recorder.finish(end);
    if (!end)
        return refuse(end.error());
    endAs(*end);
}

} // namespace sightglass
