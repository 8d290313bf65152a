#include "ui/debugger/call_wording.h"

#include "ui/chat/session_wording.h"
#include "ui/requests/text_labels.h"
#include "ui/theme/wording.h"

namespace sightglass {
namespace {

QString wordedCount(const std::optional<int64_t> &count, const QString &pattern)
{
    return count ? pattern.arg(numberText(*count)) : QString();
}

QString withParts(const QString &whole, QStringList parts)
{
    parts.removeAll(QString());
    return whole.isEmpty() || parts.isEmpty() ? whole : whole + " (" + parts.join(", ") + ')';
}

QString spendingWith(const Spending &spending, const QStringList &ofInput, const QStringList &ofOutput)
{
    const Usage &usage = spending.usage;
    QStringList parts{withParts(wordedCount(usage.inputTokens, QObject::tr("%1 in")), ofInput),
                      withParts(wordedCount(usage.outputTokens, QObject::tr("%1 out")), ofOutput)};
    if (!usage.inputTokens && !usage.outputTokens && usage.totalTokens)
        parts << countText(*usage.totalTokens, Noun::Token);
    parts << spentCostText(spending);
    parts.removeAll(QString());
    return (spending.lacksTokens && usage.hasTokens() ? "≥ " : "") + parts.join(" · ");
}

} // namespace

QString modelText(const std::string &model)
{
    return model.empty() ? QObject::tr("Unnamed model") : lineOf(model);
}

QString spentCostText(const Spending &spending)
{
    const QString amount = costText(spending.usage.cost);
    return amount.isEmpty() ? amount : (spending.lacksCost ? "≥ " : spending.isEstimate ? "≈ " : "") + amount;
}

QString spendingText(const Spending &spending)
{
    return spendingWith(spending, {}, {});
}

QString fullSpendingText(const Spending &spending)
{
    const auto part = [](const std::optional<int64_t> &count, const QString &pattern) {
        return count > 0 ? wordedCount(count, pattern) : QString();
    };
    const Usage &usage = spending.usage;
    return spendingWith(spending,
                        {part(usage.cachedInputTokens, QObject::tr("%1 cached")),
                         part(usage.cacheWriteInputTokens, QObject::tr("%1 written to the cache"))},
                        {part(usage.reasoningTokens, QObject::tr("%1 reasoning"))});
}

QString callTimeText(const std::optional<double> &milliseconds, bool isEstimate)
{
    return milliseconds ? (isEstimate ? "≈ " : "") + durationText(*milliseconds) : QString();
}

} // namespace sightglass
