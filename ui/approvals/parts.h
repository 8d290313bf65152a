#pragma once

#include "core/approvals/decision.h"
#include "ui/requests/choosers.h"
#include "ui/requests/text_labels.h"
#include "ui/widgets/layout.h"

// The small pieces and the words that the views of this folder share.
namespace sightglass {

struct PendingApproval;

/// Of each value, until all is asked for.
inline constexpr int linesOnAPage = 18;

/// An edge and a raised surface around `content`.
class Card : public QWidget
{
public:
    explicit Card(QLayout *content);

protected:
    void paintEvent(QPaintEvent *event) override;
};

Label *heading(const QString &text);
QWidget *headerPane(QLayout *content);

QString titleOf(const PendingApproval &pending);
QString titleOf(const Decision &decision);
/// "< 1 min", "9 min", "3 h", "2 d".
QString spanText(double milliseconds);
/// The time of day, with the date unless that is today's.
QString momentText(double unixMilliseconds);
Pill pillOf(DeliveryStage delivery);
Pill pillOf(const std::optional<Choice> &choice);

} // namespace sightglass
