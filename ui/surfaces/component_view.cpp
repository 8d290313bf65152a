#include "ui/surfaces/component_view.h"

#include "core/surfaces/data_model.h"
#include "ui/theme/painting.h"

namespace sightglass {

ComponentView::ComponentView(SurfaceContext &surface, QWidget *parent)
    : QWidget(parent)
    , m_surface(surface)
{
}

void ComponentView::present(const a2ui::Node &node, bool isLive)
{
    const bool lacksSomething = node.awaitsData || node.kind == a2ui::Kind::Missing;
    const bool isSkeleton = isLive && lacksSomething && !m_surface.state().filled.contains(node.key);
    if (node.key == m_node.key && isSkeleton == m_isSkeleton && node.awaitsData == m_node.awaitsData
        && node.properties == m_node.properties && node.failedChecks == m_node.failedChecks
        && node.boundPath == m_node.boundPath && node.scope == m_node.scope)
        return;
    if (!isSkeleton)
        m_surface.state().filled.insert(node.key);
    m_node = {node.kind,       node.key,       node.id,           node.scope,
              node.properties, node.boundPath, node.failedChecks, node.awaitsData};
    m_isSkeleton = isSkeleton;
    setObjectName(toQString(node.id));
    restyle();
}

void ComponentView::setChildViews(std::vector<ComponentView *> views)
{
    if (views != m_children) {
        m_children = std::move(views);
        invalidate();
    }
    childViewsChanged();
}

void ComponentView::restyle()
{
    refresh();
    invalidate();
    update();
}

int ComponentView::naturalWidth()
{
    if (!m_naturalWidth)
        m_naturalWidth = measureWidth();
    return *m_naturalWidth;
}

int ComponentView::heightFor(int width)
{
    if (!m_measured.isValid() || m_measured.width() != width)
        m_measured = {width, measureHeight(width)};
    return m_measured.height();
}

void ComponentView::place(const QRect &rect)
{
    const bool isResized = rect.size() != size();
    setGeometry(rect);
    if (std::exchange(m_needsArranging, false) || isResized)
        arrange();
}

Color ComponentView::ink(Color usual) const
{
    return parentView() ? parentView()->ink(usual) : usual;
}

void ComponentView::nameControl(QWidget *control, const QString &name) const
{
    const Json &accessibility = given("accessibility");
    const QString label = toQString(a2ui::displayText(accessibility["label"]));
    control->setAccessibleName(label.isEmpty() ? name : label);
    control->setAccessibleDescription(toQString(a2ui::displayText(accessibility["description"])));
}

ComponentView *ComponentView::parentView() const
{
    for (QObject *above = parent(); above; above = above->parent()) {
        if (auto *view = qobject_cast<ComponentView *>(above))
            return view;
    }
    return nullptr;
}

void ComponentView::invalidate()
{
    for (ComponentView *view = this; view; view = view->parentView()) {
        view->m_naturalWidth.reset();
        view->m_measured = {};
        view->m_needsArranging = true;
    }
}

void ComponentView::rearrange()
{
    invalidate();
    m_surface.noteRearrangement();
}

void paintSkeletonLine(QPainter &painter, const QRect &line)
{
    const int inset = line.height() / 5;
    paintBox(painter, line.adjusted(0, inset, 0, -inset), metrics::inlineRadius, theme().skeleton());
}

QString asButtonText(QString text)
{
    return text.replace(u'&', QStringLiteral("&&"));
}

} // namespace sightglass
