#pragma once

#include "core/inbox/rule_preview.h"

#include <QWidget>

namespace sightglass {

class Label;

/// Lists the waiting and past calls that a rule matches, while it is being written.
class RulePreviewView : public QWidget
{
    Q_OBJECT

public:
    explicit RulePreviewView(const ApprovalService &approvals);

    /// Takes nothing for a rule that cannot be read.
    void setRule(std::optional<ApprovalRule> rule);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void read();
    void present(const QString &summary, std::span<const RulePreview::Call> calls = {});

    const ApprovalService &m_approvals;
    std::optional<ApprovalRule> m_rule;
    Label *m_summary;
    QWidget *m_list = nullptr;
    bool m_isReading = false;
    bool m_isStale = false; ///< Something has changed since the reading began.
};

} // namespace sightglass
