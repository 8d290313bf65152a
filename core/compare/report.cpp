#include "core/compare/report.h"

#include "core/json/text.h"
#include "core/replay/turns.h"

#include <cmath>
#include <utility>

namespace sightglass {
namespace {

using Measure = Comparison::Measure;
using Pair = Comparison::Pair;

std::string amountText(std::optional<double> amount, bool isTime)
{
    return amount ? std::to_string(std::llround(*amount)) + (isTime ? " ms" : "") : "unknown";
}

/// The space behind the last word stays outside the marks.
std::string between(std::string_view opening, std::string_view words, std::string_view closing)
{
    const size_t end = words.find_last_not_of(" \n") + 1;
    const std::string_view marked = end == 0 ? words : words.substr(0, end);
    return words.empty()
             ? ""
             : std::string(opening).append(marked).append(closing).append(words.substr(marked.size()));
}

std::string markedText(const Pair &pair, const std::vector<Passage> &passages)
{
    std::string text;
    for (const Passage &passage : withLittleContext(passages)) {
        if (!passage.differs || !pair.left || !pair.right)
            text += pair.right ? passage.right : passage.left;
        else
            text += between("[-",
                            passage.right.empty() || trimmed(passage.left).empty() ? passage.left
                                                                                   : trimmed(passage.left),
                            "-]")
                  + between("{+", passage.right, "+}");
    }
    return text;
}

std::string indented(std::string_view text)
{
    std::string lines = "    ";
    for (const char letter : text)
        lines.append(1, letter).append(letter == '\n' ? "    " : "");
    return lines + '\n';
}

std::string_view changeOf(const Pair &pair)
{
    return !pair.differs ? "same" : !pair.right ? "removed" : !pair.left ? "added" : "changed";
}

Json toJson(const std::optional<ComparedItem> &item)
{
    if (!item)
        return {};
    Json json = Json::object({{"durationMs", item->duration > 0 ? Json(item->duration) : Json()}});
    for (const ComparedItem::Field &field : item->fields)
        json.set(field.label.empty() ? "text" : field.label, field.text);
    return json;
}

} // namespace

std::string reportOf(const Pair &pair)
{
    const char sign = !pair.differs ? ' ' : !pair.right ? '-' : !pair.left ? '+' : '~';
    std::string lines = std::string{sign, ' '} + pair.item().title();
    if (pair.left && pair.right && pair.left->duration > 0 && pair.right->duration > 0)
        lines += " (" + amountText(pair.left->duration, true) + " -> "
               + amountText(pair.right->duration, true) + ')';
    lines += '\n';
    for (size_t index = 0; index < pair.fields.size(); ++index) {
        const std::string &label = pair.item().fields[index].label;
        if (const std::string text = markedText(pair, pair.fields[index]); !text.empty())
            lines += indented(label.empty() ? text : (label + ": ").append(text));
    }
    return harmlessInTerminal(lines);
}

std::string reportOf(const Comparison &comparison, Listing listing)
{
    std::string report;
    size_t skipped = 0;
    const auto reportSkipped = [&] {
        if (const size_t count = std::exchange(skipped, 0))
            report += "  (" + std::to_string(count) + " the same)\n";
    };
    for (const Pair &pair : comparison.pairs) {
        if (!pair.differs && listing == Listing::Differences) {
            ++skipped;
            continue;
        }
        reportSkipped();
        report += reportOf(pair);
    }
    reportSkipped();
    report += '\n';
    for (const Measure &measure : comparison.measures) {
        const std::string growth = measure.growthText();
        report += std::string(nameOf(measure.kind)) + ": " + amountText(measure.left, measure.isTime())
                + " -> " + amountText(measure.right, measure.isTime())
                + (growth.empty() ? "" : " (" + growth + ')') + '\n';
    }
    if (const size_t paired = comparison.pairedIdCount)
        report += std::to_string(paired) + (paired == 1 ? " generated id was" : " generated ids were")
                + " paired.\n";
    const size_t count = comparison.differenceCount();
    report += count == 0 ? "No differences."
                         : std::to_string(count) + (count == 1 ? " difference." : " differences.");
    return report + '\n';
}

Json toJson(const Comparison &comparison)
{
    Json items = Json::array();
    for (const Pair &pair : comparison.pairs) {
        items.append(Json::object({{"title", pair.item().title()},
                                   {"change", changeOf(pair)},
                                   {"a", toJson(pair.left)},
                                   {"b", toJson(pair.right)}}));
    }
    Json measures = Json::array();
    for (const Measure &measure : comparison.measures) {
        measures.append(Json::object({{"name", nameOf(measure.kind)},
                                      {"a", measure.left ? Json(*measure.left) : Json()},
                                      {"b", measure.right ? Json(*measure.right) : Json()}}));
    }
    return Json::object({{"differences", comparison.differenceCount()},
                         {"pairedIds", comparison.pairedIdCount},
                         {"items", items},
                         {"measures", measures}});
}

std::string_view nameOf(Measure::Kind kind)
{
    constexpr auto names =
        std::to_array<std::string_view>({"duration", "time to first text", "input tokens", "output tokens"});
    return names.at(size_t(kind));
}

} // namespace sightglass
