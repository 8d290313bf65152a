#include "tests/support/suite.h"

#include <QFile>

#include <algorithm>
#include <vector>

namespace sightglass::test {
namespace {

std::vector<std::function<std::unique_ptr<QObject>()>> &factories()
{
    static std::vector<std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool registerTest(std::function<std::unique_ptr<QObject>()> create)
{
    factories().push_back(std::move(create));
    return true;
}

int runTests(QStringList arguments)
{
    const QString only = arguments.value(1).endsWith(u"Test") ? arguments.takeAt(1) : QString();
    int ran = 0;
    int failures = 0;
    for (const auto &create : factories()) {
        const std::unique_ptr<QObject> test = create();
        if (!QString::fromLatin1(test->metaObject()->className()).endsWith(only))
            continue;
        failures += QTest::qExec(test.get(), arguments);
        ++ran;
    }
    return ran > 0 && failures == 0 ? 0 : 1;
}

QString dataPath(const QString &relative)
{
    return QStringLiteral(TEST_DATA_DIR "/") + relative;
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace sightglass::test
