#include "app/cli/run_command.h"

#include "app/cli/completion.h"
#include "app/cli/final_answer.h"
#include "app/cli/run_session.h"
#include "app/cli/terminal.h"
#include "core/approvals/breakpoint.h"
#include "core/clients/secrets.h"
#include "core/events/rules.h"
#include "core/protocols/discovery.h"
#include "core/protocols/registry.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <iostream>

namespace sightglass {
namespace {

std::string whyItFailed(const Run &run)
{
    if (run.stoppedByUser)
        return "The run did not finish.";
    return run.error.empty() ? "The run's outcome is " + std::string(nameOf(run.outcome)) + "." : run.error;
}

int conclude(RunSession &session)
{
    const Summary summary = session.replay().summary();
    const bool isGood = summary.run.outcome == Outcome::Success || summary.run.outcome == Outcome::Interrupt;
    if (!isGood)
        complain(whyItFailed(summary.run));
    for (const Problem &problem : summary.problems) {
        if (problem.rule == &rules::patchTooLarge || problem.rule == &rules::surfaceTooLarge
            || problem.rule == &rules::frameTooLarge)
            complain(std::string(problem.rule->id) + ": " + problem.message);
    }
    if (!isGood && session.unsentCount() > 0)
        complain("So not every --message was sent.");
    if (const Question *breakpoint = breakpointAmong(summary.questions))
        complain(breakpoint->prompt + " To go on, give --thread " + summary.threadId + " --answer continue.");
    if (session.error())
        return refuse(*session.error());
    if (isGood && session.unusedAnswers() > 0) {
        complain(summary.questions.empty() ? "The agent finished without needing every --answer."
                                           : "The agent asks " + std::to_string(summary.questions.size())
                                                 + " questions at once, and each needs an --answer.");
    }
    return isGood ? 0 : exitFailed;
}

} // namespace

Result<std::unique_ptr<RunSession>> converse(RunOptions options)
{
    if (const Result<> usable = checkCredentials(options.connection); !usable)
        return usable.error();
    const Result<Connection> connection = completed(options.connection);
    if (!connection)
        return connection.error();
    options.connection = *connection;
    if (const Result<> known = checkBreakpoints(*connection); !known)
        return known.error();
    if (!options.messages.empty() && options.messages.front().input.exists() && !takesRunInput(*connection))
        return Error{"run needs --message TEXT, since this agent's protocol has no run without one."};
    auto session = std::make_unique<RunSession>(std::move(options));
    QObject::connect(session.get(), &RunSession::finished, qApp, &QCoreApplication::quit,
                     Qt::QueuedConnection);
    if (const Result<> started = session->start(); !started)
        return started.error();
    QCoreApplication::exec();
    if (session->hasSparedRecording())
        complain("No agent answered, so the file of --record was left as it was.");
    return session;
}

int runCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Sends messages to an agent, and prints the conversation.");
    declareRunOptions(parser);
    parser.addOption(
        {"final-only", "Print only the agent's answer, without what it said and did on the way."});
    if (const auto exitCode = parseArguments(parser, "run", arguments))
        return *exitCode;
    if (parser.isSet("final-only") && parser.isSet("json"))
        return refuse({"Give --json or --final-only, not both."});
    const Result<RunOptions> options = readRunOptions(parser);
    const auto session = options ? converse(*options) : options.error();
    if (!session)
        return refuse(session.error());
    const Replay &replay = (*session)->replay();
    if (parser.isSet("final-only"))
        printFinalAnswer(replay);
    else
        std::cout << (options->json ? replay.result().serialize() + '\n' : replay.plainText()) << std::flush;
    return conclude(**session);
}

} // namespace sightglass
