#include "ui/chat/session_wording.h"

#include "core/reducers/session_info.h"
#include "ui/requests/text_labels.h"
#include "ui/theme/wording.h"

#include <QLocale>
#include <QStringList>

#include <cmath>

namespace sightglass {

extension::SettingChoice currentChoiceOf(const extension::Setting &setting)
{
    for (const Json &choice : setting.choices.items()) {
        if (choice["id"].is(setting.current))
            return extension::fromValue<extension::SettingChoice>(choice);
    }
    return {setting.current, setting.current.empty() ? setting.label : setting.current};
}

QString skipsApprovalsText(const QString &label)
{
    return QObject::tr("%1: acts without asking").arg(label);
}

QString approvalsWarningOf(const SessionInfo &session)
{
    constexpr int longestLabel = 24;
    for (const auto &setting : extension::listFrom<extension::Setting>(session.settings)) {
        if (const extension::SettingChoice current = currentChoiceOf(setting); current.skipsApprovals)
            return skipsApprovalsText(lineOf(current.label).left(longestLabel));
    }
    return {};
}

std::optional<int> percentUsed(const extension::ContextUse &use)
{
    if (!use.used || !use.size || *use.size <= 0)
        return std::nullopt;
    return int(std::clamp(std::ceil(100 * double(*use.used) / double(*use.size)), 0.0, 100.0));
}

QString contextText(const extension::ContextUse &use)
{
    if (!use.used)
        return {};
    return use.size ? QObject::tr("%1 of %2").arg(numberText(*use.used), numberText(*use.size))
                    : numberText(*use.used);
}

QString costText(const Cost &cost)
{
    QStringList parts;
    for (const auto &[currency, sum] : cost) {
        // A call may cost a small part of a cent, which is not nothing.
        const int decimals = sum <= 0 || sum >= 0.1 ? 2 : std::min(1 - int(std::floor(std::log10(sum))), 8);
        const QString amount = QLocale(QLocale::English).toString(std::max(sum, 0.0), 'f', decimals);
        parts << (currency == "USD" ? '$' + amount : (amount + ' ' + lineOf(currency)).trimmed());
    }
    return parts.join(" + ");
}

} // namespace sightglass
