// Usage: crash_victim DATA_DIR THREAD_KEY URL MESSAGE
// Says MESSAGE in that thread, or in a new one if there is none, and streams until it is killed.
// For each piece of the response it prints the steady clock's milliseconds and the events so far.

#include "core/store/single_instance.h"
#include "core/workspace/workspace.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

#include <iostream>

using namespace sightglass;

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    SingleInstance instance(arguments.at(1));
    if (!instance.claim())
        return 1;
    Workspace workspace(arguments.at(1));
    ThreadSession *thread = workspace.openThread(arguments.at(2).toLongLong());
    if (!thread)
        thread = workspace.newThread({.url = arguments.at(3)});

    std::string received;
    QObject::connect(thread, &ThreadSession::entryMade, thread, [&received](const Entry &entry) {
        if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
            received += data->bytes;
            std::cout << QDeadlineTimer::current().deadline() << ' ' << std::ranges::count(received, '\n') / 2
                      << '\n'
                      << std::flush;
        }
    });
    bool hasSpoken = false;
    const auto speak = [&] {
        if (!thread->isBusy() && !std::exchange(hasSpoken, true) && !thread->send({arguments.at(4)}))
            QCoreApplication::exit(1);
    };
    QObject::connect(thread, &ThreadSession::statusChanged, thread, speak, Qt::QueuedConnection);
    speak();
    return QCoreApplication::exec();
}
