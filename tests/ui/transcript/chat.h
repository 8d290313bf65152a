#pragma once

#include "ui/models/transcript_model.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/transcript_view.h"

namespace sightglass::test {

/// A transcript view on screen, and the ways in which a test feeds and reads it.
struct Chat {
    Chat();

    /// Gives the row the next id, counted from 1.
    RowId add(Row row);
    RowId say(const std::string &markdown);
    void sayMany(int count);
    void append(RowId id, const std::string &text);
    void change(RowId id, const std::function<void(Row &)> &edit);

    Scene &scene() const;
    /// Empty if the row is not on screen.
    QRect rectOf(RowId id) const;
    QPoint pointAt(RowId id, TextPosition position) const;
    /// A point of the row where a click would do that.
    std::optional<QPoint> hotspot(RowId id, Hotspot::Action action) const;
    QString shownText(RowId id) const;
    bool isAtEnd() const;
    QImage picture();

    void click(QPoint point, Qt::KeyboardModifiers modifiers = {});
    void drag(QPoint from, QPoint to);
    void scrollBy(int distance);

    RowTable rows;
    TranscriptModel model{rows};
    TranscriptView view{&model};
    RowId lastId = 0;
};

} // namespace sightglass::test
