#include "tests/ui/transcript/chat.h"

#include <QScrollBar>
#include <QTest>

namespace sightglass::test {

Chat::Chat()
{
    view.resize(900, 600);
    view.show();
    view.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&view));
}

RowId Chat::add(Row row)
{
    row.id = ++lastId;
    rows.apply({.insertions = {{size_t(model.rowCount()), {std::move(row)}}}});
    return lastId;
}

RowId Chat::say(const std::string &markdown)
{
    return add({.text = markdown});
}

void Chat::sayMany(int count)
{
    for (int each = 0; each < count; ++each)
        say("Message " + std::to_string(lastId + 1)
            + (each % 3 == 0 ? "\n\n- one\n- two\n\n```\ncode\n```" : ""));
}

void Chat::append(RowId id, const std::string &text)
{
    rows.apply({.appends = {{size_t(model.indexOf(id)), text}}});
    scene().ensureLayout();
}

void Chat::change(RowId id, const std::function<void(Row &)> &edit)
{
    Row row = model.rowAt(model.indexOf(id));
    edit(row);
    rows.apply({.updates = {{size_t(model.indexOf(id)), row}}});
    scene().ensureLayout();
}

Scene &Chat::scene() const
{
    return *view.findChild<Scene *>();
}

QRect Chat::rectOf(RowId id) const
{
    const Placement *row = scene().placementOf(id);
    return row ? row->rect : QRect();
}

QPoint Chat::pointAt(RowId id, TextPosition position) const
{
    const Placement &row = *scene().placementOf(id);
    QPoint point(1, row.item->topOf(position) + 10);
    while (point.x() < row.rect.width() && row.item->positionAt(point) < position)
        point.rx() += 1;
    return row.rect.topLeft() + point;
}

std::optional<QPoint> Chat::hotspot(RowId id, Hotspot::Action action) const
{
    const Placement &row = *scene().placementOf(id);
    const QRect shown = row.rect & view.viewport()->rect();
    for (int y = shown.top() + 2; y < shown.bottom(); y += 6) {
        for (int x = shown.left() + 2; x < shown.right(); x += 6) {
            if (row.item->hotspotAt(QPoint(x, y) - row.rect.topLeft()).action == action)
                return QPoint(x, y);
        }
    }
    return {};
}

QString Chat::shownText(RowId id) const
{
    const Placement *row = scene().placementOf(id);
    return row ? row->item->text(TextRange::all()) : QString();
}

bool Chat::isAtEnd() const
{
    scene().ensureLayout();
    return view.verticalScrollBar()->value() == view.verticalScrollBar()->maximum();
}

QImage Chat::picture()
{
    scene().ensureLayout();
    QCoreApplication::processEvents();
    return view.viewport()->grab().toImage();
}

void Chat::click(QPoint point, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, point);
}

void Chat::drag(QPoint from, QPoint to)
{
    QTest::mousePress(view.viewport(), Qt::LeftButton, {}, from);
    QTest::mouseMove(view.viewport(), to);
    QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, to);
}

void Chat::scrollBy(int distance)
{
    scene().ensureLayout();
    view.verticalScrollBar()->setValue(view.verticalScrollBar()->value() + distance);
    scene().ensureLayout();
}

} // namespace sightglass::test
