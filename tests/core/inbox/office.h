#pragma once

#include "core/inbox/approval_service.h"
#include "core/inbox/decision_log.h"
#include "core/store/store.h"
#include "core/workspace/workspace.h"

#include <QTest>

namespace sightglass::test {

inline constexpr int patience = 30'000;
inline const std::vector<Answer> approval{{"a", Answer::Kind::Approve}};

/// A workspace and its approvals, without a window.
struct Office {
    explicit Office(const QString &directory = {})
        : workspace(directory)
    {
        settle();
    }

    ThreadSession *start(const QUrl &url)
    {
        ThreadSession *thread =
            workspace.newThread(workspace.connections().save({.name = "ops", .url = url}));
        std::ignore = thread->send({"Go"});
        return thread;
    }

    ThreadSession *ask(const QUrl &url)
    {
        ThreadSession *thread = start(url);
        settle();
        return thread;
    }

    /// Until no thread is busy, and the store has answered all that was asked.
    void settle()
    {
        for (int quietRounds = 0; quietRounds < 3;) {
            bool isStored = false;
            workspace.store().commit(&approvals, [&] { isStored = true; });
            QVERIFY(QTest::qWaitFor([&] { return isStored; }, patience));
            quietRounds =
                std::ranges::any_of(workspace.threads(), &ThreadSession::isBusy) ? 0 : quietRounds + 1;
        }
    }

    /// 0 if nothing waits.
    ApprovalId waiting() const
    {
        const auto found = std::ranges::find_if(approvals.queue().all(),
                                                [](const auto &each) { return each.second.isWaiting(); });
        return found == approvals.queue().all().end() ? 0 : found->first;
    }

    std::vector<Decision> log(const LogFilter &filter = {})
    {
        std::vector<Decision> entries;
        readLogPage(workspace.store(), filter, INT64_MAX, &approvals, [&](auto page) { entries = *page; });
        settle();
        return entries;
    }

    /// Oldest first.
    std::string results()
    {
        settle();
        std::string names;
        for (const Decision &decision : log())
            names.insert(0, std::string(nameOf(decision.delivery)) + (names.empty() ? "" : " "));
        return names;
    }

    Workspace workspace;
    ApprovalService approvals{workspace};
};

} // namespace sightglass::test
