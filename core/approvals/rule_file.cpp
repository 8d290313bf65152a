#include "core/approvals/rule_file.h"

#include "core/journal/capture.h"
#include "core/journal/small_file.h"
#include "core/json/text.h"

namespace sightglass {
namespace {

constexpr int fileVersion = 1;

Result<std::vector<ApprovalRule>> rulesIn(std::string bytes)
{
    const std::string text = asUtf8(std::move(bytes));
    const Result<Json> file = Json::parse(withoutWrapping(text));
    if (!file)
        return Error{"It is not valid JSON: " + file.error().message + '.'};
    if ((*file)["sightglassRules"].toDouble() > fileVersion)
        return Error{"It is from a newer version of Sightglass."};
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
    return Json::object({{"effect", rule.effect == ApprovalRule::Effect::Allow ? "allow" : "deny"},
                         {"connection", rule.connection},
                         {"agent", rule.agent},
                         {"tool", rule.tool},
                         {"arguments", rule.arguments},
                         {"enabled", rule.isEnabled}});
}

Result<ApprovalRule> ruleFrom(const Json &json)
{
    Json full = toJson(ApprovalRule());
    for (const auto &[key, value] : json.members()) {
        if (!full[key].exists())
            return Error{inQuotes(key) + " is not a part of a rule."};
        if (key != "arguments" && value.type() != full[key].type())
            return Error{inQuotes(key)
                         + (key == "enabled" ? " must be true or false." : " must be a string.")};
        full.set(key, value);
    }
    if (!json["effect"].is("allow") && !json["effect"].is("deny"))
        return Error{R"("effect" must be "allow" or "deny".)"};
    if (json["tool"].string().empty())
        return Error{R"("tool" must name a tool.)"};
    if (!full["arguments"].isObject() && !full["arguments"].is("*"))
        return Error{R"("arguments" must be a JSON object, or "*" for any.)"};
    return ApprovalRule{json["effect"].is("allow") ? ApprovalRule::Effect::Allow : ApprovalRule::Effect::Deny,
                        full["connection"].string(),
                        full["agent"].string(),
                        full["tool"].string(),
                        full["arguments"],
                        full["enabled"].isTrue()};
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
