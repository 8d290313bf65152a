#include "ui/surfaces/surface_view.h"

#include "core/surfaces/data_model.h"
#include "ui/markdown/links.h"
#include "ui/surfaces/views.h"
#include "ui/theme/painting.h"

#include <QApplication>
#include <QDateTime>
#include <QDesktopServices>
#include <QPainter>
#include <QPointer>

namespace sightglass {
namespace {

constexpr int padding = 16;
constexpr int skeletonHeight = 112;

QWidget *chain(ComponentView &view, QWidget *previous)
{
    const auto link = [&](QWidget *control) {
        if (!(control->focusPolicy() & Qt::TabFocus) || control->isWindow())
            return;
        if (previous && previous->nextInFocusChain() != control)
            QWidget::setTabOrder(previous, control);
        previous = control;
    };
    link(&view);
    for (QWidget *child : view.findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
        if (!qobject_cast<ComponentView *>(child))
            link(child);
    }
    for (ComponentView *child : view.childViews()) {
        if (child->window() == view.window())
            previous = chain(*child, previous);
        else
            chain(*child, nullptr);
    }
    return previous;
}

QUrl addressOf(const std::string &text)
{
    const QString link = toQString(text);
    return QUrl(link).scheme() == u"tel" ? QUrl(link) : openableUrl(link);
}

} // namespace

SurfaceView::SurfaceView(SurfaceState &state, ImageStore &images, QWidget *parent)
    : QWidget(parent)
    , m_state(state)
    , m_images(images)
{
    setAccessibleName(tr("Interface from the agent"));
    setCursor(Qt::ArrowCursor);
    onThemeChanged(this, [this] { restyle(); });
}

/// The components go while the context that they refer to is still whole.
SurfaceView::~SurfaceView()
{
    qDeleteAll(findChildren<ComponentView *>(Qt::FindDirectChildrenOnly));
}

void SurfaceView::present(const Row &row)
{
    const SurfaceRow &surface = *row.as<SurfaceRow>();
    const bool isLive = row.progress == Progress::Active;
    if (std::exchange(m_note, toQString(row.text.read())) != m_note)
        update();
    if (surface == m_row && isLive == m_isLive)
        return;
    m_row = surface;
    m_isLive = isLive;
    std::erase_if(m_state.editsUnderWay, [&](const auto &edit) { return edit.number <= surface.editCount; });
    rebuild();
}

void SurfaceView::setReadOnly(bool readOnly)
{
    if (std::exchange(m_isReadOnly, readOnly) != readOnly)
        restyle();
}

void SurfaceView::restyle()
{
    for (const auto &[key, view] : m_views)
        view->restyle();
}

int SurfaceView::heightForWidth(int width) const
{
    return m_root ? m_root->heightFor(rootWidth(width)) + 2 * px(padding) : px(skeletonHeight);
}

void SurfaceView::placeAt(QPoint topLeft, int width)
{
    setGeometry({topLeft, QSize(width, heightForWidth(width))});
    if (m_root)
        m_root->place({px(padding), px(padding), rootWidth(width), height() - 2 * px(padding)});
}

QWidget *SurfaceView::chainFocusAfter(QWidget *previous)
{
    return m_root ? chain(*m_root, previous) : previous;
}

bool SurfaceView::isInUse() const
{
    const auto holds = [this](const QObject *object) {
        while (object && object != this)
            object = object->parent();
        return object == this;
    };
    return holds(window()->focusWidget()) || holds(QApplication::activeModalWidget());
}

void SurfaceView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintCard(painter, rect());
    if (m_root)
        return;
    const QRect inner = rect().adjusted(px(padding), px(padding), -px(padding), -px(padding));
    paintSkeletonLine(painter, {inner.left(), inner.top(), inner.width() / 3, px(28)});
    paintSkeletonLine(painter, {inner.left(), inner.top() + px(36), inner.width(), px(22)});
    paintSkeletonLine(painter, {inner.left(), inner.top() + px(58), inner.width() * 2 / 3, px(22)});
    paintText(painter, {inner.center().x(), inner.top(), inner.width() / 2, px(28)}, m_note, Type::Secondary,
              Color::Faint, Qt::AlignRight);
}

void SurfaceView::enter(const a2ui::Node &input, const Json &value)
{
    const std::string path = *input.boundPath;
    // A form may show the same value in a plain field too, as "show password" does.
    const bool isSecret = std::ranges::any_of(m_views, [&](const auto &entry) {
        return entry.second->node().isObscured() && entry.second->node().boundPath == path;
    });
    if (isSecret || m_state.secrets.contains(path)) {
        m_state.secrets[path] = value;
    } else {
        auto &edits = m_state.editsUnderWay;
        const size_t number = (edits.empty() ? m_row.editCount : edits.back().number) + 1;
        std::erase_if(edits, [&](const auto &edit) { return edit.path == path; });
        edits.push_back({path, value, number});
        emit edited(path, value);
    }
    rebuild();
}

bool SurfaceView::canPress(const a2ui::Node &button) const
{
    return !m_isReadOnly || !a2ui::urlOpenedBy(m_surface, button).empty();
}

void SurfaceView::press(const a2ui::Node &button)
{
    // A view's node has no children, and the action is named by them.
    std::optional<a2ui::Action> action;
    const std::string now = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toStdString();
    a2ui::treeOf(m_surface).root.forEach([&](const a2ui::Node &node) {
        if (node.key == button.key)
            action = a2ui::actionOf(m_surface, node, now);
    });
    if (action)
        emit actionGiven(*action);
    else if (const QUrl url = addressOf(a2ui::urlOpenedBy(m_surface, button)); !url.isEmpty())
        QDesktopServices::openUrl(url);
}

void SurfaceView::rebuild()
{
    m_surface = {m_row.surfaceId, m_row.definition, m_row.data};
    for (const auto &edit : m_state.editsUnderWay)
        std::ignore = a2ui::writeAt(m_surface.data, edit.path, edit.value);
    for (const auto &[path, value] : m_state.secrets)
        std::ignore = a2ui::writeAt(m_surface.data, path, value);

    const QPointer focused = isAncestorOf(window()->focusWidget()) ? window()->focusWidget() : nullptr;
    Views unused = std::exchange(m_views, {});
    const bool hadRoot = m_root;
    m_root = m_surface.isMounted() ? viewFor(a2ui::treeOf(m_surface).root, this, unused) : nullptr;
    for (const auto &[key, view] : unused) {
        view->hide();
        view->deleteLater();
    }
    // A widget loses the focus when it moves to another parent.
    if (focused && focused != window()->focusWidget() && focused->isVisibleTo(this) && focused->isEnabled())
        focused->setFocus();
    if (hadRoot != bool(m_root))
        update();
}

ComponentView *SurfaceView::viewFor(const a2ui::Node &node, QWidget *holder, Views &unused)
{
    const auto known = unused.find(node.key);
    const bool isKept = known != unused.end() && known->second->canShow(node);
    ComponentView *view = isKept ? m_views.insert(unused.extract(known)).position->second
                                 : m_views[node.key] = makeView(node, *this, holder);
    const bool hasMoved = view->parentWidget() != holder;
    if (hasMoved) {
        view->setParent(holder);
        view->setAttribute(Qt::WA_TransparentForMouseEvents, false);
        view->restyle();
    }
    view->present(node, m_isLive);

    std::vector<ComponentView *> children;
    children.reserve(node.children.size());
    for (const a2ui::Node &child : node.children)
        children.push_back(viewFor(child, view->holderOf(children.size()), unused));
    view->setChildViews(std::move(children));
    if (!isKept || hasMoved)
        view->show();
    return view;
}

int SurfaceView::rootWidth(int width) const
{
    const int room = std::max(width - 2 * px(padding), 0);
    return m_root->growth() == ComponentView::Growth::Never ? std::min(room, m_root->naturalWidth()) : room;
}

} // namespace sightglass
