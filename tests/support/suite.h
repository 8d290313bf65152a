#pragma once

#include "core/text/paged_text.h"

#include <QObject>
#include <QTest>

#include <functional>
#include <memory>
#include <string>

namespace sightglass::test {

bool registerTest(std::function<std::unique_ptr<QObject>()> create);

/// Runs every registered class, or only the one that the first argument names.
int runTests(QStringList arguments);

/// The path of a file or folder under tests/data.
QString dataPath(const QString &relative);

/// Empty if it cannot be read.
QByteArray readFile(const QString &path);

} // namespace sightglass::test

/// Adds a Qt Test class to its folder's test program.
#define SIGHTGLASS_TEST(Class)                                                                               \
    [[maybe_unused]] static const bool registered##Class =                                                   \
        sightglass::test::registerTest([] { return std::make_unique<Class>(); });

template <>
inline char *QTest::toString(const std::string &text)
{
    return qstrdup(text.c_str());
}

template <>
inline char *QTest::toString(const sightglass::PagedText &text)
{
    return toString(text.read());
}
