#include "ui/search/command_palette.h"

#include "core/overloaded.h"
#include "core/store/store.h"
#include "core/workspace/workspace.h"
#include "ui/search/search_field.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace sightglass {

CommandPalette::CommandPalette(Workspace &workspace, QWidget *window)
    : QWidget(window)
    , m_workspace(workspace)
    , m_toggle(makeAction(window, tr("Search threads and commands"), tr("Ctrl+K"), Icon::Search))
    , m_field(new SearchField(m_toggle->text()))
    , m_model(new EntryModel(this))
    , m_list(new EntryList(m_model))
    , m_note(new Label(Type::Interface, Color::Faint, {}, Label::Overflow::Wrap))
    , m_card(widgetOf(column({6, {8, 8, 8, 8}}, {m_field, m_note, Grow{m_list}})))
{
    m_card->setParent(this);
    m_note->setMargin(12);
    m_list->setAccessibleName(tr("Results"));
    m_list->setFocusPolicy(Qt::NoFocus);
    hide();
    window->installEventFilter(this);

    connect(m_toggle, &QAction::triggered, this, [this] { isVisible() ? dismiss() : open(); });
    connect(m_field, &SearchField::textEdited, this, &CommandPalette::search);
    connect(m_field, &SearchField::dismissed, this, &CommandPalette::dismiss);
    connect(m_field, &SearchField::stepped, this, &CommandPalette::step);
    connect(m_field, &SearchField::entered, this, [this] { choose(m_list->currentIndex().row()); });
    connect(m_list, &EntryList::rowChosen, this, &CommandPalette::choose);
    // A shortcut has led somewhere behind it.
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget *, const QWidget *now) {
        if (now && now->window() == parentWidget() && !isAncestorOf(now))
            hide();
    });
}

bool CommandPalette::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Resize && isVisible())
        arrange();
    return false;
}

void CommandPalette::paintEvent(QPaintEvent *)
{
    QColor veil = Theme(Scheme::Dark).color(Color::Chrome);
    veil.setAlphaF(theme().scheme() == Scheme::Dark ? 0.6F : 0.25F);
    QPainter painter(this);
    painter.fillRect(rect(), veil);
    paintBox(painter, m_card->geometry(), metrics::bubbleRadius, theme().color(Color::Raised),
             theme().buttonOutline());
}

void CommandPalette::mousePressEvent(QMouseEvent *event)
{
    if (!m_card->geometry().contains(event->position().toPoint()))
        dismiss();
}

bool CommandPalette::focusNextPrevChild(bool next)
{
    step(next ? 1 : -1);
    return true;
}

void CommandPalette::open()
{
    m_formerFocus = window()->focusWidget();
    m_commands = commandsOf(*window());
    m_commands.removeAll(m_toggle);
    m_field->clear();
    search();
    raise();
    show();
    m_field->setFocus();
}

void CommandPalette::dismiss()
{
    m_choosesFirstHit = false;
    if (m_formerFocus)
        m_formerFocus->setFocus();
    hide();
}

void CommandPalette::search()
{
    m_isSearching = true;
    m_choosesFirstHit = false;
    m_list->setCurrentIndex({});
    present({});
    m_workspace.store().search(m_field->text(), this, [this](const Result<QList<SearchHit>> &hits) {
        m_isSearching = false;
        present(hits ? *hits : QList<SearchHit>());
        if (!hits)
            m_note->showText(QString::fromStdString(hits.error().message));
        if (std::exchange(m_choosesFirstHit, false))
            choose(m_list->currentIndex().row());
    });
}

// Hits come last and later, so they never move what the user is about to choose.
void CommandPalette::present(const QList<SearchHit> &hits)
{
    const QString query = m_field->text();
    const QList<PaletteChoice> commands = commandChoices(m_commands, query);
    const QList<PaletteChoice> threads = threadChoices(m_workspace, query);
    m_choices =
        (query.trimmed().isEmpty() ? threads + commands : commands + threads) + hitChoices(m_workspace, hits);

    QList<ListEntry> entries;
    for (const PaletteChoice &choice : std::as_const(m_choices))
        entries.append(choice.entry);
    m_model->setEntries(entries);
    m_list->doItemsLayout();
    m_note->showText(entries.isEmpty() && !m_isSearching ? tr("No command, title or message matches.")
                                                         : QString());
    if (!m_list->currentIndex().isValid()) {
        m_list->setCurrentIndex(m_model->index(1));
        m_list->scrollToTop();
    }
    arrange();
}

// The card keeps its size while results come and go.
void CommandPalette::arrange()
{
    const Theme &look = theme();
    setGeometry(parentWidget()->rect());
    const int top = std::min(look.px(88), height() / 8);
    const QSize card(std::min(look.px(680), width() - look.px(32)),
                     std::min(look.px(480), height() - 2 * top));
    m_card->setGeometry({QPoint((width() - card.width()) / 2, top), card});
}

void CommandPalette::step(int steps)
{
    if (m_choices.isEmpty())
        return;
    int row = std::clamp(m_list->currentIndex().row() + steps, 1, int(m_choices.size()) - 1);
    if (m_choices[row].entry.isHeading)
        row += steps > 0 ? 1 : -1;
    m_list->setCurrentIndex(m_model->index(row));
    if (row == 1)
        m_list->scrollToTop();
}

void CommandPalette::choose(int row)
{
    const PaletteChoice choice = m_choices.value(row);
    if (std::holds_alternative<std::monostate>(choice.target)) {
        m_choosesFirstHit = m_isSearching && m_choices.isEmpty();
        return;
    }
    dismiss();
    std::visit(Overloaded{[](std::monostate) {},
                          [](const QPointer<QAction> &command) {
                              if (command)
                                  command->trigger();
                          },
                          [this](ThreadKey key) { emit threadChosen(key); },
                          [this](const SearchHit &hit) { emit hitChosen(hit); }},
               choice.target);
}

} // namespace sightglass
