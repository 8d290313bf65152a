#include "app/cli/run_options.h"

#include "app/cli/command_options.h"
#include "core/approvals/rule_file.h"
#include "core/clients/breakpoints.h"
#include "core/clients/endpoint.h"
#include "core/journal/small_file.h"
#include "core/protocols/registry.h"

#include <QCommandLineParser>

#include <cmath>

namespace sightglass {
namespace {

constexpr double maxTimeoutSeconds = 24 * 60 * 60;

Result<Json> readSetting(const Setting &setting, const QString &value)
{
    const std::string option = std::string("--") + setting.option;
    if (setting.type != Setting::Type::Tools)
        return setting.parse(value, option);
    const Result<QByteArray> json = readSmallFile(value, "tools");
    if (!json)
        return json.error();
    const Result<Json> tools = setting.parse(QString::fromUtf8(*json), option);
    return tools ? tools : Error{value.toStdString() + ": " + tools.error().message};
}

void declareSettingOptions(QCommandLineParser &parser)
{
    for (const Setting *setting : allSettings()) {
        const char *valueName = setting->type == Setting::Type::Object   ? "JSON"
                              : setting->type == Setting::Type::Tools    ? "FILE"
                              : setting->type == Setting::Type::Interval ? "SECONDS"
                                                                         : "NAME";
        if (setting->option)
            parser.addOption({setting->option, setting->help, valueName});
    }
}

Result<std::chrono::milliseconds> parseTimeout(const QString &text)
{
    bool isNumber = false;
    const double seconds = text.toDouble(&isNumber);
    if (isNumber && seconds >= 0 && seconds <= maxTimeoutSeconds)
        return std::chrono::milliseconds(int64_t(std::ceil(seconds * 1000)));
    return Error{"--timeout takes a number of seconds from 0 to 86400."};
}

Result<Connection> readEndpoint(const QCommandLineParser &parser, const QStringList &urls)
{
    if (urls.size() + parser.values("command").size() != 1)
        return Error{"run takes one URL, or one --command in quotes."};
    const Result<std::optional<Command>> command = readCommand(parser);
    if (!command)
        return command.error();
    if (*command && parser.isSet("header"))
        return Error{"A command has no headers. Give it a variable with --env."};
    if (*command)
        return Connection{.command = *command};
    const Result<QUrl> url = parseEndpoint(urls.first());
    return url ? Result(Connection{.url = *url}) : url.error();
}

Result<std::vector<UserMessage>> readMessages(const QCommandLineParser &parser)
{
    std::vector<UserMessage> messages;
    for (const QString &text : parser.values("message"))
        messages.push_back({.text = text});
    if (messages.empty())
        messages.emplace_back();
    // A file goes with the message that it follows, or else with the first.
    const QStringList paths = parser.values("attach");
    size_t messageCount = 0;
    qsizetype fileCount = 0;
    for (const QString &option : parser.optionNames()) {
        messageCount += option == u"message";
        if (option != u"attach")
            continue;
        const Result<Attachment> attachment = readAttachment(paths.at(fileCount++));
        if (!attachment)
            return attachment.error();
        messages.at(std::max<size_t>(messageCount, 1) - 1).attachments.append(*attachment);
    }
    const auto isEmpty = [](const UserMessage &each) {
        return each.text.trimmed().isEmpty() && each.attachments.isEmpty();
    };
    if (std::ranges::none_of(messages, isEmpty))
        return messages;
    if (messages.size() > 1)
        return Error{"One --message is empty."};
    if (!parser.isSet(extraInputSetting.option) && !parser.value("thread").trimmed().isEmpty()
        && parser.isSet("answer"))
        return std::vector<UserMessage>();
    if (!parser.isSet(extraInputSetting.option))
        return Error{"run needs --message TEXT, or --input JSON for a graph without messages."};
    // The option is among the connection's settings, to which this adds nothing.
    messages.front().input = Json::object();
    return messages;
}

// Bare text is refused, so that a misspelt "reject" never reaches an agent that takes any text for a yes.
Result<Answer> parseAnswer(const std::string &text)
{
    if (text == "approve")
        return Answer{.kind = Answer::Kind::Approve};
    if (text == "reject")
        return Answer{.kind = Answer::Kind::Reject};
    if (text == "continue")
        return Answer{.kind = Answer::Kind::Continue};
    if (text == "step")
        return Answer{.kind = Answer::Kind::Step};
    if (Json::parse(text))
        return Answer{.kind = Answer::Kind::Respond, .text = text};
    return Error{
        "--answer takes approve, reject, continue, step or JSON. Write text as a JSON string: '\"aisle\"'."};
}

Connection withBreakpoints(Connection connection, const QCommandLineParser &parser)
{
    Breakpoints breakpoints;
    for (const QString &node : parser.values("break-before"))
        breakpoints.before.insert(node.toStdString());
    for (const QString &node : parser.values("break-after"))
        breakpoints.after.insert(node.toStdString());
    if (!breakpoints.isEmpty())
        breakpointsSetting.setIn(connection.settings, breakpoints.toJson());
    return connection;
}

} // namespace

void declareConnectionOptions(QCommandLineParser &parser)
{
    const auto defaultSeconds = std::chrono::duration_cast<std::chrono::seconds>(defaultIdleTimeout);
    QStringList protocolIds;
    for (const Protocol &protocol : protocols()) {
        if (protocol.makeClient)
            protocolIds << QString::fromUtf8(protocol.id);
    }
    declareCommandOptions(parser);
    parser.addOptions({
        {"header", "A request header. May be repeated.", "'Name: value'"},
        {"agent", "Which agent to run, if the server has several.", "NAME"},
    });
    declareSettingOptions(parser);
    parser.addOptions({
        {"protocol", "One of " + protocolIds.join(", ") + ". Without it, the server is asked.", "NAME"},
        {"timeout", "How long the agent may stay silent; 0 is for ever.", "SECONDS",
         QString::number(defaultSeconds.count())},
    });
}

Result<Connection> readConnection(const QCommandLineParser &parser, const QStringList &urls)
{
    const Result<Connection> endpoint = readEndpoint(parser, urls);
    if (!endpoint)
        return endpoint.error();
    const auto timeout = parseTimeout(parser.value("timeout"));
    if (!timeout)
        return timeout.error();

    Connection connection = *endpoint;
    connection.name = connection.agent = parser.value("agent");
    connection.protocol = parser.value("protocol");
    connection.idleTimeout = *timeout;
    for (const Setting *setting : allSettings()) {
        if (!setting->option || !parser.isSet(setting->option))
            continue;
        const Result<Json> value = readSetting(*setting, parser.value(setting->option));
        if (!value)
            return value.error();
        setting->setIn(connection.settings, *value);
    }
    for (const QString &line : parser.values("header")) {
        const Result<Header> header = parseHeader(line);
        if (!header)
            return header.error();
        connection.headers.append(*header);
    }
    return connection;
}

Result<std::vector<Answer>> readAnswers(const QCommandLineParser &parser)
{
    std::vector<Answer> answers;
    for (const QString &text : parser.values("answer")) {
        const Result<Answer> answer = parseAnswer(text.toStdString());
        if (!answer)
            return answer.error();
        answers.push_back(*answer);
    }
    return answers;
}

Result<std::vector<ApprovalRule>> readRules(const QCommandLineParser &parser)
{
    std::vector<ApprovalRule> all;
    for (const QString &path : parser.values("rules")) {
        const auto rules = readRuleFile(path);
        if (!rules)
            return rules.error();
        all.insert(all.end(), rules->begin(), rules->end());
    }
    return all;
}

void declareRunOptions(QCommandLineParser &parser, const QString &defaultMessage)
{
    parser.addPositionalArgument("URL",
                                 "An agent's endpoint, a server that has several, or a project's folder.");
    parser.addOptions({
        {"message", "What to say to the agent. Each further one is another turn.", "TEXT", defaultMessage},
        {"attach", "A file to send with the message before it. May be repeated.", "FILE"},
        {"answer",
         "Answers the next pause: approve, reject or JSON, and at a breakpoint continue or step. May be "
         "repeated.",
         "ANSWER"},
        {"rules", "Approval rules, which decide before any --answer does. May be repeated.", "FILE"},
        {"break-before", "A node of the agent's graph to stop before. May be repeated.", "NODE"},
        {"break-after", "A node to stop after. May be repeated.", "NODE"},
        {"thread", "Go on with a thread that the server keeps.", "ID"},
    });
    declareConnectionOptions(parser);
    parser.addOptions({
        {"record", "Write the journal to a recording.", "FILE"},
        {"json", "Print the result as JSON."},
        {"strict", "Repair nothing, and stop at the first fatal rule."},
    });
}

Result<RunOptions> readRunOptions(const QCommandLineParser &parser)
{
    const Result<Connection> connection = readConnection(parser, parser.positionalArguments());
    const auto messages = connection ? readMessages(parser) : connection.error();
    const auto answers = messages ? readAnswers(parser) : messages.error();
    const auto rules = answers ? readRules(parser) : answers.error();
    if (!rules)
        return rules.error();
    return RunOptions{.connection = withBreakpoints(*connection, parser),
                      .threadId = parser.value("thread").trimmed(),
                      .messages = *messages,
                      .answers = *answers,
                      .rules = *rules,
                      .recordPath = parser.value("record"),
                      .json = parser.isSet("json"),
                      .strict = parser.isSet("strict")};
}

} // namespace sightglass
