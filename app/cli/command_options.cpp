#include "app/cli/command_options.h"

#include "core/clients/endpoint.h"

#include <QCommandLineParser>

namespace sightglass {

void declareCommandOptions(QCommandLineParser &parser)
{
    parser.addOptions({
        {"command", "In place of a URL: the agent's program and its arguments. No shell reads it.",
         "'COMMAND'"},
        {"cwd", "The command's working folder; this one unless given.", "DIR", "."},
        {"env", "An environment variable for the command. May be repeated.", "NAME=VALUE"},
    });
}

Result<std::optional<Command>> readCommand(const QCommandLineParser &parser)
{
    if (!parser.isSet("command")) {
        if (parser.isSet("cwd") || parser.isSet("env"))
            return Error{"--cwd and --env work only with --command."};
        return std::optional<Command>();
    }
    Result<Command> command = parseCommandIn(parser.value("command"), parser.value("cwd"));
    if (!command)
        return command.error();
    for (const QString &line : parser.values("env")) {
        const Result<Variable> variable = parseVariable(line);
        if (!variable)
            return variable.error();
        command->environment.append(*variable);
    }
    return std::optional(*command);
}

} // namespace sightglass
