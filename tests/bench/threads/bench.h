#pragma once

#include "core/json/json.h"

#include <QRandomGenerator>

#include <functional>

namespace sightglass::bench {

void waitUntil(const std::function<bool()> &isDone);
double millisecondsOf(const std::function<void()> &work);

/// Made-up words, the frequent ones very frequent, so it compresses and indexes much as prose does.
std::string prose(QRandomGenerator &random, int words);
std::string wordOfRank(int rank);

// Each of these makes a store in `folder` through the application's own code.
Json recordCapture(const QString &folder, const QString &capturePath);
Json recordResentHistory(const QString &folder, int turns);
Json recordManyAtOnce(const QString &folder, int threads);
Json fillWithThreads(const QString &folder, int threads, int messagesEach);

} // namespace sightglass::bench
