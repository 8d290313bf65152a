#include "core/approvals/decision.h"

#include "core/json/text.h"

#include <QDateTime>

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

using Names = std::span<const std::string_view>;

// Both are in the order of their enumerations.
constexpr auto deliveryNames = std::to_array<std::string_view>(
    {"none", "saved", "sending", "accepted", "done", "not-sent", "unknown", "failed", "elsewhere"});
constexpr auto choiceNames =
    std::to_array<std::string_view>({"approve", "edit", "reject", "respond", "dismiss", "continue", "step"});

constexpr auto csvColumns = std::to_array<std::string_view>(
    {"time", "person", "rule", "decision", "tool", "prompt", "argumentsAsked", "argumentsSent", "reason",
     "response", "result", "detail", "connection", "agent", "threadTitle", "threadId", "runId", "requestId",
     "overruledRule"});

template <typename Enum>
std::optional<Enum> named(Names names, std::string_view name)
{
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(Enum(found - names.begin()));
}

std::string csvCell(const std::string &text)
{
    const bool couldBeFormula =
        trimmed(text).find_first_of("=+-@") == 0 || text.starts_with('\t') || text.starts_with('\r');
    std::string cell = couldBeFormula ? "\"'" : "\"";
    for (const char character : toValidUtf8(text))
        cell.append(character == '"' ? 2 : 1, character);
    return cell + '"';
}

} // namespace

std::string_view nameOf(DeliveryStage delivery)
{
    return deliveryNames[size_t(delivery)];
}

DeliveryStage deliveryNamed(std::string_view name)
{
    return named<DeliveryStage>(deliveryNames, name).value_or(DeliveryStage::Unknown);
}

bool isUnderWay(DeliveryStage delivery)
{
    return delivery == DeliveryStage::Saved || delivery == DeliveryStage::Sending
        || delivery == DeliveryStage::Accepted;
}

Json Decision::argumentsSent() const
{
    if (!choice || tool.empty() || delivery == DeliveryStage::NotSent)
        return {};
    if (choice->kind == Choice::Kind::Edit)
        return choice->value;
    return choice->kind == Choice::Kind::Approve ? asked : Json();
}

Json toJson(const Decision &decision)
{
    const Choice choice = decision.choice.value_or(Choice());
    const QString time = QDateTime::fromMSecsSinceEpoch(decision.at).toUTC().toString(Qt::ISODateWithMs);
    return Json::object({{"id", decision.id},
                         {"time", time.toStdString()},
                         {"person", Json::unlessEmpty(decision.person)},
                         {"rule", Json::unlessEmpty(decision.rule)},
                         {"overruledRule", Json::unlessEmpty(decision.overruledRule)},
                         {"decision", decision.choice ? Json(choiceNames[size_t(choice.kind)]) : Json()},
                         {"tool", Json::unlessEmpty(decision.tool)},
                         {"prompt", Json::unlessEmpty(decision.prompt)},
                         {"argumentsAsked", decision.asked},
                         {"argumentsSent", decision.argumentsSent()},
                         {"toolSent", Json::unlessEmpty(choice.tool)},
                         {"value", choice.value},
                         {"reason", Json::unlessEmpty(choice.reason)},
                         {"response", decision.response},
                         {"result", nameOf(decision.delivery)},
                         {"detail", Json::unlessEmpty(decision.detail)},
                         {"connection", decision.address},
                         {"connectionId", decision.connectionId},
                         {"agent", decision.agent},
                         {"threadKey", decision.threadKey},
                         {"threadTitle", decision.threadTitle},
                         {"threadId", decision.threadId},
                         {"runId", decision.runId},
                         {"requestId", decision.requestId},
                         {"row", decision.row}});
}

Decision decisionFrom(const Json &json)
{
    const auto kind = named<Choice::Kind>(choiceNames, json["decision"].string());
    const QString time = QString::fromStdString(json["time"].string());
    return {.id = json["id"].toInteger().value_or(0),
            .at = QDateTime::fromString(time, Qt::ISODateWithMs).toMSecsSinceEpoch(),
            .person = json["person"].string(),
            .rule = json["rule"].string(),
            .overruledRule = json["overruledRule"].string(),
            .connectionId = json["connectionId"].string(),
            .address = json["connection"].string(),
            .agent = json["agent"].string(),
            .threadKey = json["threadKey"].toInteger().value_or(0),
            .threadId = json["threadId"].string(),
            .threadTitle = json["threadTitle"].string(),
            .runId = json["runId"].string(),
            .requestId = json["requestId"].string(),
            .row = uint64_t(json["row"].toInteger().value_or(0)),
            .tool = json["tool"].string(),
            .prompt = json["prompt"].string(),
            .asked = json["argumentsAsked"],
            .choice = kind ? std::optional(Choice{*kind, json["value"], json["reason"].string(),
                                                  json["toolSent"].string()})
                           : std::nullopt,
            .response = json["response"],
            .delivery = deliveryNamed(json["result"].string()),
            .detail = json["detail"].string()};
}

std::string csvHeader()
{
    // Without a byte order mark, Excel reads the file in the system's old code page.
    std::string line = "\xEF\xBB\xBF";
    for (const std::string_view column : csvColumns)
        line += std::string(column) + (column == csvColumns.back() ? "\r\n" : ",");
    return line;
}

std::string csvLineOf(const Decision &decision)
{
    const Json json = toJson(decision);
    std::string line;
    for (const std::string_view column : csvColumns)
        line += csvCell(json[column].exists() ? json[column].toText() : "")
              + (column == csvColumns.back() ? "\r\n" : ",");
    return line;
}

} // namespace sightglass
