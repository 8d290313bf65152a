#include "app/cli/trials.h"

#include "app/cli/completion.h"
#include "core/clients/client.h"
#include "core/clients/secrets.h"
#include "core/clients/server_discovery.h"
#include "core/clients/settings.h"
#include "core/journal/clock.h"
#include "core/json/text.h"
#include "core/protocols/registry.h"
#include "core/regression/preparation.h"
#include "core/regression/rerun_comparison.h"
#include "core/replay/files.h"
#include "core/threads/thread_session.h"

#include <QEventLoop>

namespace sightglass {
namespace {

Result<size_t> numberOfRun(const Recording &recording, const std::string &id)
{
    if (id.empty())
        return size_t{0};
    const Result<std::vector<RunChoice>> runs = runChoicesOf(recording);
    if (!runs)
        return runs.error();
    const auto found = std::find_if(runs->rbegin(), runs->rend(), [&](const RunChoice &each) {
        return each.run.id == id || each.run.key == id;
    });
    if (found == runs->rend())
        return Error{"There is no run " + inQuotes(id) + "."};
    return found->run.number;
}

Result<Connection> connectionFor(const Script &script, const Protocol &recorded, Connection given)
{
    if (given.agent.isEmpty())
        given.agent = QString::fromStdString(script.agent);
    if (const Result<> usable = checkCredentials(given); !usable)
        return usable.error();
    Result<Connection> connection = completed(given);
    if (!connection)
        return connection;
    // A server that cannot be asked most likely speaks what it spoke then.
    if (connection->isProtocolGuessed && recorded.discovery && recorded.discovery->widenGuess) {
        connection->protocol = QString::fromUtf8(recorded.id);
        connection->isProtocolGuessed = false;
    }
    if (const auto client = createClient(*connection); !client)
        return client.error();
    if (hasCapability(*connection, Capability::UnaskedRuns))
        return Error{"This agent has one conversation, and no fresh thread to hold another in."};
    return connection;
}

/// An input that is a turn by itself gives way to `--input`, as one beside a message does.
void dropGivenInputs(Script &script, const Connection &connection)
{
    const Json given = extraInputSetting.valueIn(connection.settings);
    for (Script::Turn &turn : script.turns) {
        for (const Json::Member &member : given.members())
            turn.message.input.take(member.key);
    }
}

Result<> checkRules(const std::vector<Answer> &answers, const ThreadSession &thread,
                    const std::vector<ApprovalRule> &rules)
{
    const RuleContext context{
        .scope = {addressOf(*thread.connection()), thread.connection()->agent.toStdString()},
        .threadId = thread.summary().threadId,
        .isOwnRun = true,
        .askedAt = currentTime(),
        .now = currentTime()};
    const std::vector<Denial> denials = denialsAgainst(answers, thread.summary().questions, context, rules);
    return denials.empty() ? Result<>()
                           : Error{"No answer was sent, because of the rule “" + denials.front().rule + "”."};
}

RerunResult holdAgain(ThreadSession &thread, const Script &script, const std::vector<ApprovalRule> &rules)
{
    QEventLoop loop;
    RerunResult result;
    const auto *rerun = new Rerun(thread, script, [&](const std::vector<Answer> &answers) {
        return checkRules(answers, thread, rules);
    });
    QObject::connect(rerun, &Rerun::finished, &loop, [&](const RerunResult &outcome) {
        result = outcome;
        loop.quit();
    });
    loop.exec();
    // A run that waits within itself would wait for ever.
    if (thread.isBusy()) {
        QObject::connect(
            &thread, &ThreadSession::statusChanged, &loop,
            [&] {
                if (!thread.isBusy())
                    loop.quit();
            },
            Qt::QueuedConnection);
        thread.stop();
        if (thread.isBusy())
            loop.exec();
    }
    return result;
}

Result<> addTrial(TestResult &test, const Recording &recording, const Script &script,
                  const Connection &connection, const TestOptions &options)
{
    const double startedAt = currentTime();
    const auto journal = std::make_shared<MemoryJournal>();
    test.latest = {.title = recording.title, .journal = journal, .conversationId = recording.conversationId};
    ThreadSession thread(0, connection, nullptr, Unattended{options.strict});
    QObject::connect(&thread, &ThreadSession::entryMade, &thread, [&](const Entry &entry) {
        // A handover changes the summary's, and is itself in the journal.
        if (test.latest.protocol.empty())
            test.latest.protocol = thread.summary().protocol;
        journal->append(entry);
    });
    const RerunResult result = holdAgain(thread, script, options.rules);
    Trial trial{.failures = result.failures,
                .isComplete = result.isComplete,
                .seconds = (currentTime() - startedAt) / 1000};
    if (!test.latest.protocol.empty()) {
        const Extent extent = result.isComplete ? options.comparing.extent : Extent::Branch;
        const Result<Side> before = sideOf(recording, script.lastRun, extent, options.strict);
        const Result<Side> after = before ? sideOf(test.latest, 0, extent, options.strict) : before.error();
        if (!after)
            return after.error();
        trial.comparison = compareRerun(script, result, *before, *after, options.comparing.ignored);
    }
    const auto excesses =
        result.isComplete ? options.comparing.excessesIn(trial.comparison) : std::vector<std::string>();
    if (!excesses)
        return excesses.error();
    trial.failures.insert(trial.failures.end(), excesses->begin(), excesses->end());
    test.trials.push_back(std::move(trial));
    return {};
}

Result<> runTrials(TestResult &test, Recording recording, const TestOptions &options)
{
    const Result<std::string> protocol = protocolOf(recording);
    if (!protocol)
        return protocol.error();
    recording.protocol = *protocol;
    const Result<size_t> run = numberOfRun(recording, options.run);
    Result<Script> script = run ? scriptOf(recording, *run) : run.error();
    const Result<Connection> connection =
        script ? connectionFor(*script, *protocolNamed(*protocol), options.connection) : script.error();
    if (!connection)
        return connection.error();
    test.warnings.insert(test.warnings.end(), script->omissions.begin(), script->omissions.end());
    dropGivenInputs(*script, *connection);
    std::span<const Answer> answers = options.secretAnswers;
    script = prepared(std::move(*script), *connection, answers);
    test.secretAnswerCount = options.secretAnswers.size() - answers.size();
    if (!script)
        return Error{script.error().message + " See --input, --configurable and --answer in --help."};
    while (test.trials.size() < options.repeatCount) {
        if (const Result<> added = addTrial(test, recording, *script, *connection, options); !added)
            return added;
    }
    return {};
}

} // namespace

size_t TestResult::passCount() const
{
    return std::ranges::count_if(trials, &Trial::passes);
}

bool TestResult::isComplete() const
{
    return !error && std::ranges::all_of(trials, &Trial::isComplete);
}

TestResult testConversation(std::string source, const Recording &recording, const TestOptions &options)
{
    TestResult test{.source = std::move(source)};
    if (const Result<> ran = runTrials(test, recording, options); !ran)
        test.error = ran.error();
    std::ranges::move(recording.journal->warnings(), std::back_inserter(test.warnings));
    return test;
}

} // namespace sightglass
