#include "ui/models/transcript_model.h"

#include "tests/support/suite.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QSignalSpy>

using namespace sightglass;

class TranscriptModelTest : public QObject
{
    Q_OBJECT

private slots:
    void appliesTheListsInOrder()
    {
        RowTable rows;
        TranscriptModel model(rows);
        const QAbstractItemModelTester tester(&model);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        rows.apply({.insertions = {{0, {{.id = 1, .text = "a"}, {.id = 2}, {.id = 3, .text = "c"}}}}});
        rows.apply({.removals = {{1, 1}},
                    .insertions = {{0, {{.id = 4, .text = "d"}}}},
                    .updates = {{1, {.id = 1, .text = "A"}}},
                    .appends = {{2, "+"}}});

        QStringList texts;
        for (int row = 0; row < model.rowCount(); ++row)
            texts << model.index(row).data().toString();
        QCOMPARE(texts, QStringList({"d", "A", "c+"}));
        QCOMPARE(resets.size(), 0);
    }

    void tellsGrowthFromOtherChanges()
    {
        RowTable rows;
        TranscriptModel model(rows);
        rows.apply({.insertions = {{0, {{.id = 1}}}}});
        const QSignalSpy changes(&model, &QAbstractItemModel::dataChanged);
        rows.apply({.appends = {{0, "a\xED\xA0\xBD"}}});
        QCOMPARE(changes.last()[2].value<QList<int>>(), QList<int>{Qt::DisplayRole});

        rows.apply({.appends = {{0, "\xED\xBA\x80"}}});
        QCOMPARE(model.index(0).data().toString(), QString("a🚀"));
        QVERIFY(changes.last()[2].value<QList<int>>().isEmpty());
    }

    void findsRowsByIdAfterAnyChanges()
    {
        RowTable rows;
        TranscriptModel model(rows);
        const QAbstractItemModelTester tester(&model);
        QRandomGenerator random(7);
        for (RowId id = 1; id <= 300; ++id) {
            rows.apply({.insertions = {{size_t(random.bounded(model.rowCount() + 1)), {{.id = id}}}}});
            if (id % 3 == 0) {
                const int index = random.bounded(model.rowCount());
                const RowId removed = model.rowAt(index).id;
                rows.apply({.removals = {{size_t(index), 1}}});
                QCOMPARE(model.indexOf(removed), -1);
            }
            const int index = random.bounded(model.rowCount());
            QCOMPARE(model.indexOf(model.rowAt(index).id), index);
        }
    }
};

SIGHTGLASS_TEST(TranscriptModelTest)
#include "transcript_model_test.moc"
