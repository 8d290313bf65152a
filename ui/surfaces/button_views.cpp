#include "ui/surfaces/views.h"
#include "ui/theme/button_kind.h"
#include "ui/theme/painting.h"
#include "ui/theme/wording.h"
#include "ui/widgets/layout.h"

#include <QDialog>
#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

// The components that are pressed.
namespace sightglass {
namespace {

using a2ui::Kind;

QString wordsIn(const ComponentView &view)
{
    QStringList words{view.accessibleName()};
    for (const ComponentView *child : view.childViews())
        words << wordsIn(*child);
    return words.join(u' ').simplified();
}

bool holdsButton(const ComponentView &view)
{
    return view.node().kind == Kind::Button
        || std::ranges::any_of(view.childViews(), [](const auto *child) { return holdsButton(*child); });
}

void restyleAll(ComponentView &view)
{
    view.restyle();
    for (ComponentView *child : view.childViews())
        restyleAll(*child);
}

/// The trigger stands in the surface, and the content in a dialog.
class ModalView : public ComponentView
{
public:
    ModalView(SurfaceContext &context, QWidget *parent)
        : ComponentView(context, parent)
        , m_dialog(new QDialog(this))
        , m_scroller(new QScrollArea)
        , m_page(new QWidget)
    {
        auto *close = new QPushButton(tr("Close"));
        close->setAutoDefault(false);
        connect(close, &QPushButton::clicked, m_dialog, &QDialog::reject);
        m_scroller->setFrameShape(QFrame::NoFrame);
        m_scroller->setFocusPolicy(Qt::NoFocus);
        m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_scroller->setWidget(m_page);
        m_dialog->setLayout(column({12, {16, 16, 16, 16}}, {Grow{m_scroller}, row({}, {Stretch{}, close})}));
        m_dialog->layout()->setSizeConstraint(QLayout::SetFixedSize);
    }

    QWidget *holderOf(size_t child) override { return child == 0 ? this : m_page; }
    int leastWidth() override { return trigger() ? trigger()->leastWidth() : 0; }
    Growth growth() const override { return trigger() ? trigger()->growth() : Growth::Never; }

    /// Opens it if `button` lies in the trigger, and returns whether it did. A button in the content closes
    /// it.
    bool takePress(const QWidget *button)
    {
        const bool triggers = button->window() != m_dialog;
        triggers ? m_dialog->open() : m_dialog->accept();
        return triggers;
    }

protected:
    void refresh() override {}
    void childViewsChanged() override
    {
        const bool isOwnButton = trigger() && !holdsButton(*trigger());
        setFocusPolicy(isOwnButton ? Qt::TabFocus : Qt::NoFocus);
        if (trigger()) {
            trigger()->setAttribute(Qt::WA_TransparentForMouseEvents, isOwnButton);
            m_dialog->setWindowTitle(wordsIn(*trigger()));
        }
        setCursor(isOwnButton ? Qt::PointingHandCursor : Qt::ArrowCursor);
        nameControl(this, isOwnButton ? m_dialog->windowTitle() : QString());
    }
    int measureWidth() override { return trigger() ? trigger()->naturalWidth() : 0; }
    int measureHeight(int width) override { return trigger() ? trigger()->heightFor(width) : 0; }
    void arrange() override
    {
        if (trigger())
            trigger()->place(rect());
        if (childViews().size() < 2)
            return;
        ComponentView *content = childViews().back();
        const int width = std::clamp(content->naturalWidth(), px(360), px(560));
        m_page->resize(width, content->heightFor(width));
        content->place(m_page->rect());
        const int height = std::min(m_page->height(), px(480));
        const int bar = height < m_page->height() ? m_scroller->verticalScrollBar()->sizeHint().width() : 0;
        m_scroller->setFixedSize(width + bar, height);
    }

    void mousePressEvent(QMouseEvent *event) override
    {
        event->button() == Qt::LeftButton &&focusPolicy() != Qt::NoFocus ? m_dialog -> open()
                                                                         : event->ignore();
    }
    void keyPressEvent(QKeyEvent *event) override
    {
        hasFocus() && (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return) ? m_dialog->open()
                                                                                        : event->ignore();
    }
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (hasFocus())
            paintFocusRing(painter, rect(), metrics::controlRadius);
    }

private:
    ComponentView *trigger() const { return childViews().empty() ? nullptr : childViews().front(); }

    QDialog *m_dialog;
    QScrollArea *m_scroller;
    QWidget *m_page;
};

/// A short text is the push button's own. Any other child is laid on top of it.
class ButtonView : public ComponentView
{
public:
    ButtonView(SurfaceContext &context, QWidget *parent)
        : ComponentView(context, parent)
        , m_button(new QPushButton(this))
    {
        m_button->setAutoDefault(false);
        connect(m_button, &QPushButton::clicked, this, [this] {
            if (ModalView *around = modal(); !around || !around->takePress(m_button))
                surface().press(node());
        });
    }

    int leastWidth() override { return std::min(naturalWidth(), px(240)); }
    Growth growth() const override { return Growth::Never; }

protected:
    void refresh() override
    {
        const Json &variant = given("variant");
        setButtonKind(m_button, variant.is("primary")      ? ButtonKind::Primary
                                : variant.is("borderless") ? ButtonKind::Link
                                                           : ButtonKind::Outlined);
        childViewsChanged();
    }

    void childViewsChanged() override
    {
        const bool opensModal = modal() && modal()->window() == window();
        const bool canPress = opensModal || surface().canPress(node());
        m_button->setEnabled(canPress && node().failedChecks.empty());
        QStringList reasons;
        for (const std::string &message : node().failedChecks)
            reasons << toQString(message);
        m_button->setToolTip(
            plainToolTip(canPress ? reasons.join(u'\n') : tr("Nothing can be sent from here.")));
        if (!content())
            return;

        constexpr int longestOwnText = 48;
        const QString words = wordsIn(*content());
        const bool isOwn = content()->node().kind == Kind::Text && !content()->isSkeleton()
                        && words.size() <= longestOwnText;
        m_button->setText(isOwn ? asButtonText(words) : QString());
        nameControl(m_button, words);
        if (!reasons.isEmpty())
            m_button->setAccessibleDescription(reasons.join(u'\n'));
        content()->setHidden(isOwn);
        content()->setAttribute(Qt::WA_TransparentForMouseEvents);
        if (std::exchange(m_ink, ink(Color::Text)) != m_ink && !isOwn)
            restyleAll(*content());
    }

    Color ink(Color usual) const override
    {
        if (!m_button->isEnabled())
            return Color::Control;
        const ButtonKind kind = buttonKind(m_button);
        return kind == ButtonKind::Primary ? Color::OnAccentFill
             : kind == ButtonKind::Link    ? Color::Accent
                                           : usual;
    }

    int measureWidth() override
    {
        return laidOn() ? laidOn()->naturalWidth() + 2 * padding() : m_button->sizeHint().width() + px(8);
    }
    int measureHeight(int width) override
    {
        return std::max(px(metrics::inputHeight),
                        laidOn() ? laidOn()->heightFor(contentWidth(width)) + px(12) : 0);
    }
    void arrange() override
    {
        m_button->setGeometry(rect());
        if (!laidOn())
            return;
        const QSize size(contentWidth(width()), laidOn()->heightFor(contentWidth(width())));
        laidOn()->place(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, size, rect()));
    }

private:
    ComponentView *content() const { return childViews().empty() ? nullptr : childViews().front(); }
    ComponentView *laidOn() const { return m_button->text().isEmpty() ? content() : nullptr; }
    int padding() const { return px(content()->node().kind == Kind::Icon ? 6 : 12); }
    int contentWidth(int width) const
    {
        return std::clamp(width - 2 * padding(), 0, content()->naturalWidth());
    }

    ModalView *modal() const
    {
        for (QObject *above = parent(); above; above = above->parent()) {
            if (auto *found = dynamic_cast<ModalView *>(above))
                return found;
        }
        return nullptr;
    }

    QPushButton *m_button;
    Color m_ink = Color::Text;
};

} // namespace

ComponentView *makeButtonView(SurfaceContext &surface, QWidget *parent)
{
    return new ButtonView(surface, parent);
}

ComponentView *makeModalView(SurfaceContext &surface, QWidget *parent)
{
    return new ModalView(surface, parent);
}

} // namespace sightglass
