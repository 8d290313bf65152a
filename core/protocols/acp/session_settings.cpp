#include "core/protocols/acp/session_settings.h"

#include "core/json/text.h"

#include <algorithm>

namespace sightglass::acp {
namespace {

constexpr std::string_view modeCategory = "mode";

/// The protocol does not say what a mode does, so this goes by what agents call theirs.
bool skipsApprovals(const std::string &id, const std::string &description)
{
    constexpr auto words = std::to_array<std::string_view>(
        {"yolo", "bypass", "autoedit", "acceptedits", "fullaccess", "autopilot", "autoapprove", "allowall"});
    std::string letters = toLowerAscii(id);
    std::erase_if(letters, [](char each) { return each < 'a' || each > 'z'; });
    return letters == "auto" || toLowerAscii(description).starts_with("auto-approve")
        || std::ranges::any_of(words, [&](auto word) { return letters.find(word) != std::string::npos; });
}

void addChoices(Json &choices, const Json &list, bool areModes)
{
    for (const Json &each : list.items()) {
        const Json &id = each[each["value"].exists() ? "value" : each["modelId"].exists() ? "modelId" : "id"];
        const std::string &description = each["description"].string();
        if (each["options"].isArray()) {
            addChoices(choices, each["options"], areModes);
        } else if (id.isString()) {
            choices.append(extension::valueOf(
                extension::SettingChoice{id.string(), (each["name"].isString() ? each["name"] : id).string(),
                                         description, areModes && skipsApprovals(id.string(), description)}));
        }
    }
}

} // namespace

bool SessionSettings::take(const Json &listing)
{
    const Json &modes = listing["modes"];
    const Json &models = listing["models"];
    if (listing["configOptions"].isArray())
        std::erase_if(m_settings, [](const Known &known) { return known.method == method::setOption; });
    for (const Json &option : listing["configOptions"].items()) {
        Known known{{option["id"].string(), option["name"].string(), option["currentValue"].string()},
                    option[option["category"].isString() ? "category" : "id"].string(),
                    method::setOption};
        addChoices(known.shown.choices, option["options"], known.category == modeCategory);
        if (known.shown.choices.size() > 0)
            m_settings.push_back(std::move(known));
    }
    takeOlderForm(modes["availableModes"], modes["currentModeId"],
                  {{"mode", "Mode"}, std::string(modeCategory), method::setMode});
    takeOlderForm(models["availableModels"], models["currentModelId"],
                  {{"model", "Model"}, "model", method::setModel});
    if (const auto mode = std::ranges::find(m_settings, modeCategory, &Known::category);
        mode != m_settings.end())
        std::rotate(m_settings.begin(), mode, mode + 1);
    return listing["configOptions"].isArray() || modes.isObject() || models.isObject();
}

void SessionSettings::takeOlderForm(const Json &list, const Json &current, Known known)
{
    addChoices(known.shown.choices, list, known.category == modeCategory);
    known.shown.current = current.string();
    if (known.shown.choices.size() > 0
        && std::ranges::count(m_settings, known.category, &Known::category) == 0)
        m_settings.push_back(std::move(known));
}

void SessionSettings::noteChosen(const Message &request)
{
    const Json &params = request.params;
    if (request.method == method::setMode)
        return setMode(params["modeId"].string());
    for (Known &known : m_settings) {
        if (request.method == method::setModel && known.category == "model")
            known.shown.current = params["modelId"].string();
        else if (params["configId"].is(known.shown.id))
            known.shown.current = params["value"].string();
    }
}

void SessionSettings::setMode(const std::string &id)
{
    if (!m_settings.empty() && m_settings.front().category == modeCategory)
        m_settings.front().shown.current = id;
}

std::optional<std::string> SessionSettings::nameOfMode(std::string_view id) const
{
    if (m_settings.empty() || m_settings.front().category != modeCategory)
        return std::nullopt;
    for (const Json &choice : m_settings.front().shown.choices.items()) {
        if (choice["id"].is(id))
            return choice["label"].string();
    }
    return std::nullopt;
}

std::string SessionSettings::model() const
{
    const auto found = std::ranges::find(m_settings, "model", &Known::category);
    return found == m_settings.end() ? "" : found->shown.current;
}

extension::Settings SessionSettings::toEvent() const
{
    Json list = Json::array();
    for (const Known &known : m_settings)
        list.append(extension::valueOf(known.shown));
    return {list};
}

std::vector<std::pair<std::string, std::string>> SessionSettings::choicesToRestore(const Json &earlier) const
{
    std::vector<std::pair<std::string, std::string>> choices;
    for (const auto &was : extension::listFrom<extension::Setting>(earlier)) {
        const auto isOffered = [&](const extension::SettingChoice &choice) {
            return choice.id == was.current && !choice.skipsApprovals;
        };
        for (const Known &known : m_settings) {
            if (known.shown.id == was.id && known.shown.current != was.current
                && std::ranges::any_of(extension::listFrom<extension::SettingChoice>(known.shown.choices),
                                       isOffered))
                choices.emplace_back(was.id, was.current);
        }
    }
    return choices;
}

Message SessionSettings::requestFor(const std::string &setting, const std::string &choice) const
{
    const auto known =
        std::ranges::find_if(m_settings, [&](const Known &each) { return each.shown.id == setting; });
    if (known == m_settings.end() || known->method == method::setOption)
        return {.method = std::string(method::setOption),
                .params = Json::object({{"configId", setting}, {"value", choice}})};
    return {.method = std::string(known->method), .params = Json::object({{setting + "Id", choice}})};
}

} // namespace sightglass::acp
