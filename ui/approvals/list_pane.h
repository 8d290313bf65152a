#pragma once

#include "ui/approvals/section_list.h"

class QLineEdit;

namespace sightglass {

class Banner;
class CardList;
class Dropdown;
class EmptyState;
class Label;
class LogModel;
class QueueModel;
class RuleModel;
struct Decision;
struct LogFilter;

/// The middle pane: one section's rows, their filter, and what can be done with all of them.
class ListPane : public QWidget
{
    Q_OBJECT

public:
    /// What `banner` says is shown above the whole view.
    ListPane(ApprovalService &approvals, SectionList &sections, Banner &banner);

    void showSection(Section section);
    Section section() const { return m_section; }
    CardList &list() const { return *m_list; }
    /// Null if the log's rows do not have it.
    const Decision *decision(qint64 id) const;
    void focusFilter();
    void clearFilter();

signals:
    /// A row of the log has changed.
    void logChanged();

private:
    LogFilter filter() const;
    void makeFileActions();
    void exportLog(const QString &name, bool asCsv);
    void report(bool wentWell, const QString &sentence);
    void refreshEmptyState();

    ApprovalService &m_approvals;
    SectionList &m_sections;
    Banner &m_banner;
    Section m_section = Section::Waiting;
    QueueModel *m_waiting;
    QueueModel *m_expired;
    LogModel *m_log;
    RuleModel *m_rules;
    Label *m_title;
    Dropdown *m_order;
    QLineEdit *m_filter;
    CardList *m_list;
    EmptyState *m_empty;
    QAction *m_clear;
    QList<QAction *> m_logActions;
    QList<QAction *> m_ruleActions;
};

} // namespace sightglass
