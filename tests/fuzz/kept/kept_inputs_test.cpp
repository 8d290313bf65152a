#include "tests/fuzz/targets/targets.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace sightglass;
using namespace sightglass::test;

/// The fuzzer's seeds, and the inputs with which it has found a fault.
class KeptInputsTest : public QObject
{
    Q_OBJECT

private slots:
    void breaksNoPromise_data()
    {
        QTest::addColumn<int>("target");
        QTest::addColumn<QString>("path");
        for (int target = 0; const fuzz::Target &each : fuzz::targets()) {
            const QString name = QString::fromStdString(std::string(each.name));
            const QFileInfoList files = QDir(dataPath("fuzz/" + name)).entryInfoList(QDir::Files);
            QVERIFY2(!files.isEmpty(), qPrintable(name));
            for (const QFileInfo &file : files)
                QTest::newRow(qPrintable(name + '/' + file.fileName())) << target << file.filePath();
            ++target;
        }
    }
    void breaksNoPromise()
    {
        QFETCH(int, target);
        QFETCH(QString, path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY_THROWS_NO_EXCEPTION(fuzz::targets()[target].run(file.readAll().toStdString()));
    }
};

SIGHTGLASS_TEST(KeptInputsTest)
#include "kept_inputs_test.moc"
