#include "core/surfaces/formats.h"

#include <QDateTime>
#include <QLocale>
#include <QTimeZone>

#include <array>
#include <charconv>
#include <cmath>

namespace sightglass::a2ui {
namespace {

constexpr int mostDecimals = 20;
constexpr auto currencySymbols =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"USD", "$"},
                                                                  {"EUR", "€"},
                                                                  {"GBP", "£"},
                                                                  {"JPY", "¥"},
                                                                  {"INR", "₹"},
                                                                  {"KRW", "₩"},
                                                                  {"ILS", "₪"},
                                                                  {"VND", "₫"},
                                                                  {"PHP", "₱"},
                                                                  {"CNY", "CN¥"},
                                                                  {"CAD", "CA$"},
                                                                  {"AUD", "A$"},
                                                                  {"BRL", "R$"},
                                                                  {"MXN", "MX$"},
                                                                  {"HKD", "HK$"},
                                                                  {"NZD", "NZ$"},
                                                                  {"TWD", "NT$"}});

void addOne(std::string &digits)
{
    auto digit = digits.rbegin();
    for (; digit != digits.rend() && *digit == '9'; ++digit)
        *digit = '0';
    if (digit == digits.rend())
        digits.insert(0, "1");
    else
        ++*digit;
}

QString fieldOf(const QDateTime &moment, QChar letter, qsizetype count)
{
    const auto padded = [count](int number) { return QString::number(number).rightJustified(count, u'0'); };
    const QLocale english = QLocale::c();
    const QLocale::FormatType length = count >= 4 ? QLocale::LongFormat : QLocale::ShortFormat;
    const QDate date = moment.date();
    const QTime time = moment.time();
    switch (letter.unicode()) {
    case 'y':
    case 'Y':
        return padded(count == 2 ? date.year() % 100 : date.year());
    case 'M':
    case 'L':
        return count >= 3 ? english.monthName(date.month(), length) : padded(date.month());
    case 'E':
        return english.dayName(date.dayOfWeek(), length);
    case 'd':
        return padded(date.day());
    case 'H':
        return padded(time.hour());
    case 'h':
        return padded((time.hour() + 11) % 12 + 1);
    case 'm':
        return padded(time.minute());
    case 's':
        return padded(time.second());
    case 'a':
        return time.hour() < 12 ? QStringLiteral("AM") : QStringLiteral("PM");
    default:
        return {count, letter};
    }
}

} // namespace

std::string formatNumber(double value, std::optional<int> decimals, bool grouped)
{
    // The shortest digits that read back as `value` are the ones that the agent wrote.
    std::array<char, 400> buffer{};
    const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(value),
                                       std::chars_format::fixed);
    std::string digits(buffer.data(), written.ptr);
    const size_t point = std::min(digits.find('.'), digits.size());
    const size_t places = std::clamp(decimals.value_or(3), 0, mostDecimals);
    digits.erase(point, 1);
    digits.resize(point + places + 1, '0');
    const bool roundsUp = digits.back() >= '5';
    digits.pop_back();
    if (roundsUp)
        addOne(digits);

    std::string fraction = digits.substr(digits.size() - places);
    digits.resize(digits.size() - places);
    if (!decimals)
        fraction.erase(fraction.find_last_not_of('0') + 1);
    for (size_t rest = digits.size(); grouped && rest > 3; rest -= 3)
        digits.insert(rest - 3, ",");
    return (value < 0 ? "-" : "") + digits + (fraction.empty() ? "" : '.' + fraction);
}

std::string formatCurrency(double value, std::string_view currency, int decimals, bool grouped)
{
    const std::string code = QString::fromUtf8(currency.data(), currency.size()).toUpper().toStdString();
    const auto known =
        std::ranges::find(currencySymbols, code, &decltype(currencySymbols)::value_type::first);
    const std::string symbol = known != currencySymbols.end() ? std::string(known->second)
                             : code.empty()                   ? code
                                                              : code + "\u00A0";
    return (value < 0 ? "-" : "") + symbol + formatNumber(std::abs(value), decimals, grouped);
}

std::string formatDate(std::string_view iso, std::string_view pattern)
{
    // Read as UTC, a time that the local zone skips is still a time.
    constexpr qsizetype dateLength = 10;
    const QString text = QString::fromUtf8(iso.data(), iso.size());
    const QDate date = QDate::fromString(text.left(dateLength), Qt::ISODate);
    QString clock = text.mid(dateLength + 1);
    const auto startsZone = [](QChar each) { return each == u'Z' || each == u'+' || each == u'-'; };
    clock.truncate(std::ranges::find_if(clock, startsZone) - clock.begin());
    const QTime time = clock.isEmpty() ? QTime(0, 0) : QTime::fromString(clock, Qt::ISODateWithMs);
    if (!date.isValid() || !time.isValid())
        return {};
    const QDateTime moment = QDateTime(date, time, QTimeZone::utc()).toUTC();
    if (pattern == "ISO")
        return QDateTime::fromString(text, Qt::ISODateWithMs).timeSpec() == Qt::LocalTime
                 ? moment.toString(Qt::ISODateWithMs).toStdString()
                 : QDateTime::fromString(text, Qt::ISODateWithMs)
                       .toUTC()
                       .toString(Qt::ISODateWithMs)
                       .toStdString();

    const QString letters = QString::fromUtf8(pattern.data(), pattern.size());
    QString result;
    bool isQuoted = false;
    for (qsizetype at = 0, count = 0; at < letters.size(); at += count) {
        const QChar letter = letters[at];
        for (count = 1; at + count < letters.size() && letters[at + count] == letter;)
            ++count;
        if (letter == u'\'') {
            result += QString(count / 2, letter);
            isQuoted ^= count % 2 == 1;
        } else {
            result += isQuoted ? QString(count, letter) : fieldOf(moment, letter, count);
        }
    }
    return result.toStdString();
}

} // namespace sightglass::a2ui
