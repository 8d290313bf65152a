#pragma once

#include "core/surfaces/tree.h"
#include "ui/markdown/block.h"
#include "ui/markdown/interaction.h"
#include "ui/surfaces/surface_state.h"

#include <QWidget>

namespace sightglass {

class ImageStore;

/// What a component needs of the surface that it lies in.
class SurfaceContext
{
public:
    virtual ~SurfaceContext() = default;

    virtual SurfaceState &state() = 0;
    virtual ImageStore &images() = 0;
    /// The user has changed an input.
    virtual void enter(const a2ui::Node &input, const Json &value) = 0;
    virtual bool canPress(const a2ui::Node &button) const = 0;
    virtual void press(const a2ui::Node &button) = 0;
    /// A component wants another size, or has other controls, and not because of an update.
    virtual void noteRearrangement() = 0;
};

/// The widget of one component. Surfaces are laid out from the width down, as web pages are, which Qt's
/// layouts do slowly once nested; so each view measures and places its own children, and remembers the
/// result.
class ComponentView : public QWidget
{
    Q_OBJECT

public:
    /// How it takes room that it does not need.
    enum class Growth {
        Never,
        InColumn, ///< Where the column says so.
        Always,
    };

    ComponentView(SurfaceContext &surface, QWidget *parent);

    /// Whether present() can take the node.
    virtual bool canShow(const a2ui::Node &node) const { return node.kind == m_node.kind; }
    /// Does nothing if all is as it was. `isLive`: more of the surface may arrive.
    void present(const a2ui::Node &node, bool isLive);
    /// They are children of holderOf(), and stay the surface's to delete.
    void setChildViews(std::vector<ComponentView *> views);
    virtual QWidget *holderOf(size_t /*child*/) { return this; }
    /// Presents the same node again, in the theme and with the settings that are now in force.
    void restyle();

    /// Without its children.
    const a2ui::Node &node() const { return m_node; }
    const std::vector<ComponentView *> &childViews() const { return m_children; }
    bool isSkeleton() const { return m_isSkeleton; }
    /// The width at which nothing wraps.
    int naturalWidth();
    /// Below this a row wraps rather than squeeze it.
    virtual int leastWidth() { return naturalWidth(); }
    int heightFor(int width);
    virtual Growth growth() const { return Growth::InColumn; }
    /// From its top, if it is one line of text at that width; otherwise 0.
    virtual int baselineAt(int /*width*/) { return 0; }
    virtual bool fillsRowHeight() const { return false; }
    /// A skeleton or a component that is still missing may be nothing at all in the end.
    virtual bool isEmpty() const { return false; }
    void place(const QRect &rect);

protected:
    virtual void refresh() = 0;
    virtual void childViewsChanged() {}
    virtual int measureWidth() = 0;
    virtual int measureHeight(int width) = 0;
    virtual void arrange() {}
    /// The colour of text and icons, which a button decides for all that lies in it.
    virtual Color ink(Color usual) const;

    SurfaceContext &surface() const { return m_surface; }
    const Json &given(std::string_view property) const { return m_node.properties[property]; }
    QString textOf(std::string_view property) const { return toQString(m_node.text(property)); }
    /// The agent's accessible label and description, or else `name`.
    void nameControl(QWidget *control, const QString &name) const;
    ComponentView *parentView() const;
    /// Forgets what it and all around it have measured.
    void invalidate();
    /// The same, when the cause is not an update of the surface.
    void rearrange();

private:
    SurfaceContext &m_surface;
    a2ui::Node m_node;
    std::vector<ComponentView *> m_children;
    std::optional<int> m_naturalWidth;
    QSize m_measured;
    bool m_isSkeleton = false;
    bool m_needsArranging = true;
};

/// A bar that stands for a line of text in `line`.
void paintSkeletonLine(QPainter &painter, const QRect &line);
/// Keeps an ampersand from being taken for a mnemonic.
QString asButtonText(QString text);

} // namespace sightglass
