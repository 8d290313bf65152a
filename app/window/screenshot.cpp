#include "app/window/screenshot.h"

#include "core/threads/thread_session.h"
#include "ui/diagrams/diagram.h"
#include "ui/shell/main_window.h"

#include <QSaveFile>
#include <QTimer>

namespace sightglass {
namespace {

Result<> writePicture(const QPixmap &picture, const QString &path)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly))
        file.setPermissions(QFileDevice::ReadOwner | QFileDevice::WriteOwner);
    if (file.isOpen() && picture.save(&file, "PNG") && file.commit())
        return {};
    return Error{QString("Cannot write %1: %2.").arg(path, file.errorString()).toStdString()};
}

} // namespace

void screenshotWhenLoaded(MainWindow &window, ThreadSession &file, const QString &path,
                          const std::function<void(const Result<> &)> &done)
{
    // Layouts answer new content through posted events, which pass while this timer runs.
    auto *settled = new QTimer(&window);
    settled->setSingleShot(true);
    settled->setInterval(std::chrono::milliseconds(100));
    const auto failure = std::make_shared<Result<>>();

    QObject::connect(&file, &ThreadSession::failed, settled, [settled, failure](const QString &message) {
        *failure = Error{message.toStdString()};
        settled->start();
    });
    QObject::connect(&file, &ThreadSession::statusChanged, settled, [settled, &file] {
        if (!file.isBusy())
            settled->start();
    });
    QObject::connect(settled, &QTimer::timeout, &window,
                     [settled, failure, &window, path, done, wasBehind = false]() mutable {
                         const bool isBehind = window.isCatchingUp() || hasUnsettledDiagrams();
                         if (std::exchange(wasBehind, isBehind) || isBehind)
                             return settled->start();
                         settled->deleteLater();
                         done(*failure ? writePicture(window.grab(), path) : *failure);
                     });
}

} // namespace sightglass
