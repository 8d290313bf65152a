#include "core/approvals/pattern.h"

#include "core/json/text.h"

#include <QRegularExpression>

namespace sightglass {

std::optional<bool> matchesPattern(const std::string &pattern, const std::string &text, int mostSteps)
{
    static const QRegularExpression javaScriptEscape(
        R"((?<!\\)((?:\\\\)*)\\u\{?((?<=\{)\w+(?=\})|\w{4})\}?)");
    // PCRE counts its steps afresh from each place that it starts at, so the search is part of the pattern.
    const QRegularExpression expression(
        QStringLiteral(R"((*LIMIT_MATCH=%1)(*NO_JIT)\A[\s\S]*?(?:)").arg(mostSteps)
        + QString::fromStdString(pattern).replace(javaScriptEscape, R"(\1\x{\2})") + u')');
    if (!expression.isValid())
        return std::nullopt;
    const QRegularExpressionMatch match = expression.match(QString::fromStdString(toValidUtf8(text)));
    return match.isValid() ? std::optional(match.hasMatch()) : std::nullopt;
}

} // namespace sightglass
