#include "core/surfaces/data_model.h"
#include "ui/surfaces/field_view.h"
#include "ui/surfaces/views.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QCalendarWidget>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScreen>
#include <QTextCharFormat>

namespace sightglass {
namespace {

/// The parts of ISO 8601 text, as written.
struct Moment {
    explicit Moment(const QString &text)
    {
        static const QRegularExpression form(
            R"(^\s*(\d{4}-\d\d-\d\d)?[T ]*(?:(\d\d?):(\d\d)(?::([\d.]+))?(Z|[-+][\d:]+)?)?\s*$)");
        const QRegularExpressionMatch match = form.match(text);
        date = QDate::fromString(match.captured(1), Qt::ISODate);
        if (match.hasCaptured(2))
            time = QTime(match.captured(2).toInt(), match.captured(3).toInt());
        if (match.hasCaptured(4))
            seconds = match.captured(4);
        zone = match.captured(5);
    }

    QDate date;
    QTime time;
    QString seconds = QStringLiteral("00");
    QString zone;
};

/// A line with a calendar beside it, since QDateTimeEdit cannot be empty.
class DateTimeView : public FieldView
{
public:
    DateTimeView(SurfaceContext &context, QWidget *parent)
        : FieldView(context, parent)
        , m_edit(new QLineEdit(this))
        , m_pick(m_edit->addAction(themedIcon(Icon::ChevronDown), QLineEdit::TrailingPosition))
    {
        watch(m_edit);
        m_pick->setText(tr("Choose a date"));
        m_pick->setShortcut(Qt::Key_Down);
        m_pick->setShortcutContext(Qt::WidgetShortcut);
        connect(m_pick, &QAction::triggered, this, &DateTimeView::showCalendar);
        connect(m_edit, &QLineEdit::textEdited, this, &DateTimeView::enterText);
    }

protected:
    void refreshControls() override
    {
        m_edit->setPlaceholderText(form());
        m_pick->setVisible(hasDate());
        nameControl(m_edit, !caption().isEmpty() ? caption() : hasDate() ? tr("Date") : tr("Time"));
        // Text that is being typed stays as it is, though its value is spelled otherwise.
        if (const QString held = toQString(a2ui::displayText(value()));
            std::exchange(m_shownValue, held) != held) {
            const Moment moment(held);
            const QString text = textFor(moment.date, moment.time);
            m_zone = moment.zone;
            m_edit->setText(text.isEmpty() ? held : text);
        }
    }
    void placeControls(const QRect &rect) override { m_edit->setGeometry(rect); }

    QString complaint() const override
    {
        if (m_edit->text().trimmed().isEmpty())
            return {};
        const Moment typed(m_edit->text());
        if (!isWhole(typed))
            return tr("Write it as %1.").arg(form());
        const QString text = textFor(typed.date, typed.time);
        if (const QString least = boundOf("min"); text.left(least.size()) < least)
            return tr("The earliest is %1.").arg(least);
        if (const QString most = boundOf("max"); text.left(most.size()) > most)
            return tr("The latest is %1.").arg(most);
        return {};
    }

private:
    /// With neither enabled, the input would be of no use.
    bool hasDate() const { return given("enableDate").isTrue() || !given("enableTime").isTrue(); }
    bool hasTime() const { return given("enableTime").isTrue(); }
    bool isWhole(const Moment &typed) const
    {
        return hasDate() == typed.date.isValid() && hasTime() == typed.time.isValid();
    }
    QString form() const
    {
        return !hasTime() ? tr("YYYY-MM-DD") : hasDate() ? tr("YYYY-MM-DD HH:MM") : tr("HH:MM");
    }

    QString textFor(QDate date, QTime time) const
    {
        return ((hasDate() ? date.toString(Qt::ISODate) : QString()) + u' '
                + (hasTime() ? time.toString(u"HH:mm") : QString()))
            .trimmed();
    }

    QString boundOf(const char *property) const
    {
        const Moment bound(textOf(property));
        return hasDate() && !bound.date.isValid() ? QString() : textFor(bound.date, bound.time);
    }

    /// Text that draws a complaint is entered too, as in any field: the agent must get what the user sees.
    void enterText()
    {
        const Moment typed(m_edit->text());
        m_shownValue = isWhole(typed) ? textFor(typed.date, typed.time).replace(u' ', u'T') : m_edit->text();
        if (isWhole(typed) && hasTime())
            m_shownValue += ':' + typed.seconds + (typed.zone.isEmpty() ? m_zone : typed.zone);
        enter(m_shownValue.toStdString());
    }

    void showCalendar()
    {
        auto *calendar = new QCalendarWidget(this);
        calendar->setWindowFlag(Qt::Popup);
        calendar->setAttribute(Qt::WA_DeleteOnClose);
        calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
        for (const Qt::DayOfWeek day : {Qt::Saturday, Qt::Sunday})
            calendar->setWeekdayTextFormat(day, {});
        calendar->setMinimumDate(Moment(textOf("min")).date);
        calendar->setMaximumDate(Moment(textOf("max")).date);
        calendar->setSelectedDate(Moment(m_edit->text()).date);
        const auto take = [this, calendar](QDate date) {
            const QTime time = Moment(m_edit->text()).time;
            m_edit->setText(textFor(date, time.isValid() ? time : QTime(12, 0)));
            calendar->close();
            enterText();
        };
        connect(calendar, &QCalendarWidget::clicked, this, take);
        connect(calendar, &QCalendarWidget::activated, this, take);
        calendar->adjustSize();
        const QPoint below =
            m_edit->mapToGlobal(m_edit->rect().bottomRight()) - QPoint(calendar->width(), -px(4));
        const bool fits = below.y() + calendar->height() <= screen()->availableGeometry().bottom();
        calendar->move(below - QPoint(0, fits ? 0 : calendar->height() + m_edit->height() + px(8)));
        calendar->show();
        calendar->setFocus();
    }

    QLineEdit *m_edit;
    QAction *m_pick;
    QString m_shownValue;
    QString m_zone; ///< The agent's, which an edit keeps.
};

} // namespace

ComponentView *makeDateTimeView(SurfaceContext &surface, QWidget *parent)
{
    return new DateTimeView(surface, parent);
}

} // namespace sightglass
