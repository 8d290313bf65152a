#pragma once

#include "core/clients/command.h"
#include "ui/shell/preferences.h"

#include <QSize>
#include <QStringList>

namespace sightglass {

struct Arguments {
    QString reply; ///< To --help or --version: print it and do nothing else.
    QString file;
    QString url;
    std::optional<Command> command;
    bool demo = false;
    QString dataDirectory;
    QString screenshot;
    QString view;
    ThemeChoice theme = ThemeChoice::Light;
    QSize size;
};

/// `words` starts with the program's name. Needs no application object, whose platform depends on the result.
Result<Arguments> parseArguments(const QStringList &words);

} // namespace sightglass
