#pragma once

#include "core/desk/rule_preview.h"

#include <QWidget>

namespace sightglass {

class Label;

/// Lists the waiting and past calls that a rule matches, while it is being written.
class RulePreviewView : public QWidget
{
    Q_OBJECT

public:
    explicit RulePreviewView(const Desk &desk);

    /// Takes nothing for a rule that cannot be read.
    void setRule(std::optional<ApprovalRule> rule);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void read();
    void present(const QString &summary, std::span<const RulePreview::Call> calls = {});

    const Desk &m_desk;
    std::optional<ApprovalRule> m_rule;
    Label *m_summary;
    QWidget *m_list = nullptr;
    bool m_isReading = false;
    bool m_isStale = false; ///< Something has changed since the reading began.
};

} // namespace sightglass
