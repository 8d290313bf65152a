#pragma once

#include "core/inbox/pending_approval.h"
#include "ui/approvals/detail_page.h"

class QCheckBox;
class QLineEdit;
class QToolButton;

namespace sightglass {

class CodeBox;
class ApprovalService;
class Dropdown;
class RulePreviewView;
class Segments;

/// Edits one rule, or makes a new one.
class RulePage : public DetailPage
{
    Q_OBJECT

public:
    explicit RulePage(ApprovalService &approvals);

    void present(size_t index);
    /// It does nothing until it has been saved. It can be kept to the thread of `origin`.
    void propose(const ApprovalRule &rule, ApprovalId origin);

signals:
    void saved(size_t index);
    /// The rule has been deleted, or was never made.
    void closed();

private:
    void fill(const ApprovalRule &rule, const std::string &threadId, const std::string &threadTitle);
    void fillExpiry(const ApprovalRule &rule);
    Result<ApprovalRule> rule() const;
    void refresh();
    void save();
    void remove();
    void switchOn(bool isOn);

    ApprovalService &m_approvals;
    std::optional<size_t> m_index;
    Segments *m_effect;
    QLineEdit *m_connection;
    QLineEdit *m_agent;
    QLineEdit *m_tool;
    CodeBox *m_arguments;
    std::string m_threadId; ///< The one that is on offer.
    QCheckBox *m_isForThread;
    Label *m_threadName = new Label(Type::Secondary, Color::Faint);
    QCheckBox *m_coversOtherClients;
    Dropdown *m_expiry;
    QCheckBox *m_isOn;
    RulePreviewView *m_preview;
    QAction *m_save;
    QAction *m_remove;
    QToolButton *m_removeButton;
    Label *m_status = new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap);
};

} // namespace sightglass
