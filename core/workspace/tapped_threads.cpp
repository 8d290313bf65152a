#include "core/workspace/tapped_threads.h"

#include "core/workspace/workspace.h"

namespace sightglass {
namespace {

/// An open thread holds its whole journal in memory.
constexpr qsizetype conversationsKeptOpen = 8;

} // namespace

TappedThreads::TappedThreads(Workspace &workspace)
    : m_workspace(workspace)
    , m_taps(workspace.connections())
{
    connect(&m_taps, &Taps::entryMade, this, &TappedThreads::take);
}

void TappedThreads::take(const QString &connectionId, const ConversationName &conversation,
                         const Entry &entry)
{
    const Name name{connectionId, conversation};
    // A thread that is deleted in the middle of a response stays so until the next request.
    ThreadSession *thread = std::holds_alternative<Entry::Request>(entry.content)
                              ? open(name)
                              : m_workspace.findOpen(m_keys[name]);
    if (thread)
        thread->appendTapEntry(conversation.protocol, entry);
}

ThreadSession *TappedThreads::open(const Name &name)
{
    ThreadIndex &threadIndex = m_workspace.threadIndex();
    ThreadKey &key = m_keys[name];
    if (!threadIndex.records().contains(key))
        key = keyFor(name);
    if (key == 0)
        key = threadIndex.addThread(name.first, {});
    m_opened.removeOne(key);
    closeIdleThreads();
    m_opened.append(key);
    return m_workspace.openThread(key, Workspace::Opening::Quietly);
}

/// The thread that it had before a restart, or else one that waits for a conversation, or else 0.
ThreadKey TappedThreads::keyFor(const Name &name) const
{
    const auto &[connectionId, conversation] = name;
    ThreadKey waiting = 0;
    for (const ThreadRecord &record : m_workspace.threadIndex().records()) {
        if (record.connectionId != connectionId)
            continue;
        if (record.protocol.isEmpty())
            waiting = record.key;
        else if (conversation
                 == ConversationName{record.remoteId.toStdString(), record.protocol.toStdString()})
            return record.key;
    }
    return waiting;
}

void TappedThreads::closeIdleThreads()
{
    for (const ThreadKey key :
         m_opened.first(std::max<qsizetype>(0, m_opened.size() - conversationsKeptOpen))) {
        ThreadSession *thread = m_workspace.findOpen(key);
        if (thread && thread->isBusy())
            continue;
        m_opened.removeOne(key);
        if (thread && !m_workspace.wasViewedLately(thread))
            m_workspace.closeThread(thread);
    }
}

} // namespace sightglass
