#include "core/clients/settings.h"

#include "core/format_message.h"
#include "core/json/text.h"

#include <QObject>

#include <algorithm>

namespace sightglass {
namespace {

Result<Json> checkedTool(const Json &json)
{
    const std::string &name = json["name"].string();
    if (trimmed(name).empty())
        return Error{formatMessage(QObject::tr("Each tool must be a JSON object with a \"name\"."))};
    if (json["description"].hasValue() && !json["description"].isString())
        return Error{
            formatMessage(QObject::tr("The description of the tool %1 must be a string."), inQuotes(name))};
    const Json &parameters = json["parameters"];
    if (parameters.hasValue() && !parameters.isObject())
        return Error{formatMessage(QObject::tr("The parameters of the tool %1 must be a JSON Schema object."),
                                   inQuotes(name))};
    return Json::object({{"name", name},
                         {"description", json["description"].string()},
                         {"parameters", parameters.isObject() ? parameters : Json()}});
}

Result<Json> parseTools(const std::string &text)
{
    const Result<Json> parsed = Json::parse(text);
    if (!parsed)
        return Error{formatMessage(QObject::tr("The tools are not valid JSON. %1"), parsed.error().message)};
    const Json list = parsed->isArray() ? *parsed : Json::array({*parsed});
    Json tools = Json::array();
    for (const Json &item : list.items()) {
        const Result<Json> tool = checkedTool(item);
        if (!tool)
            return tool.error();
        if (std::ranges::any_of(tools.items(),
                                [&](const Json &each) { return each["name"] == item["name"]; }))
            return Error{
                formatMessage(QObject::tr("Two tools are named %1."), inQuotes(item["name"].string()))};
        tools.append(*tool);
    }
    return tools;
}

Result<Json> parseObject(const std::string &text, std::string_view what)
{
    Result<Json> parsed = Json::parse(text);
    if (!parsed)
        return Error{formatMessage(QObject::tr("%1 is not valid JSON: %2."), what, parsed.error().message)};
    if (!parsed->isObject())
        return Error{
            formatMessage(QObject::tr("%1 must be a JSON object, such as {\"name\": \"value\"}."), what)};
    return parsed;
}

Result<Json> parseInterval(QString text)
{
    constexpr double shortest = 0.1;
    constexpr double longest = 3600;
    bool isNumber = false;
    const double seconds = text.replace(u',', u'.').toDouble(&isNumber);
    if (isNumber && (seconds == 0 || (seconds >= shortest && seconds <= longest)))
        return Json(qRound(seconds * 1000));
    return Error{formatMessage(QObject::tr("Enter 0, or a number of seconds from 0.1 to 3600."))};
}

} // namespace

Json Setting::valueIn(const Json &settings) const
{
    return settings[key].exists() ? settings[key] : Json::parseOrAbsent(fallback);
}

void Setting::setIn(Json &settings, const Json &value) const
{
    settings.set(key, value == Json::parseOrAbsent(fallback) ? Json() : value);
}

Result<Json> Setting::parse(const QString &text, std::string_view what) const
{
    if (type == Type::Interval)
        return parseInterval(text);
    const std::string typed = text.trimmed().toStdString();
    if (type == Type::Text || typed.empty())
        return Json::unlessEmpty(typed);
    return type == Type::Tools ? parseTools(typed) : parseObject(typed, what);
}

QString Setting::format(const Json &value) const
{
    if (type == Type::Interval)
        return QString::number(value.toDouble().value_or(0) / 1000);
    return QString::fromStdString(value.size() > 0 ? value.toText(Json::Layout::Indented) : value.string());
}

} // namespace sightglass
