#pragma once

#include "core/store/thread_record.h"
#include "core/workspace/taps.h"

namespace sightglass {

class ThreadSession;
class Workspace;

/// Gives each conversation that passes through a tap a stored thread, and feeds it.
class TappedThreads : public QObject
{
public:
    explicit TappedThreads(Workspace &workspace);

    Taps &taps() { return m_taps; }

private:
    using Name = std::pair<QString, ConversationName>; ///< With the id of the tap's connection.

    void take(const QString &connectionId, const ConversationName &conversation, const Entry &entry);
    ThreadSession *open(const Name &name);
    ThreadKey keyFor(const Name &name) const;
    void closeIdleThreads();

    Workspace &m_workspace;
    std::map<Name, ThreadKey> m_keys;
    QList<ThreadKey> m_opened; ///< Those that were opened here, the longest unused first.
    Taps m_taps;
};

} // namespace sightglass
