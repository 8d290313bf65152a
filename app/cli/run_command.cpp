#include "app/cli/run_command.h"

#include "app/cli/run_session.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <iostream>

namespace sightglass {
namespace {

constexpr int runFailed = 1;
constexpr int wrongCall = 2;

// A sentence may quote the server, which must not get to drive the terminal.
void complain(std::string sentence)
{
    std::ranges::replace_if(sentence, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    std::cerr << "sightglass-cli: " << sentence << '\n';
}

int refuse(const Error &error)
{
    complain(error.message);
    return wrongCall;
}

std::string whyItFailed(const Run &run)
{
    return run.error.empty() ? "The run's outcome is " + std::string(nameOf(run.outcome)) + "." : run.error;
}

int conclude(const RunSession &session)
{
    const Summary summary = session.replay().summary();
    const bool isGood = summary.run.outcome == Outcome::Success || summary.run.outcome == Outcome::Interrupt;
    if (!isGood)
        complain(whyItFailed(summary.run));
    if (session.error())
        return refuse(*session.error());
    if (isGood && session.unusedAnswers() > 0) {
        complain(summary.questions.empty() ? "The agent finished without needing every --answer."
                                           : "The agent asks " + std::to_string(summary.questions.size())
                                                 + " questions at once, and each needs an --answer.");
    }
    return isGood ? 0 : runFailed;
}

int converse(const RunOptions &options)
{
    Result<std::unique_ptr<Client>> client = createClient(options.connection);
    if (!client)
        return refuse(client.error());
    RunSession session(options, std::move(*client));
    QObject::connect(&session, &RunSession::finished, qApp, &QCoreApplication::quit, Qt::QueuedConnection);
    if (const Result<> started = session.start(); !started)
        return refuse(started.error());
    QCoreApplication::exec();

    const Replay &replay = session.replay();
    std::cout << (options.json ? replay.result().serialize() + '\n' : replay.plainText()) << std::flush;
    return conclude(session);
}

} // namespace

int runCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Sends a message to an agent, and prints the conversation.");
    const QCommandLineOption help({"h", "help"}, "Show this help.");
    parser.addOption(help);
    declareRunOptions(parser);
    if (!parser.parse(QStringList("run") + arguments))
        return refuse({parser.errorText().toStdString()});
    if (parser.isSet(help)) {
        std::cout << parser.helpText().replace(" [options]", " run [options]").toStdString();
        return 0;
    }
    const Result<RunOptions> options = readRunOptions(parser);
    return options ? converse(*options) : refuse(options.error());
}

} // namespace sightglass
