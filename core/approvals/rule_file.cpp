#include "core/approvals/rule_file.h"

#include "core/approvals/doubled_keys.h"
#include "core/journal/capture.h"
#include "core/journal/small_file.h"
#include "core/json/text.h"

#include <QDateTime>

namespace sightglass {
namespace {

// A release that reads only format 1 would give the same patterns a wider meaning.
constexpr int fileVersion = 2;

/// Without an offset, a time would depend on where the rule is read.
std::optional<double> momentIn(const std::string &text)
{
    const QDateTime time = QDateTime::fromString(QString::fromStdString(text), Qt::ISODateWithMs);
    if (!time.isValid() || time.timeSpec() == Qt::LocalTime)
        return {};
    return std::max(1.0, double(time.toMSecsSinceEpoch()));
}

Result<std::vector<ApprovalRule>> rulesIn(std::string_view bytes)
{
    const std::string text = asUtf8(bytes);
    const Result<Json> file = Json::parse(withoutWrapping(text));
    if (!file)
        return Error{"It is not valid JSON: " + file.error().message + '.'};
    if ((*file)["sightglassRules"].toDouble() > fileVersion)
        return Error{"It is from a newer version of Sightglass."};
    if (!file->overriddenMembers().empty())
        return Error{"It has " + inQuotes(file->overriddenMembers().front().key) + " twice."};
    const Json &list = file->isArray() ? *file : (*file)["rules"];
    if (!list.isArray())
        return Error{"It has no list of \"rules\"."};
    std::vector<ApprovalRule> rules;
    for (const Json &item : list.items()) {
        const Result<ApprovalRule> rule = ruleFrom(item);
        if (!rule)
            return Error{"Rule " + std::to_string(rules.size() + 1) + ": " + rule.error().message};
        rules.push_back(*rule);
    }
    return rules;
}

} // namespace

Json toJson(const ApprovalRule &rule)
{
    const QString expiry =
        QDateTime::fromMSecsSinceEpoch(qint64(rule.expiresAt)).toUTC().toString(Qt::ISODateWithMs);
    return Json::object({{"effect", rule.effect == ApprovalRule::Effect::Allow ? "allow" : "deny"},
                         {"connection", rule.connection},
                         {"agent", rule.agent},
                         {"tool", rule.tool},
                         {"arguments", rule.arguments},
                         {"thread", Json::unlessEmpty(rule.threadId)},
                         {"expires", rule.expiresAt > 0 ? expiry.toStdString() : Json()},
                         {"otherClients", rule.coversOtherClients},
                         {"enabled", rule.isEnabled}});
}

Result<ApprovalRule> ruleFrom(const Json &json)
{
    if (hasDoubledKey(json))
        return Error{"It has a key twice."};
    Json full = toJson(ApprovalRule());
    full.set("thread", "");
    full.set("expires", "");
    for (const auto &[key, value] : json.members()) {
        if (!full[key].exists())
            return Error{inQuotes(key) + " is not a part of a rule."};
        if (key != "arguments" && value.type() != full[key].type())
            return Error{inQuotes(key)
                         + (full[key].isBool() ? " must be true or false." : " must be a string.")};
        full.set(key, value);
    }
    if (!json["effect"].is("allow") && !json["effect"].is("deny"))
        return Error{R"("effect" must be "allow" or "deny".)"};
    if (json["tool"].string().empty())
        return Error{R"("tool" must name a tool.)"};
    if (!full["arguments"].isObject() && !full["arguments"].is("*"))
        return Error{R"("arguments" must be a JSON object, or "*" for any.)"};
    if (json["thread"].is(""))
        return Error{R"("thread" must be the id of a thread, or be left out.)"};
    const std::optional<double> expiry = json["expires"].exists() ? momentIn(json["expires"].string()) : 0;
    if (!expiry)
        return Error{R"("expires" must be a time with its offset, such as "2030-01-31T18:00:00Z".)"};
    return ApprovalRule{.effect = json["effect"].is("allow") ? ApprovalRule::Effect::Allow
                                                             : ApprovalRule::Effect::Deny,
                        .connection = full["connection"].string(),
                        .agent = full["agent"].string(),
                        .tool = full["tool"].string(),
                        .arguments = full["arguments"],
                        .isEnabled = full["enabled"].isTrue(),
                        .threadId = full["thread"].string(),
                        .coversOtherClients = full["otherClients"].isTrue(),
                        .expiresAt = *expiry};
}

std::string ruleFileOf(std::span<const ApprovalRule> rules)
{
    Json list = Json::array();
    for (const ApprovalRule &rule : rules)
        list.append(toJson(rule));
    return Json::object({{"sightglassRules", fileVersion}, {"rules", list}}).serialize(Json::Layout::Indented)
         + '\n';
}

Result<std::vector<ApprovalRule>> readRuleFile(const QString &path)
{
    const Result<QByteArray> bytes = readSmallFile(path, "rules");
    if (!bytes)
        return bytes.error();
    const auto rules = rulesIn(bytes->toStdString());
    return rules ? rules : Error{path.toStdString() + " was not used. " + rules.error().message};
}

} // namespace sightglass
