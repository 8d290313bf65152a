#include "app/cli/test_command.h"

#include "app/cli/file_commands.h"
#include "app/cli/recording_update.h"
#include "app/cli/run_options.h"
#include "app/cli/terminal.h"
#include "app/cli/test_report.h"
#include "core/journal/tap_file.h"

#include <QCommandLineParser>
#include <QFileInfo>

#include <iostream>

namespace sightglass {
namespace {

void declareTestOptions(QCommandLineParser &parser)
{
    parser.setApplicationDescription(
        "Holds each recorded conversation again in a fresh thread, and compares. A recorded approval is sent "
        "only to a request with the same tool and arguments. Exits with 1 if a test fails, and with 2 if one "
        "cannot be run.");
    parser.addPositionalArgument("FILE...", "Recordings; - is standard input.");
    parser.addOptions({
        {"against", "The agent's endpoint, or a server that has several.", "URL"},
        {"format", "text, json or junit.", "FORMAT"},
        {"json", "The same as --format json."},
        {"repeat", "Hold each conversation this many times, and give its pass rate.", "N", "1"},
        {"update", "Rewrite each file with the new conversation, unless that failed or was left unanswered."},
        {"record", "Write the new conversation to a recording, whether or not it passes.", "FILE"},
        {"keep-text", "Also compare the agent's prose and reasoning."},
        {{"run", "run-a"}, "Take the branch that ends in this run, in place of the newest.", "ID"},
        {"answer", "In place of the next recorded answer that had a secret in it. May be repeated.",
         "ANSWER"},
        {"rules", "Approval rules. No recorded answer is sent to a call that they deny. May be repeated.",
         "FILE"},
    });
    declareConnectionOptions(parser);
    declareCompareOptions(parser);
    parser.addOption({"strict", "Repair nothing, and stop at the first fatal rule."});
}

Result<TestOptions> readTestOptions(const QCommandLineParser &parser)
{
    constexpr size_t mostRepeats = 1000;
    const QStringList files = parser.positionalArguments();
    if (files.isEmpty() || files.count("-") > 1)
        return Error{"Name one recording or several, or - for standard input."};
    if (parser.values("against").size() + parser.values("command").size() != 1)
        return Error{
            "test takes one --against URL, or one --command in quotes. Neither is taken from a recording."};
    const size_t repeatCount = parser.value("repeat").toULongLong();
    if (repeatCount < 1 || repeatCount > mostRepeats)
        return Error{"--repeat takes a number from 1 to " + std::to_string(mostRepeats) + "."};
    const QFileInfo record(parser.value("record"));
    if (parser.isSet("record")
        && (files.size() > 1 || (record.exists() && record == QFileInfo(files.first()))))
        return Error{
            "--record takes another file, for the test of one conversation. --update rewrites a file."};
    const Result<Connection> connection = readConnection(parser, parser.values("against"));
    Result<CompareOptions> comparing = connection ? readCompareOptions(parser) : connection.error();
    const auto answers = comparing ? readAnswers(parser) : comparing.error();
    const auto rules = answers ? readRules(parser) : answers.error();
    if (!rules)
        return rules.error();
    if (!parser.isSet("keep-text"))
        (comparing->ignored.aspects |= Ignored::Aspect::Text) |= Ignored::Aspect::Reasoning;
    return TestOptions{
        *connection,           *comparing, *answers, *rules, parser.value("run").toStdString(), repeatCount,
        parser.isSet("strict")};
}

/// `conversations` are all that the file has, and `tests` are those of the ones from `first` on.
void update(const std::string &file, std::vector<Recording> conversations, size_t first,
            std::span<TestResult> tests)
{
    for (size_t index = 0; index < tests.size(); ++index) {
        TestResult &test = tests[index];
        Recording &conversation = conversations[first + index];
        test.isUpdated = test.isComplete();
        if (!test.isUpdated) {
            test.warnings.emplace_back(
                "It was not updated, because its conversation did not run to the end.");
            continue;
        }
        conversation = std::move(test.latest);
    }
    if (std::ranges::none_of(tests, &TestResult::isUpdated))
        return;
    const Result<> written = writeConversations(file, conversations);
    for (TestResult &test : tests) {
        if (!written && std::exchange(test.isUpdated, false))
            test.error = written.error();
    }
}

/// One result for each conversation that `path` names.
Result<std::vector<TestResult>> testFile(const QCommandLineParser &parser, const std::string &path,
                                         const TestOptions &options)
{
    const auto [file, choice] = splitConversationPath(path);
    const Result<std::vector<Recording>> all = readConversations(file);
    const auto chosen = all ? chooseConversation(*all, choice) : all.error();
    if (!chosen)
        return chosen.error();
    if (const Result<> writable = parser.isSet("update") ? checkReplaceable(file) : Result<>(); !writable)
        return writable.error();
    if (parser.isSet("record") && chosen->size() > 1)
        return Error{"--record is for one conversation. Name one, as in " + conversationPath(file, 1) + "."};

    std::vector<TestResult> tests;
    for (Recording conversation : *chosen) {
        if (conversation.protocol.empty())
            applyProtocolOption(parser, conversation);
        const std::string source = chosen->size() > 1 ? conversationPath(path, tests.size() + 1) : path;
        tests.push_back(testConversation(source, conversation, options));
    }
    if (TestResult &test = tests.front(); parser.isSet("record") && !test.latest.protocol.empty()) {
        if (const Result<> written = writeConversations(parser.value("record").toStdString(), {test.latest});
            !written)
            test.error = written.error();
    }
    if (parser.isSet("update")) {
        const auto first = std::ranges::find(*all, chosen->front().journal, &Recording::journal);
        update(file, *all, first - all->begin(), tests);
    }
    return tests;
}

} // namespace

int testCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    declareTestOptions(parser);
    if (const auto exitCode = parseArguments(parser, "test", arguments))
        return *exitCode;
    const Result<Format> format = readFormat(parser);
    const Result<TestOptions> options = format ? readTestOptions(parser) : format.error();
    if (!options)
        return refuse(options.error());

    std::vector<TestResult> tests;
    int exitCode = 0;
    for (const QString &argument : parser.positionalArguments()) {
        const std::string path = argument.toStdString();
        Result<std::vector<TestResult>> ofFile = testFile(parser, path, *options);
        if (!ofFile)
            ofFile = std::vector<TestResult>{{path, ofFile.error()}};
        for (TestResult &test : *ofFile) {
            for (const std::string &warning : test.warnings)
                complain(test.source + ": " + warning);
            exitCode = std::max(exitCode, test.error ? refuse({test.source + ": " + test.error->message})
                                          : test.passes() || test.isUpdated ? 0
                                                                            : exitFailed);
            if (*format == Format::Text)
                std::cout << textReport(test, options->comparing.listing) << std::flush;
            test.latest = {};
            tests.push_back(std::move(test));
        }
    }
    if (std::ranges::max(tests, {}, &TestResult::secretAnswerCount).secretAnswerCount
        < options->secretAnswers.size())
        complain("Not every --answer was used. One only takes the place of a recorded answer with a secret.");
    std::cout << (*format == Format::Text   ? totalOf(tests)
                  : *format == Format::Json ? jsonReport(tests)
                                            : junitReport(tests, options->comparing.listing));
    return exitCode;
}

} // namespace sightglass
