#include "app/cli/check_command.h"

#include "app/cli/check_report.h"
#include "app/cli/file_commands.h"
#include "app/cli/run_command.h"
#include "app/cli/run_session.h"
#include "app/cli/terminal.h"
#include "core/journal/tap_file.h"
#include "core/links/masking.h"
#include "core/platform/memory.h"

#include <QCommandLineParser>

#include <iostream>

namespace sightglass {
namespace {

bool isUrl(const QString &argument)
{
    return argument.startsWith(u"http://", Qt::CaseInsensitive)
        || argument.startsWith(u"https://", Qt::CaseInsensitive);
}

/// One verdict for each conversation.
std::vector<Verdict> checkFile(const QCommandLineParser &parser, const std::string &path)
{
    const Result<std::vector<Recording>> conversations = readConversations(path);
    if (!conversations)
        return {{path, conversations.error()}};
    std::vector<Verdict> verdicts;
    for (const Recording &conversation : *conversations) {
        const std::string source =
            conversations->size() > 1 ? conversationPath(path, verdicts.size() + 1) : path;
        // The last is left to the end of the process, since freeing it piece by piece can be a fifth of the
        // work.
        static auto &last = *new std::unique_ptr<Replay>;
        last.reset();
        auto replay = replayRecording(parser, conversation);
        verdicts.push_back(replay ? Verdict::on(source, **replay) : Verdict{source, replay.error()});
        if (replay)
            last = std::move(*replay);
    }
    verdicts.front().warnings = conversations->front().journal->warnings();
    return verdicts;
}

Verdict checkAgent(const QCommandLineParser &parser)
{
    const Result<RunOptions> options = readRunOptions(parser);
    const std::string source = !parser.isSet("command")
                                 ? maskedUrl(QUrl(parser.positionalArguments().first()))
                             : options ? addressOf(options->connection)
                                       : "--command";
    const auto session = options ? converse(*options) : options.error();
    if (!session)
        return {source, session.error()};
    Verdict verdict = Verdict::on(source, (*session)->replay());
    verdict.failure = (*session)->error();
    return verdict;
}

} // namespace

int checkCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Lists the problems in files, or in an agent's answer to one message. "
                                     "Exits with 1 if there are any or a "
                                     "run does not finish, and with 2 if something cannot be read.");
    parser.addPositionalArgument("FILE...",
                                 "Recordings or captures; - is standard input. Or, in their place:");
    declareRunOptions(parser, "Hello");
    parser.addOptions({{"format", "text, json or junit.", "FORMAT"},
                       {"at", "Stop after the first N entries of a file.", "N"}});
    if (const auto exitCode = parseArguments(parser, "check", arguments))
        return *exitCode;
    const Result<Format> format = readFormat(parser);
    if (!format)
        return refuse(format.error());
    const QStringList sources = parser.positionalArguments() + parser.values("command");
    const bool hasAgent = parser.isSet("command") || std::ranges::any_of(sources, isUrl);
    if (sources.isEmpty() || (hasAgent && sources.size() > 1))
        return refuse({"Name one file or several, - for standard input, or one URL or --command."});
    for (const QString &option : parser.optionNames()) {
        const bool isForBoth = QStringList{"format", "json", "strict", "protocol"}.contains(option);
        if (!isForBoth && hasAgent == (option == u"at"))
            return refuse({"--" + option.toStdString() + " works only with "
                           + (hasAgent ? "files." : "a URL or --command.")});
    }

    if (!hasAgent)
        preferLargePages();
    std::vector<Verdict> verdicts;
    for (const QString &source : sources)
        std::ranges::move(hasAgent ? std::vector{checkAgent(parser)}
                                   : checkFile(parser, source.toStdString()),
                          std::back_inserter(verdicts));
    int exitCode = 0;
    for (const Verdict &verdict : verdicts) {
        for (const std::string &warning : verdict.warnings)
            complain(sources.size() > 1 ? verdict.source + ": " + warning : warning);
        exitCode = std::max(exitCode, verdict.failure    ? refuse(*verdict.failure)
                                      : verdict.passes() ? 0
                                                         : exitFailed);
    }
    std::cout << (*format == Format::Text   ? textReport(verdicts)
                  : *format == Format::Json ? jsonReport(verdicts)
                                            : junitReport(verdicts));
    return exitCode;
}

} // namespace sightglass
