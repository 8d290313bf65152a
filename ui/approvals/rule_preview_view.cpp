#include "ui/approvals/rule_preview_view.h"

#include "core/inbox/approval_service.h"
#include "ui/approvals/parts.h"
#include "ui/theme/wording.h"

namespace sightglass {
namespace {

constexpr size_t mostCallsListed = 20;

QString summaryOf(const RulePreview &preview)
{
    const auto countOf = [&](Match match, bool isWaiting) {
        return qint64(std::ranges::count_if(preview.calls, [&](const RulePreview::Call &call) {
            return call.match == match && call.isWaiting == isWaiting;
        }));
    };
    QString summary =
        RulePreviewView::tr("It matches %1 of %2 waiting and %3 of the last %4 answered.")
            .arg(numberText(countOf(Match::Yes, true)), numberText(qint64(preview.waitingCount)),
                 numberText(countOf(Match::Yes, false)), numberText(qint64(preview.pastCount)));
    if (const qint64 doubtful = countOf(Match::Doubtful, true) + countOf(Match::Doubtful, false);
        doubtful > 0)
        summary += RulePreviewView::tr(" It would leave %1 more to you.").arg(numberText(doubtful));
    return summary;
}

void addLine(QBoxLayout &list, const RulePreview::Call &call)
{
    auto *match = new PillLabel;
    const Pill then = pillOf(call.choice);
    auto *state = new Label(Type::Secondary, call.isWaiting ? Color::Warning : then.hue,
                            call.isWaiting ? RulePreviewView::tr("Waiting") : then.text);
    auto *text =
        new Label(Type::Data, Color::Text, lineOf(call.action.name + ' ' + call.action.arguments.toText()));
    auto *thread = new Label(Type::Secondary, Color::Faint, lineOf(call.threadTitle));
    list.addWidget(widgetOf(column({2}, {row({10}, {Grow{text}, match}), row({8}, {state, Grow{thread}})})));
    match->setPill(call.match == Match::Yes
                       ? Pill{RulePreviewView::tr("Matches"), Color::Accent, Icon::Check}
                       : Pill{RulePreviewView::tr("Left to you"), Color::Warning, Icon::Info});
}

} // namespace

RulePreviewView::RulePreviewView(const ApprovalService &approvals)
    : m_approvals(approvals)
    , m_summary(paragraph({}, Type::Secondary, Color::Muted))
{
    setLayout(column({8}, {heading(tr("Calls that it matches")), m_summary}));
    connect(&approvals.queue(), &ApprovalQueue::changed, this, &RulePreviewView::read);
}

void RulePreviewView::setRule(std::optional<ApprovalRule> rule)
{
    m_rule = std::move(rule);
    read();
}

void RulePreviewView::showEvent(QShowEvent *)
{
    read();
}

// One reading at a time, so that fast typing cannot queue up one for every key.
void RulePreviewView::read()
{
    m_isStale = m_isReading;
    if (m_isReading || !isVisible())
        return;
    if (!m_rule)
        return present(tr("They are listed once the rule can be read."));
    m_isReading = true;
    previewRule(m_approvals, *m_rule, this, [this](Result<RulePreview> preview) {
        m_isReading = false;
        if (m_isStale)
            return read();
        if (!preview)
            return present(QString::fromStdString(preview.error().message));
        // What a person has turned down is what the author of a rule most needs to see.
        std::ranges::stable_partition(preview->calls, [](const RulePreview::Call &call) {
            return call.isWaiting || (call.choice && call.choice->kind != Choice::Kind::Approve);
        });
        present(summaryOf(*preview), preview->calls);
    });
}

void RulePreviewView::present(const QString &summary, std::span<const RulePreview::Call> calls)
{
    m_summary->setText(summary);
    delete std::exchange(m_list, nullptr);
    if (calls.empty())
        return;
    QBoxLayout *list = column({10, {14, 12, 14, 12}}, {});
    for (const RulePreview::Call &call : calls.first(std::min(calls.size(), mostCallsListed)))
        addLine(*list, call);
    if (calls.size() > mostCallsListed)
        list->addWidget(new Label(Type::Secondary, Color::Faint,
                                  tr("%1 more").arg(numberText(qint64(calls.size() - mostCallsListed)))));
    layout()->addWidget(m_list = new Card(list));
}

} // namespace sightglass
