#include "app/cli/run_options.h"

#include "app/cli/command_options.h"
#include "core/approvals/rule_file.h"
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

Result<Connection> readEndpoint(const QCommandLineParser &parser)
{
    if (parser.positionalArguments().size() + parser.values("command").size() != 1)
        return Error{"run takes one URL, or one --command in quotes."};
    const Result<std::optional<Command>> command = readCommand(parser);
    if (!command)
        return command.error();
    if (*command && parser.isSet("header"))
        return Error{"A command has no headers. Give it a variable with --env."};
    if (*command)
        return Connection{.command = *command};
    const Result<QUrl> url = parseEndpoint(parser.positionalArguments().first());
    return url ? Result(Connection{.url = *url}) : url.error();
}

Result<Connection> readConnection(const QCommandLineParser &parser)
{
    const Result<Connection> endpoint = readEndpoint(parser);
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

Result<UserMessage> readMessage(const QCommandLineParser &parser)
{
    UserMessage message{.text = parser.value("message")};
    for (const QString &path : parser.values("attach")) {
        const Result<Attachment> attachment = readAttachment(path);
        if (!attachment)
            return attachment.error();
        message.attachments.append(*attachment);
    }
    if (parser.values("message").size() > 1)
        return Error{"run takes one --message."};
    if (!message.text.trimmed().isEmpty() || !message.attachments.isEmpty())
        return message;
    if (!parser.isSet(extraInputSetting.option))
        return Error{"run needs --message TEXT, or --input JSON for a graph without messages."};
    // The option is among the connection's settings, to which this adds nothing.
    message.input = Json::object();
    return message;
}

// Bare text is refused, so that a misspelt "reject" never reaches an agent that takes any text for a yes.
Result<Answer> parseAnswer(const std::string &text)
{
    if (text == "approve")
        return Answer{.kind = Answer::Kind::Approve};
    if (text == "reject")
        return Answer{.kind = Answer::Kind::Reject};
    if (Json::parse(text))
        return Answer{.kind = Answer::Kind::Respond, .text = text};
    return Error{"--answer takes approve, reject or JSON. Write text as a JSON string: '\"aisle\"'."};
}

} // namespace

void declareRunOptions(QCommandLineParser &parser, const QString &defaultMessage)
{
    const auto defaultSeconds = std::chrono::duration_cast<std::chrono::seconds>(defaultIdleTimeout);
    QStringList protocolIds;
    for (const Protocol &protocol : protocols()) {
        if (protocol.makeClient)
            protocolIds << QString::fromUtf8(protocol.id);
    }
    parser.addPositionalArgument("URL",
                                 "An agent's endpoint, a server that has several, or a project's folder.");
    declareCommandOptions(parser);
    parser.addOptions({
        {"message", "What to say to the agent.", "TEXT", defaultMessage},
        {"attach", "A file to send with the message. May be repeated.", "FILE"},
        {"answer", "Answers the next request for a decision: approve, reject or JSON. May be repeated.",
         "ANSWER"},
        {"rules", "Approval rules, which decide before any --answer does. May be repeated.", "FILE"},
        {"header", "A request header. May be repeated.", "'Name: value'"},
        {"agent", "Which agent to run, if the server has several.", "NAME"},
        {"thread", "Go on with a thread that the server keeps.", "ID"},
    });
    declareSettingOptions(parser);
    parser.addOptions({
        {"protocol", "One of " + protocolIds.join(", ") + ". Without it, the server is asked.", "NAME"},
        {"timeout", "How long the agent may stay silent; 0 is for ever.", "SECONDS",
         QString::number(defaultSeconds.count())},
        {"record", "Write the journal to a recording.", "FILE"},
        {"json", "Print the result as JSON."},
        {"strict", "Repair nothing, and stop at the first fatal rule."},
    });
}

Result<RunOptions> readRunOptions(const QCommandLineParser &parser)
{
    const Result<Connection> connection = readConnection(parser);
    if (!connection)
        return connection.error();
    const Result<UserMessage> message = readMessage(parser);
    if (!message)
        return message.error();

    RunOptions options{.connection = *connection,
                       .threadId = parser.value("thread").trimmed(),
                       .message = *message,
                       .recordPath = parser.value("record"),
                       .json = parser.isSet("json"),
                       .strict = parser.isSet("strict")};
    for (const QString &text : parser.values("answer")) {
        const Result<Answer> answer = parseAnswer(text.toStdString());
        if (!answer)
            return answer.error();
        options.answers.push_back(*answer);
    }
    for (const QString &path : parser.values("rules")) {
        const auto rules = readRuleFile(path);
        if (!rules)
            return rules.error();
        options.rules.insert(options.rules.end(), rules->begin(), rules->end());
    }
    return options;
}

} // namespace sightglass
