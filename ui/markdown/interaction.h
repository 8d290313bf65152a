#pragma once

#include "ui/theme/theme.h"

#include <QRect>

#include <compare>
#include <limits>
#include <optional>
#include <set>

class QPainter;

namespace sightglass {

/// A place between two characters of a document. It stays true as the document grows or wraps anew.
struct TextPosition {
    int block = 0;
    int text = 0;
    int offset = 0;

    static constexpr TextPosition beforeAll() { return {-1}; }
    static constexpr TextPosition afterAll() { return {std::numeric_limits<int>::max()}; }
    auto operator<=>(const TextPosition &) const = default;
};

struct TextRange {
    TextPosition from;
    TextPosition to;

    static constexpr TextRange all() { return {TextPosition::beforeAll(), TextPosition::afterAll()}; }
    /// The offsets that it covers in one text, if it reaches that text.
    std::optional<std::pair<int, int>> within(int block, int text, int length) const;
};

/// What the pointer would do at some point.
struct Hotspot {
    enum class Action {
        None,
        Select,
        OpenLink,
        Copy, ///< With a null text: its block, or else its row, which may be too long to gather on hovering.
        ShowAll,
        ScrollSideways,
        Fold,
        // These concern one block.
        FoldBlock,
        Wrap,
        ShowSource,
        Save,
        PreviousPart,
        NextPart,
        GoToBlock,
        PreviousAttempt,
        NextAttempt,
        Edit,
        OpenAgent,
        // These start a run.
        Retry,
        Reload,
        Regenerate,
        Fork,
    };

    Action action = Action::None;
    QString text; ///< The link, what to copy, or the name of an icon button.
    double scrollRatio = 0; ///< How far the content moves for each pixel that its handle does.
    int block = -1; ///< The one that it lies in, or leads to.

    bool leavesTheWindow() const
    {
        return action == Action::OpenLink || action == Action::Save || action >= Action::Retry;
    }
    bool isButton() const
    {
        return action != Action::None && action != Action::Select && action != Action::ScrollSideways;
    }
};

/// The switches that the reader has turned in a document: for a block, FoldBlock, Wrap or ShowSource.
using Toggles = std::set<std::pair<int, Hotspot::Action>>;

/// How one block is shown.
struct BlockView {
    bool hasTools = false; ///< It has buttons for the switches below, and to save it.
    bool isDiagram = false;
    bool isFolded = false;
    bool wraps = false;
    bool showsSource = false;
    bool operator==(const BlockView &) const = default;
};

/// All that painting depends on besides the content, in the coordinates of what is being painted.
struct PaintState {
    QRect exposed;
    std::optional<QPoint> pointer;
    bool copied = false; ///< The Copy button under the pointer has been used.
    std::optional<TextRange> selection;
    Color color = Color::Text;
    bool caret = false;
    bool isSelected = false; ///< Some of the block that is being painted is.

    bool hovers(const QRect &rect) const { return pointer && rect.contains(*pointer); }
    /// The same for something that lies at `origin`.
    PaintState inside(QPoint origin) const;
};

void paintCopyButton(QPainter &painter, const QRect &rect, const PaintState &state);

inline int px(int length)
{
    return theme().px(length);
}

} // namespace sightglass
