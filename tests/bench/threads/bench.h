#pragma once

#include "core/store/single_instance.h"
#include "core/workspace/workspace.h"
#include "tests/bench/timing.h"
#include "ui/chat/chat_view.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"

#include <QRandomGenerator>

#include <functional>

namespace sightglass::bench {

/// What the application's main() builds, but for the keychain.
struct Session {
    explicit Session(const QString &folder, ThreadKey shown = 0)
        : instance(folder)
        , isClaimed(instance.claim())
        , workspace(folder, {}, DemoAgent::Pace::Instant)
        , preferences(folder)
        , window(workspace, preferences)
    {
        window.resize(MainWindow::usualSize);
        window.chat().openThread(shown);
        window.show();
    }

    SingleInstance instance;
    bool isClaimed;
    Workspace workspace;
    Preferences preferences;
    MainWindow window;
};

void waitUntil(const std::function<bool()> &isDone);
void waitForStore(Workspace &workspace);
double residentMegabytes();
void say(ThreadSession &thread, const std::string &text);

/// Made-up words, the frequent ones very frequent, so it compresses and indexes much as prose does.
std::string prose(QRandomGenerator &random, int words);
std::string wordOfRank(int rank);

// Each of these makes a store in `folder` through the application's own code.
Json recordCapture(const QString &folder, const QString &capturePath);
Json recordResentHistory(const QString &folder, int turns);
Json recordManyAtOnce(const QString &folder, int threads);
Json fillWithThreads(const QString &folder, int threads, int messagesEach);

// These talk to an agent in another process, which sets the pace.
/// In the first thread of the store.
Json typeWhileStreaming(const QString &folder, const QUrl &agent);
/// `visitMs` is the time between one thread's being shown and the next's.
Json soak(const QString &folder, const QUrl &agent, int threads, int seconds, int visitMs);
/// The agent's answer must have one huge text, with the word "needle" near its end.
Json readHugeText(const QString &folder, const QUrl &agent);

} // namespace sightglass::bench
