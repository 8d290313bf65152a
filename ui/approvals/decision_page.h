#pragma once

#include "core/approvals/decision.h"
#include "ui/approvals/detail_page.h"

namespace sightglass {

/// One entry of the log.
class DecisionPage : public DetailPage
{
public:
    explicit DecisionPage(const QList<QAction *> &headerActions);

    void present(const Decision &decision);
    const Decision &decision() const { return m_decision; }

private:
    Decision m_decision;
};

} // namespace sightglass
