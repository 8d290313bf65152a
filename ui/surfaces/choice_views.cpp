#include "core/surfaces/data_model.h"
#include "ui/surfaces/field_view.h"
#include "ui/surfaces/views.h"
#include "ui/theme/painting.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QLineEdit>
#include <QPainter>
#include <QRadioButton>
#include <QStyleOption>

namespace sightglass {
namespace {

constexpr int textIndent = 24;

/// Qt's own cut off a long label, and what the user agrees to must be there to read.
template <typename Button>
class Wrapping : public Button
{
public:
    using Button::Button;

    QSize sizeHint() const override
    {
        return {px(textIndent) + textWidth(words(), Type::Interface) + 2, px(20)};
    }
    int heightForWidth(int width) const override
    {
        const QRect room(0, 0, width - px(textIndent), 0);
        return this->fontMetrics().boundingRect(room, Qt::TextWordWrap, words()).height() + px(4);
    }

protected:
    bool hitButton(const QPoint &point) const override
    {
        return point.x() < sizeHint().width() && this->rect().contains(point);
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        QStyleOptionButton option;
        this->initStyleOption(&option);
        option.rect = {0, px(2), px(metrics::iconSize), px(metrics::iconSize)};
        constexpr bool isRound = std::same_as<Button, QRadioButton>;
        this->style()->drawPrimitive(isRound ? QStyle::PE_IndicatorRadioButton : QStyle::PE_IndicatorCheckBox,
                                     &option, &painter, this);
        if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
            paintBox(painter,
                     QRect(0, 0, std::min(sizeHint().width() + px(4), this->width()), this->height()),
                     metrics::inlineRadius, {}, theme().color(Color::Accent));
        painter.setPen(theme().color(Color::Text));
        painter.drawText(this->rect().adjusted(px(textIndent), px(2), 0, 0), Qt::TextWordWrap, words());
    }

private:
    QString words() const { return this->text().replace(QStringLiteral("&&"), QStringLiteral("&")); }
};

class Chip : public QCheckBox
{
public:
    using QCheckBox::QCheckBox;

    QSize sizeHint() const override
    {
        return {textWidth(accessibleName(), Type::InterfaceMedium) + px(26), px(metrics::controlHeight)};
    }

protected:
    bool hitButton(const QPoint &point) const override { return rect().contains(point); }
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        constexpr int radius = metrics::controlHeight / 2;
        paintBox(painter, rect(), radius, theme().color(isChecked() ? Color::AccentFill : Color::Canvas),
                 isChecked() ? QColor() : theme().buttonOutline());
        paintText(painter, rect().adjusted(px(12), 0, -px(12), 0), accessibleName(), Type::InterfaceMedium,
                  isChecked() ? Color::OnAccentFill : Color::Text, Qt::AlignHCenter);
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
            paintFocusRing(painter, rect(), radius);
    }
};

class CheckBoxView : public FieldView
{
public:
    CheckBoxView(SurfaceContext &context, QWidget *parent)
        : FieldView(context, parent)
        , m_box(new Wrapping<QCheckBox>(this))
    {
        watch(m_box);
        connect(m_box, &QCheckBox::clicked, this, [this](bool checked) { enter(checked); });
    }

    Growth growth() const override { return Growth::InColumn; }

protected:
    void refreshControls() override
    {
        m_box->setText(asButtonText(textOf("label")));
        m_box->setChecked(value().isTrue());
        nameControl(m_box, textOf("label"));
    }
    QString caption() const override { return {}; }
    int measureWidth() override
    {
        return m_box->text().isEmpty() ? px(metrics::iconSize) : m_box->sizeHint().width();
    }
    int controlsHeight(int width) override { return std::max(m_box->heightForWidth(width), px(20)); }
    void placeControls(const QRect &rect) override { m_box->setGeometry(rect); }

private:
    QCheckBox *m_box;
};

class ChoiceView : public FieldView
{
public:
    ChoiceView(SurfaceContext &context, QWidget *parent)
        : FieldView(context, parent)
        , m_group(new QButtonGroup(this))
    {
        connect(m_group, &QButtonGroup::idClicked, this, &ChoiceView::choose);
    }

    bool canShow(const a2ui::Node &other) const override
    {
        const auto isSame = [&](const char *key) { return other.properties[key] == given(key); };
        return FieldView::canShow(other) && isSame("variant") && isSame("displayStyle")
            && isSame("filterable");
    }

protected:
    void refreshControls() override
    {
        if (given("filterable").isTrue() && !m_filter)
            addFilter();
        const auto options = given("options").items();
        for (; m_buttons.size() > options.size(); m_buttons.pop_back())
            delete m_buttons.back();
        while (m_buttons.size() < options.size())
            addButton();

        m_group->setExclusive(false);
        const std::vector<Json> chosen = chosenValues();
        for (size_t index = 0; index < options.size(); ++index) {
            QAbstractButton *button = m_buttons[index];
            const QString label = toQString(a2ui::displayText(options[index]["label"]));
            button->setText(asButtonText(label));
            button->setAccessibleName(label);
            button->setAccessibleDescription(caption());
            button->setChecked(std::ranges::count(chosen, options[index]["value"]) > 0);
            // What is chosen is sent, so no filter hides it.
            button->setHidden(m_filter && !button->isChecked()
                              && !label.contains(m_filter->text(), Qt::CaseInsensitive));
        }
        m_group->setExclusive(isExclusive());
        nameControl(this, caption());
    }
    int controlsHeight(int width) override
    {
        return layOut({0, 0, width, 0}, [](QWidget *, const QRect &) {});
    }
    void placeControls(const QRect &rect) override
    {
        layOut(rect, [](QWidget *control, const QRect &place) { control->setGeometry(place); });
    }

private:
    bool isExclusive() const { return !given("variant").is("multipleSelection"); }
    bool hasChips() const { return given("displayStyle").is("chips"); }

    /// Agents also give the one value of an exclusive choice without a list around it.
    std::vector<Json> chosenValues() const
    {
        return value().isArray() ? std::vector(value().items().begin(), value().items().end())
                                 : std::vector{value()};
    }

    void addFilter()
    {
        m_filter = new QLineEdit(this);
        m_filter->setPlaceholderText(tr("Filter"));
        m_filter->setAccessibleName(tr("Filter the options of %1").arg(caption()));
        m_filter->show();
        connect(m_filter, &QLineEdit::textEdited, this, [this] {
            refreshControls();
            rearrange();
        });
    }

    void addButton()
    {
        QAbstractButton *button = nullptr;
        if (hasChips())
            button = new Chip(this);
        else if (isExclusive())
            button = new Wrapping<QRadioButton>(this);
        else
            button = new Wrapping<QCheckBox>(this);
        m_group->addButton(button, int(m_buttons.size()));
        m_buttons.push_back(button);
    }

    void choose(int clicked)
    {
        Json chosen = Json::array();
        for (size_t index = 0; index < m_buttons.size(); ++index) {
            if (m_buttons[index]->isChecked())
                chosen.append(given("options").at(index)["value"]);
        }
        const std::optional<double> most = given("maxAllowedSelections").toDouble();
        if (most > 0 && double(chosen.size()) > *most && m_buttons[clicked]->isChecked())
            refreshControls();
        else
            enter(chosen);
    }

    /// Returns the height that it takes.
    int layOut(const QRect &room, const std::function<void(QWidget *, const QRect &)> &put) const
    {
        const int gap = px(6);
        QRect last(room.topLeft() - QPoint(0, gap), QSize(room.width(), 0));
        const auto below = [&](QSize size) {
            return QRect(QPoint(room.left(), last.top() + last.height() + gap), size);
        };
        if (m_filter)
            put(m_filter, last = below({room.width(), px(metrics::inputHeight)}));
        for (QAbstractButton *button : m_buttons) {
            if (button->isHidden() && m_filter)
                continue;
            const QSize size =
                hasChips() ? button->sizeHint().boundedTo({room.width(), QWIDGETSIZE_MAX})
                           : QSize(room.width(), std::max(button->heightForWidth(room.width()), px(20)));
            const QRect beside(last.topRight() + QPoint(gap + 1, 0), size);
            put(button, last = beside.right() <= room.right() ? beside : below(size));
        }
        return std::max(last.top() + last.height() - room.top(), 0);
    }

    QButtonGroup *m_group;
    QLineEdit *m_filter = nullptr;
    std::vector<QAbstractButton *> m_buttons;
};

} // namespace

ComponentView *makeCheckBoxView(SurfaceContext &surface, QWidget *parent)
{
    return new CheckBoxView(surface, parent);
}

ComponentView *makeChoiceView(SurfaceContext &surface, QWidget *parent)
{
    return new ChoiceView(surface, parent);
}

} // namespace sightglass
