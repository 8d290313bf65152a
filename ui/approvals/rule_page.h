#pragma once

#include "core/approvals/rule.h"
#include "ui/approvals/detail_page.h"

class QCheckBox;
class QLineEdit;
class QToolButton;

namespace sightglass {

class CodeBox;
class Desk;
class Segments;

/// Edits one rule, or makes a new one.
class RulePage : public DetailPage
{
    Q_OBJECT

public:
    explicit RulePage(Desk &desk);

    void present(size_t index);
    /// It does nothing until it has been saved.
    void propose(const ApprovalRule &rule);

signals:
    void saved(size_t index);
    /// The rule has been deleted, or was never made.
    void closed();

private:
    void fill(const ApprovalRule &rule);
    Result<ApprovalRule> rule() const;
    void refresh();
    void save();
    void remove();
    void switchOn(bool isOn);

    Desk &m_desk;
    std::optional<size_t> m_index;
    Segments *m_effect;
    QLineEdit *m_connection;
    QLineEdit *m_agent;
    QLineEdit *m_tool;
    CodeBox *m_arguments;
    QCheckBox *m_isOn;
    QAction *m_save;
    QAction *m_remove;
    QToolButton *m_removeButton;
    Label *m_status = new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap);
};

} // namespace sightglass
