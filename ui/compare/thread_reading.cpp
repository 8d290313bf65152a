#include "ui/compare/thread_reading.h"

#include "core/threads/thread_session.h"

#include <QPointer>

namespace sightglass {

void readOnceLoaded(ThreadSession &thread, QObject *context, const JournalUser &use)
{
    if (thread.status() == ThreadStatus::Loading) {
        QObject::connect(
            &thread, &ThreadSession::statusChanged, context,
            [&thread, context, use] { readOnceLoaded(thread, context, use); }, Qt::SingleShotConnection);
        return;
    }
    thread.readJournal(
        [use, kept = QPointer(context), shown = thread.summary().run.number](const JournalView &view) {
            const Recording recording{.protocol = view.protocol, .journal = view.replayed};
            return [=] {
                if (kept)
                    use(recording, shown);
            };
        });
}

} // namespace sightglass
