#include "core/surfaces/data_model.h"
#include "core/surfaces/limits.h"
#include "ui/surfaces/views.h"
#include "ui/theme/painting.h"

#include <QPainter>
#include <QTabBar>

// The components that only frame or part others.
namespace sightglass {
namespace {

class CardView : public ComponentView
{
public:
    using ComponentView::ComponentView;

    int leastWidth() override
    {
        return std::max(content() ? content()->leastWidth() + 2 * padding() : 0, px(120));
    }
    Growth growth() const override { return Growth::Always; }
    bool fillsRowHeight() const override { return true; }

protected:
    void refresh() override { nameControl(this, {}); }
    int measureWidth() override
    {
        return std::max(content() ? content()->naturalWidth() + 2 * padding() : 0, px(120));
    }
    int measureHeight(int width) override
    {
        return 2 * padding() + (content() ? content()->heightFor(contentWidth(width)) : 0);
    }
    void arrange() override
    {
        if (content())
            content()->place({padding(), padding(), contentWidth(width()), height() - 2 * padding()});
    }
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (parentView())
            paintCard(painter, rect(), Color::Canvas);
    }

private:
    ComponentView *content() const { return childViews().empty() ? nullptr : childViews().front(); }
    /// The surface is a card itself, so one at its root adds nothing.
    int padding() const { return parentView() ? px(12) : 0; }
    int contentWidth(int width) const
    {
        const int room = std::max(width - 2 * padding(), 0);
        return content()->growth() == Growth::Never ? std::min(room, content()->naturalWidth()) : room;
    }
};

class TabsView : public ComponentView
{
public:
    TabsView(SurfaceContext &context, QWidget *parent)
        : ComponentView(context, parent)
        , m_bar(new QTabBar(this))
    {
        m_bar->setExpanding(false);
        m_bar->setDrawBase(false);
        connect(m_bar, &QTabBar::currentChanged, this, [this](int index) {
            surface().state().localValues[node().key] = index;
            rearrange();
        });
    }

    int leastWidth() override { return px(200); }
    Growth growth() const override { return Growth::Always; }

protected:
    void refresh() override
    {
        const QSignalBlocker silence(m_bar);
        const auto tabs = given("tabs").items();
        const int count = int(std::min(tabs.size(), a2ui::limits::widgets));
        while (m_bar->count() > count)
            m_bar->removeTab(count);
        for (int index = 0; index < count; ++index) {
            if (index == m_bar->count())
                m_bar->addTab({});
            m_bar->setTabText(index, asButtonText(toQString(a2ui::displayText(tabs[index]["title"]))));
        }
        if (const Json *chosen = lookUp(surface().state().localValues, node().key))
            m_bar->setCurrentIndex(int(chosen->toInteger().value_or(0)));
        nameControl(m_bar, tr("Tabs"));
    }
    int measureWidth() override
    {
        return std::max(m_bar->sizeHint().width(), page() ? page()->naturalWidth() : 0);
    }
    int measureHeight(int width) override { return pageTop() + (page() ? page()->heightFor(width) : 0); }
    void arrange() override
    {
        m_bar->setGeometry(0, 0, width(), px(metrics::inputHeight));
        for (ComponentView *view : childViews())
            view->setVisible(view == page());
        if (page())
            page()->place({0, pageTop(), width(), page()->heightFor(width())});
    }
    void paintEvent(QPaintEvent *) override
    {
        QPainter(this).fillRect(0, m_bar->height() - 1, width(), 1, theme().color(Color::Border));
    }

private:
    static int pageTop() { return px(metrics::inputHeight + 12); }
    ComponentView *page() const
    {
        const size_t index = m_bar->currentIndex();
        return index < childViews().size() ? childViews()[index] : nullptr;
    }

    QTabBar *m_bar;
};

class DividerView : public ComponentView
{
public:
    using ComponentView::ComponentView;

    Growth growth() const override { return isVertical() ? Growth::Never : Growth::Always; }
    bool fillsRowHeight() const override { return true; }

protected:
    void refresh() override {}
    int measureWidth() override { return 1; }
    int measureHeight(int) override { return isVertical() ? px(16) : 1; }
    void paintEvent(QPaintEvent *) override
    {
        const QRect line =
            isVertical() ? QRect(width() / 2, 0, 1, height()) : QRect(0, height() / 2, width(), 1);
        QPainter(this).fillRect(line, theme().color(Color::Border));
    }

private:
    bool isVertical() const { return given("axis").is("vertical"); }
};

/// For a component that is unknown, cut off, or not there yet.
class PlaceholderView : public ComponentView
{
public:
    using ComponentView::ComponentView;

    int leastWidth() override { return std::min(naturalWidth(), px(120)); }
    bool isEmpty() const override { return isMissing() && !isSkeleton(); }

protected:
    void refresh() override
    {
        setAccessibleName(isMissing() ? QString()
                          : node().kind == a2ui::Kind::Unknown
                              ? tr("Unknown component: %1").arg(textOf("component").left(200))
                              : textOf("text"));
    }
    int measureWidth() override
    {
        return isMissing() ? px(96) : textWidth(accessibleName(), Type::Secondary) + px(48);
    }
    int measureHeight(int) override
    {
        return isEmpty() ? 0 : isMissing() ? theme().lineHeight(Type::Prose) : px(40);
    }
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (isMissing())
            return paintSkeletonLine(painter, {0, 0, std::min(width(), px(240)), height()});
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().color(Color::Control), 1, Qt::DashLine));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(metrics::controlRadius),
                                px(metrics::controlRadius));
        paintIcon(painter, QRect(px(12), 0, px(metrics::iconSize), height()),
                  node().kind == a2ui::Kind::Cut ? Icon::TriangleAlert : Icon::CircleDashed, Color::Faint);
        paintText(painter, rect().adjusted(px(36), 0, -px(8), 0), accessibleName(), Type::Secondary,
                  Color::Muted);
    }

private:
    bool isMissing() const { return node().kind == a2ui::Kind::Missing; }
};

} // namespace

ComponentView *makeCardView(SurfaceContext &surface, QWidget *parent)
{
    return new CardView(surface, parent);
}

ComponentView *makeTabsView(SurfaceContext &surface, QWidget *parent)
{
    return new TabsView(surface, parent);
}

ComponentView *makeDividerView(SurfaceContext &surface, QWidget *parent)
{
    return new DividerView(surface, parent);
}

ComponentView *makePlaceholderView(SurfaceContext &surface, QWidget *parent)
{
    return new PlaceholderView(surface, parent);
}

} // namespace sightglass
