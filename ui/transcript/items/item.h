#pragma once

#include "ui/markdown/document.h"
#include "ui/transcript/items/row_header.h"
#include "ui/transcript/rule_note.h"

#include <QCoreApplication>

#include <chrono>
#include <map>

namespace sightglass {

/// Which part of each huge text the reader has turned to, by the label of its block.
using ShownParts = std::map<QString, size_t>;

/// All that decides how a row looks, besides the row itself.
struct Presentation {
    std::optional<bool> open; ///< As the user left it.
    bool showsAll = false;
    Toggles toggles;
    ShownParts parts;
    bool foldsIntermediateText = false;
    bool readOnly = false;
    bool canRerun = false;
    bool retryContinues = false;
    std::chrono::seconds retryWait{};
    bool opensAgent = false;
    bool isBeingEdited = false;
    bool hasWork = false; ///< Other rows lie in this step or subagent.
    bool isPaused = false; ///< The step cannot end until a question is answered.
    bool isNamedByGroup = false; ///< The step or subagent that it lies in has its author's name.
    bool expired = false;
    std::optional<Answer::Kind> heldAnswer;
    RuleNote ruleNote;
    int formHeight = 0;

    Fold fold(bool openByDefault) const { return open.value_or(openByDefault) ? Fold::Open : Fold::Closed; }
    bool operator==(const Presentation &) const = default;
};

enum class RowChange { None, Grown, Any };

/// A row laid out: a header, a document under it, and a footnote. Coordinates are the row's own.
class Item
{
    Q_DECLARE_TR_FUNCTIONS(Item)

public:
    explicit Item(Type prose = Type::Interface);
    virtual ~Item() = default;

    /// Does nothing if neither the row nor its presentation has changed.
    void update(const Row &row, const Presentation &presentation, RowChange change);
    /// `sideRoom` is free on either side of the row.
    void setWidth(int width, int sideRoom = 0);
    /// Of what lies between `top` and `bottom`, which may reach into that room.
    int rightEdge(int top, int bottom) const;
    int height() const;
    void measure(int top, int bottom);
    void paint(QPainter &painter, const PaintState &state);

    const RowHeader &header() const { return m_face.header; }
    const Document &body() const { return m_body; }
    Fold fold() const { return m_face.fold; }
    bool isAnimated() const { return header().spins || header().status == Progress::Active; }
    bool wantsForm() const { return m_face.wantsForm; }

    virtual Hotspot hotspotAt(QPoint point);
    TextPosition positionAt(QPoint point);
    int topOf(TextPosition position) const;
    bool scrollSideways(int top, int bottom, int distance);
    QString text(const TextRange &range) const;

protected:
    struct Face {
        RowHeader header;
        Fold fold = Fold::Fixed;
        QColor fill; ///< Of the card, if the row is one.
        QColor edge;
        QMargins margins; ///< Around the body, unless that is empty.
        Color color = Color::Text;
        bool caret = false;
        std::optional<Pill> footnote;
        Qt::Alignment footnoteAlignment = Qt::AlignLeft;
        bool wantsForm = false;
        bool usesSideRoom = false;
    };

    /// Fills `body` and says what surrounds it.
    virtual Face present(const Row &row, Document &body, RowChange change) = 0;
    virtual QMargins bodyMargins() const { return m_face.margins; }
    /// Between the header and the body, for paintFrame() to fill.
    virtual int pictureHeight() const { return 0; }
    virtual void paintFrame(QPainter &painter);

    static Face card(RowHeader header);
    const Presentation &presentation() const { return m_presentation; }
    int width() const { return m_width; }
    QRect bodyRect() const;

private:
    Face m_face;
    Presentation m_presentation;
    Document m_body;
    int m_width = 0;
};

} // namespace sightglass
