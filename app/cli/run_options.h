#pragma once

#include "core/approvals/rule.h"
#include "core/clients/connection.h"
#include "core/clients/user_message.h"

class QCommandLineParser;

namespace sightglass {

/// What `sightglass-cli run` was asked to do.
struct RunOptions {
    Connection connection; ///< Its protocol is empty if that is to be found out.
    QString threadId; ///< Of a thread that the server keeps, to go on with.
    std::vector<UserMessage> messages; ///< One for each turn.
    std::vector<Answer> answers; ///< In the order given, and not yet tied to questions.
    std::vector<ApprovalRule> rules;
    QString recordPath;
    bool json = false;
    bool strict = false;
};

/// Those that say how to reach the agent and what each run is given, but for its URL.
void declareConnectionOptions(QCommandLineParser &parser);
/// `urls` must be one, or none beside a `--command`.
Result<Connection> readConnection(const QCommandLineParser &parser, const QStringList &urls);
Result<std::vector<Answer>> readAnswers(const QCommandLineParser &parser);
Result<std::vector<ApprovalRule>> readRules(const QCommandLineParser &parser);

void declareRunOptions(QCommandLineParser &parser, const QString &defaultMessage = {});

/// Checks what `parser` has parsed, and reads the files that it names.
Result<RunOptions> readRunOptions(const QCommandLineParser &parser);

} // namespace sightglass
