#pragma once

#include "core/workspace/workspace.h"

namespace sightglass::test {

/// A thread as a window would see it: its rows are kept up to date from its change sets alone.
class Conversation
{
public:
    explicit Conversation(ThreadSession *thread);

    ThreadSession *operator->() const { return m_thread; }
    ThreadSession *thread() const { return m_thread; }

    /// Each gives a command and waits until the thread is idle. Returns the outcome's name, or else
    /// why the command was refused.
    std::string say(const QString &text);
    std::string answer(Answer::Kind kind, const std::string &text = {}, size_t question = 0);
    std::string retry();
    std::string settle(const Result<> &command = {});

    const std::vector<Row> &rows() const { return m_rows; }
    template <typename Kind>
    std::vector<Row> rowsOf() const
    {
        std::vector<Row> found = m_rows;
        std::erase_if(found, [](const Row &row) { return !row.as<Kind>(); });
        return found;
    }
    /// The text of the last text row, whoever said it.
    std::string lastText() const;
    /// The ids of the rules that were broken, joined by spaces.
    std::string problems() const { return brokenRules(false); }
    std::string lints() const { return brokenRules(true); }
    const QStringList &failures() const { return m_failures; }

private:
    void apply(const ChangeSet &changes);
    std::string brokenRules(bool lints) const;

    ThreadSession *m_thread;
    std::vector<Row> m_rows;
    QStringList m_failures;
    QObject m_context;
};

} // namespace sightglass::test
