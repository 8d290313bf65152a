#include "ui/approvals/list_pane.h"

#include "core/inbox/approval_service.h"
#include "core/inbox/decision_log.h"
#include "core/workspace/workspace.h"
#include "ui/approvals/log_model.h"
#include "ui/approvals/parts.h"
#include "ui/approvals/queue_model.h"
#include "ui/approvals/rule_model.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/notices.h"

#include <QLineEdit>

namespace sightglass {

ListPane::ListPane(ApprovalService &approvals, SectionList &sections, Banner &banner)
    : m_approvals(approvals)
    , m_sections(sections)
    , m_banner(banner)
    , m_waiting(new QueueModel(approvals.queue(), QueueModel::Shows::Waiting, this))
    , m_expired(new QueueModel(approvals.queue(), QueueModel::Shows::Expired, this))
    , m_log(new LogModel(approvals, this))
    , m_rules(new RuleModel(approvals, this))
    , m_title(new Label(Type::PaneTitle, Color::Text))
    , m_order(new Dropdown)
    , m_filter(new QLineEdit)
    , m_list(new CardList)
    , m_empty(new EmptyState)
    , m_clear(makeAction(this, tr("Clear filter")))
{
    m_order->addItems({tr("As they came"), tr("Newest first"), tr("By deadline")});
    m_order->setAccessibleName(tr("Order"));
    m_filter->setAccessibleName(tr("Filter"));
    m_filter->setPlaceholderText(tr("Filter by tool, argument, thread or agent"));
    m_list->setAccessibleName(tr("Requests"));
    m_empty->offer(m_clear);
    QBoxLayout *header = row({4, {18, 0, 12, 0}}, {Grow{m_title}, m_order});
    makeFileActions();
    for (QAction *action : m_logActions + m_ruleActions) {
        QToolButton *button = textButton(action, ButtonKind::Quiet);
        header->addWidget(button);
        connect(action, &QAction::visibleChanged, button,
                [button, action] { button->setVisible(action->isVisible()); });
    }
    // The list stays, though with no height, so that it keeps the keyboard while it is empty.
    setLayout(
        column({}, {headerPane(header),
                    new Pane(Color::Canvas, Qt::BottomEdge, row({.margins = {12, 8, 12, 8}}, {m_filter})),
                    Grow{m_list}, Grow{m_empty}}));
    setFocusProxy(m_list);

    const auto applyFilter = [this] { m_list->cards().setFilter(filter()); };
    connect(m_filter, &QLineEdit::textChanged, this, applyFilter);
    connect(&sections, &SectionList::connectionChosen, this, applyFilter);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        m_list->setFocus();
        m_list->step(0);
    });
    connect(m_clear, &QAction::triggered, this, &ListPane::clearFilter);
    connect(m_order, &QComboBox::currentIndexChanged, this,
            [this](int order) { m_waiting->setOrder(QueueModel::Order(order)); });
    connect(m_log, &LogModel::failed, this, [this](const QString &sentence) { report(false, sentence); });
    connect(m_log, &LogModel::dataChanged, this, &ListPane::logChanged);
    connect(m_log, &LogModel::modelReset, this, &ListPane::logChanged);
    for (const CardModel *model : std::initializer_list<CardModel *>{m_waiting, m_expired, m_log, m_rules}) {
        connect(model, &CardModel::modelReset, this, &ListPane::refreshEmptyState);
        connect(model, &CardModel::rowsInserted, this, &ListPane::refreshEmptyState);
        connect(model, &CardModel::rowsRemoved, this, &ListPane::refreshEmptyState);
    }
    showSection(Section::Waiting);
}

void ListPane::showSection(Section section)
{
    m_section = section;
    m_sections.markCurrent(section);
    m_title->setText(nameOf(section));
    m_order->setVisible(section == Section::Waiting);
    for (QAction *action : m_logActions + m_ruleActions)
        action->setVisible(section == (m_logActions.contains(action) ? Section::Answered : Section::Rules));
    m_list->showModel(std::array<CardModel *, 4>{m_waiting, m_log, m_expired, m_rules}[size_t(section)]);
    m_list->cards().setFilter(filter());
    refreshEmptyState();
}

const Decision *ListPane::decision(qint64 id) const
{
    const int row = m_log->rowOf(id);
    return row < 0 ? nullptr : &m_log->decisionAt(row);
}

void ListPane::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

void ListPane::clearFilter()
{
    m_filter->clear();
    m_sections.showAllConnections();
}

LogFilter ListPane::filter() const
{
    return {m_filter->text(), m_sections.connectionId()};
}

void ListPane::makeFileActions()
{
    const auto add = [this](QList<QAction *> &actions, const QString &text, const QString &label,
                            const std::function<void()> &act) {
        actions << makeAction(this, text);
        actions.last()->setIconText(label);
        connect(actions.last(), &QAction::triggered, this, act);
    };
    add(m_logActions, tr("Export the decisions as CSV"), tr("CSV"),
        [this] { exportLog("decisions.csv", true); });
    add(m_logActions, tr("Export the decisions as JSON Lines"), tr("JSONL"),
        [this] { exportLog("decisions.jsonl", false); });
    for (QAction *action : std::as_const(m_logActions))
        action->setIcon(themedIcon(Icon::Download));
    add(m_ruleActions, tr("Import rules"), tr("Import"), [this] {
        chooseFilesToOpen(this, tr("Import rules"), [this](const QString &path) {
            const Result<size_t> added = m_approvals.importRules(path);
            report(bool(added),
                   added ? tr("Imported %1, switched off.").arg(countText(qint64(*added), Noun::NewRule))
                         : QString::fromStdString(added.error().message));
        });
    });
    add(m_ruleActions, tr("Export rules"), tr("Export"), [this] {
        chooseFileToSave(this, tr("Export rules"), "rules.json", [this](const QString &path) {
            const Result<> saved = m_approvals.exportRules(path);
            report(bool(saved), saved ? tr("Saved the rules as %1").arg(path)
                                      : QString::fromStdString(saved.error().message));
        });
    });
}

void ListPane::exportLog(const QString &name, bool asCsv)
{
    chooseFileToSave(this, tr("Export the decisions"), name, [this, asCsv](const QString &path) {
        sightglass::exportLog(
            m_approvals.workspace().store(), filter(), path, asCsv ? LogFormat::Csv : LogFormat::JsonLines,
            this, [this, path](const Result<qint64> &count) {
                report(bool(count), count ? tr("Saved %1 as %2").arg(countText(*count, Noun::Decision), path)
                                          : QString::fromStdString(count.error().message));
            });
    });
}

void ListPane::report(bool wentWell, const QString &sentence)
{
    m_banner.present(wentWell ? Icon::CircleCheck : Icon::CircleX, wentWell ? Color::Success : Color::Danger,
                     sentence);
}

void ListPane::refreshEmptyState()
{
    const bool isEmpty = m_list->cards().rowCount() == 0;
    const bool isFiltered = filter() != LogFilter();
    const std::array sentences{tr("Nothing is waiting for you"), tr("Nothing has been decided yet"),
                               tr("Nothing has expired"), tr("There are no rules")};
    m_list->setMaximumHeight(isEmpty ? 0 : QWIDGETSIZE_MAX);
    m_empty->setVisible(isEmpty);
    m_clear->setVisible(isEmpty && isFiltered);
    m_empty->present(
        Icon::CircleCheck, Color::Faint, isFiltered ? tr("Nothing matches") : sentences[size_t(m_section)],
        m_section == Section::Rules && !isFiltered ? tr("Make one from a request that is waiting.")
                                                   : QString());
}

} // namespace sightglass
