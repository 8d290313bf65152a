#include "ui/chat/run_facts.h"

#include "core/transcript/summary.h"
#include "ui/chat/session_wording.h"
#include "ui/theme/wording.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QDateTime>

namespace sightglass {
namespace {

struct Fact {
    QString name;
    QString value; ///< Empty if unknown.
    bool onlyIfKnown = false;
};

QString tokensText(const std::optional<int64_t> &count)
{
    return count ? numberText(*count) : QString();
}

QString startText(const Run &run)
{
    constexpr double latestDate = 1e15;
    if (run.startedAt <= 0 || run.startedAt > latestDate)
        return {};
    const QDateTime start = QDateTime::fromMSecsSinceEpoch(qint64(run.startedAt));
    return start.toString(start.date() == QDate::currentDate() ? "HH:mm:ss" : "yyyy-MM-dd HH:mm:ss");
}

QString outcomeText(const Run &run)
{
    if (run.outcome == Outcome::None)
        return {};
    const QString name = run.stoppedByUser ? RunFacts::tr("stopped")
                                           : QString::fromStdString(std::string(nameOf(run.outcome)));
    const bool timed = run.startedAt > 0 && run.endedAt > 0;
    return timed ? name + " · " + durationText(run.endedAt - run.startedAt) : name;
}

QList<Fact> factsOf(const Summary &summary)
{
    const Run &run = summary.run;
    const auto use = extension::fromValue<extension::ContextUse>(summary.session.contextUse);
    return {{RunFacts::tr("Run"), QString::fromStdString(run.id)},
            {RunFacts::tr("Thread"), QString::fromStdString(summary.threadId)},
            {RunFacts::tr("Rebuilt"), run.isRebuilt ? RunFacts::tr("from saved history") : QString(), true},
            {RunFacts::tr("Started"), startText(run)},
            {RunFacts::tr("Outcome"), outcomeText(run)},
            {RunFacts::tr("Tokens in"), tokensText(run.usage.inputTokens)},
            {RunFacts::tr("Of those, cached"), tokensText(run.usage.cachedInputTokens), true},
            {RunFacts::tr("Tokens out"), tokensText(run.usage.outputTokens)},
            {RunFacts::tr("Of those, reasoning"), tokensText(run.usage.reasoningTokens), true},
            {RunFacts::tr("Context"), contextText(use), true},
            {RunFacts::tr("Cost of the thread"), costText(summary.threadUsage.cost), true}};
}

} // namespace

RunFacts::RunFacts()
{
    QBoxLayout *table = column({}, {});
    for (const Fact &fact : factsOf({})) {
        auto *value = new Label(Type::Data, Color::Muted);
        value->setObjectName(fact.name);
        value->setAlignment(Qt::AlignRight);
        value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_values.append(value);
        table->addWidget(widgetOf(
            row({16, {0, 3, 0, 3}}, {new Label(Type::Secondary, Color::Faint, fact.name), Grow{value}})));
    }
    setLayout(table);
}

void RunFacts::present(const Summary &summary)
{
    const QList<Fact> facts = factsOf(summary);
    for (int index = 0; index < facts.size(); ++index) {
        const bool known = !facts[index].value.isEmpty();
        m_values[index]->setText(known ? facts[index].value : "–");
        m_values[index]->parentWidget()->setVisible(known || !facts[index].onlyIfKnown);
    }
}

} // namespace sightglass
