#pragma once

#include <QString>

class QWidget;

namespace sightglass {

struct Connection;

/// The command line that tests the recording at `path`, with a placeholder for each secret. `connection` may
/// be null, and `run` is empty for the newest branch.
QString testCommandFor(const QString &path, const Connection *connection, const QString &run);

/// Says what came of saving a test or of running one, without blocking. `command` may be empty.
void showTestDialog(QWidget *parent, const QString &title, const QString &text, const QString &command = {});

} // namespace sightglass
