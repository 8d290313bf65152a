#include "tests/support/conversation/conversation.h"

#include <QTest>

namespace sightglass::test {

Conversation::Conversation(ThreadSession *thread)
    : m_thread(thread)
{
    QObject::connect(thread, &ThreadSession::rowsChanged, &m_context,
                     [this](const ChangeSet &changes) { apply(changes); });
    QObject::connect(thread, &ThreadSession::failed, &m_context,
                     [this](const QString &message) { m_failures.append(message); });
}

std::string Conversation::say(const QString &text)
{
    return settle(m_thread->send({text}));
}

std::string Conversation::answer(Answer::Kind kind, const std::string &text, size_t question)
{
    const std::vector<Question> &waiting = m_thread->summary().questions;
    if (question >= waiting.size())
        return "there is no such question";
    return settle(m_thread->answer({waiting[question].id, kind, text}));
}

std::string Conversation::retry()
{
    return settle(m_thread->retry());
}

std::string Conversation::settle(const Result<> &command)
{
    if (!command)
        return command.error().message;
    if (!QTest::qWaitFor([this] { return !m_thread->isBusy(); }, 90'000))
        return "still busy";
    return std::string(nameOf(m_thread->summary().run.outcome));
}

std::string Conversation::lastText() const
{
    const std::vector<Row> texts = rowsOf<TextRow>();
    return texts.empty() ? "" : texts.back().text.read();
}

void Conversation::apply(const ChangeSet &changes)
{
    const auto at = [this](size_t index) { return m_rows.begin() + ptrdiff_t(index); };
    for (const auto &[index, count] : changes.removals)
        m_rows.erase(at(index), at(index + count));
    for (const auto &[index, rows] : changes.insertions)
        m_rows.insert(at(index), rows.begin(), rows.end());
    for (const auto &[index, row] : changes.updates)
        m_rows.at(index) = row;
    for (const auto &[index, text] : changes.appends)
        m_rows.at(index).text.extend(text);
}

std::string Conversation::brokenRules(bool lints) const
{
    std::string ids;
    for (const Problem &problem : m_thread->summary().problems) {
        if (problem.isLint() == lints)
            ids.append(ids.empty() ? "" : " ").append(problem.rule->id);
    }
    return ids;
}

} // namespace sightglass::test
