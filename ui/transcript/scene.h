#pragma once

#include "ui/transcript/geometry.h"
#include "ui/transcript/outline.h"
#include "ui/transcript/selection.h"

#include <QObject>

namespace sightglass {

/// The state of a transcript view, which its painter, pointer, keyboard and forms share.
class Scene : public QObject
{
    Q_OBJECT

public:
    explicit Scene(const TranscriptModel &model, QObject *parent);

    const TranscriptModel &model() const { return m_outline.model(); }
    Outline &outline() { return m_outline; }
    Geometry &geometry() { return m_geometry; }
    Selection &selection() { return m_selection; }

    /// Says that something here has changed. The layout is redone when it is next needed.
    void invalidate();
    void ensureLayout();
    const std::vector<Placement> &placements();
    const Placement *placementOf(RowId id);
    /// The row at that height of the viewport, or else the nearest.
    const Placement *placementNear(int y);
    /// Beside the row, and in sight for as long as the row is.
    QRect copyButtonOf(const Placement &row) const;
    void setViewport(int viewWidth, QSize viewport);

    /// The row that the keyboard acts on, or 0.
    RowId currentRow() const { return m_currentRow; }
    void setCurrentRow(RowId id);
    /// The selection is new: while there is one, nothing moves under it.
    void noteSelection();
    /// The whole row, whether folded or not. A message keeps its Markdown.
    QString textOfRow(int index) const;
    /// As Markdown. With no such row, it copies the last turn.
    void copyTurn(RowId id) const;
    void activate(RowId id, const Hotspot &hotspot);

signals:
    void invalidated();
    void laidOut();
    void currentRowChanged();
    void eventsRequested(sightglass::RowId id);
    void saveRequested(const sightglass::Block &code);
    /// For the actions that concern the thread, and not only its view.
    void commandGiven(sightglass::RowId id, sightglass::Hotspot::Action action);

private:
    void noteInsertion(int first, int last);
    void noteChange(int index, RowChange change);
    void toggleFold(RowId id);
    void activateBlock(RowId id, const Hotspot &hotspot);
    void keepReasoningOpenUnderReader();

    Outline m_outline;
    Geometry m_geometry;
    Selection m_selection;
    RowId m_currentRow = 0;
    int m_viewportWidth = 0;
    bool m_isStale = true;
    bool m_isLayingOut = false;
};

} // namespace sightglass
