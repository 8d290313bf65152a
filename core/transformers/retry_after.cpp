#include "core/transformers/retry_after.h"

#include "core/json/text.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <sstream>

namespace sightglass {
namespace {

/// Unix milliseconds, from any of the three forms that HTTP allows.
std::optional<double> parseHttpDate(std::string_view text)
{
    using namespace std::chrono;
    for (const char *format : {"%a, %d %b %Y %H:%M:%S", "%A, %d-%b-%y %H:%M:%S", "%a %b %e %H:%M:%S %Y"}) {
        std::istringstream stream{std::string(text)};
        stream.imbue(std::locale::classic());
        std::tm parts{};
        if (!(stream >> std::get_time(&parts, format)) || parts.tm_year == 0)
            continue;
        const sys_days date = year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
        const sys_seconds time = date + hours(parts.tm_hour) + minutes(parts.tm_min) + seconds(parts.tm_sec);
        return 1000 * double(time.time_since_epoch().count());
    }
    return std::nullopt;
}

/// HTTP has whole seconds, and some rate limiters send fractions.
std::optional<double> parseSeconds(std::string_view text)
{
    constexpr double mostSeconds = 1e9;
    // The standard library of macOS cannot read a fraction without a locale.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double seconds = 0;
    const bool isValid = text.find_first_not_of("0123456789.") == std::string_view::npos && stream >> seconds
                      && stream.eof() && seconds <= mostSeconds;
    return isValid ? std::optional(seconds) : std::nullopt;
}

} // namespace

std::optional<RetryAfter> RetryAfter::of(const Entry::Response &response, double receivedAt)
{
    const std::string_view value = trimmed(headerValue(response.headers, "retry-after"));
    if (response.status < 400 || value.empty())
        return std::nullopt;
    const auto waiting = [&](double milliseconds, const std::string &words) {
        return RetryAfter{response.status, receivedAt > 0 ? receivedAt + std::max(milliseconds, 0.0) : 0,
                          "The server asks to wait " + words + '.'};
    };
    if (const std::optional<double> seconds = parseSeconds(value))
        return waiting(1000 * *seconds, abbreviated(value, 20) + (*seconds == 1 ? " second" : " seconds"));
    const std::optional<double> date = parseHttpDate(value);
    if (!date)
        return std::nullopt;
    // The date is by the server's clock, which may not agree with ours.
    const double now = parseHttpDate(headerValue(response.headers, "date")).value_or(receivedAt);
    return waiting(*date - now, "until " + abbreviated(value, 40));
}

bool RetryAfter::isDescribedBy(std::string_view text) const
{
    return text.find('(' + codeOfStatus(status) + ')') != std::string_view::npos;
}

std::string RetryAfter::addedTo(std::string text) const
{
    if (text.find(sentence) != std::string::npos)
        return text;
    const bool endsSentence = text.ends_with('.') || text.ends_with('!') || text.ends_with('?');
    return text.append(endsSentence ? " " : ". ").append(sentence);
}

} // namespace sightglass
