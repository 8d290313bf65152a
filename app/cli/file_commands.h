#pragma once

#include <QStringList>

// The commands that read a file. Each takes the arguments after its name, and returns the exit code.
namespace sightglass {

int replayCommand(const QStringList &arguments);
int eventsCommand(const QStringList &arguments);
int checkCommand(const QStringList &arguments);

} // namespace sightglass
