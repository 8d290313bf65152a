#include "core/surfaces/tree.h"

#include "core/json/pointer.h"
#include "core/json/string_map.h"
#include "core/json/text.h"
#include "core/surfaces/data_model.h"
#include "core/surfaces/functions.h"
#include "core/surfaces/inputs.h"
#include "core/surfaces/limits.h"

#include <algorithm>
#include <array>

namespace sightglass::a2ui {
namespace {

constexpr auto kindNames = std::to_array<std::string_view>(
    {"Text", "Image", "Icon", "Video", "AudioPlayer", "Row", "Column", "List", "Card", "Tabs", "Modal",
     "Divider", "Button", "TextField", "CheckBox", "ChoicePicker", "Slider", "DateTimeInput"});
static_assert(kindNames.size() == size_t(Kind::Unknown));

constexpr auto structuralProperties = std::to_array<std::string_view>(
    {"id", "component", "child", "children", "trigger", "content", "checks", "action"});

bool isWhatItShows(std::string_view property)
{
    return property == "text" || property == "url" || property == "name";
}

class Builder
{
public:
    Builder(const Surface &surface, Faults &faults)
        : m_surface(surface)
        , m_faults(faults)
        , m_evaluator(surface.data, faults)
    {
    }

    Node build(const std::string &id, const Scope &scope)
    {
        Node node{.key = id + '\n' + scope.path, .id = id, .scope = scope};
        const bool isCycle = std::ranges::count(m_ancestors, node.key) > 0;
        m_ancestors.push_back(node.key);
        if (const size_t earlier = m_appearances[node.key]++)
            node.key += '\n' + std::to_string(earlier);

        const Json &component = m_surface.component(id);
        if (++m_count > limits::widgets)
            cut(node, Fault::TooLarge, "has more than " + std::to_string(limits::widgets) + " components");
        else if (isCycle)
            cut(node, Fault::Cycle, "has " + inQuotes(id) + " inside itself");
        else if (std::ssize(m_ancestors) > limits::depth)
            cut(node, Fault::TooLarge, "is more than " + std::to_string(limits::depth) + " components deep");
        else if (!component.exists())
            m_faults.try_emplace(Fault::Missing, "never defines the component " + inQuotes(id));
        else
            fill(node, component);
        m_ancestors.pop_back();
        return node;
    }

private:
    bool isFull() const { return m_count > limits::widgets; }

    void cut(Node &node, Fault fault, const std::string &reason)
    {
        node.kind = Kind::Cut;
        node.properties.set("text", "The surface " + reason + '.');
        m_faults.try_emplace(fault, reason);
    }

    void fill(Node &node, const Json &component)
    {
        const std::string &type = component["component"].string();
        node.kind = Kind(std::ranges::find(kindNames, type) - kindNames.begin());
        if (node.kind == Kind::Unknown) {
            node.properties = Json::object({{"component", type}, {"weight", component["weight"]}});
            m_faults.try_emplace(Fault::Unknown, "has a component of the unknown type " + inQuotes(type));
            return;
        }
        for (const auto &[key, value] : component.members()) {
            if (isAmong(key, structuralProperties))
                continue;
            const size_t unsetBefore = m_evaluator.unsetCount();
            node.properties.set(key, m_evaluator.evaluate(value, node.scope));
            node.awaitsData |=
                m_evaluator.unsetCount() > unsetBefore && isWhatItShows(key) && !node.isInput();
        }
        limitOptions(node);
        if (node.isInput())
            bind(node, component["value"]);
        check(node, component);
        addChildren(node, component);
    }

    void bind(Node &input, const Json &value)
    {
        if (value["@path"].isString())
            input.boundPath = m_evaluator.pathOf(value, input.scope);
        else
            m_faults.try_emplace(Fault::Unbound, "has the input " + inQuotes(input.id) + " bound to no path");
        settleInput(input);
    }

    /// Each option is a widget.
    void limitOptions(Node &node)
    {
        const size_t room = limits::widgets - m_count;
        if (node.kind != Kind::ChoicePicker || node.properties["options"].size() == 0)
            return;
        std::vector<Json> &options = node.properties.edit("options")->editItems();
        if (options.size() > room)
            m_faults.try_emplace(Fault::TooLarge, "has too many options in " + inQuotes(node.id));
        options.resize(std::min(options.size(), room));
        m_count += options.size();
    }

    void check(Node &node, const Json &component)
    {
        const auto verify = [&](const Json &condition, const Json &message) {
            const Json result = m_evaluator.evaluate(condition, node.scope);
            if (!isTruthy(result))
                node.failedChecks.push_back(displayText(
                    message.hasValue() ? m_evaluator.evaluate(message, node.scope) : result["message"]));
        };
        for (const Json &rule : component["checks"].items())
            verify(rule["condition"].exists() ? rule["condition"] : rule, rule["message"]);
        if (const Json &pattern = component["validationRegexp"]; pattern.isString()) {
            const Json arguments = Json::object({{"value", component["value"]}, {"pattern", pattern}});
            verify(Json::object({{"@call", "regex"}, {"args", arguments}}), {});
        }
    }

    void addChildren(Node &node, const Json &component)
    {
        const auto add = [&](const Json &id) {
            if (!isFull())
                node.children.push_back(build(id.string(), node.scope));
        };
        if (node.kind == Kind::Card || node.kind == Kind::Button) {
            add(component["child"]);
        } else if (node.kind == Kind::Modal) {
            add(component["trigger"]);
            add(component["content"]);
        } else if (node.kind == Kind::Tabs) {
            for (const Json &tab : component["tabs"].items())
                add(tab["child"]);
        } else if (node.kind == Kind::Row || node.kind == Kind::Column || node.kind == Kind::List) {
            std::ranges::for_each(component["children"].items(), add);
            if (component["children"].isObject())
                repeat(node, component["children"]);
        }
    }

    void repeat(Node &node, const Json &repeated)
    {
        std::string path = absolutePath(repeated["path"].string(), node.scope.path);
        if (node.scope.isOfVersion08 && !valueAt(m_surface.data, path).exists())
            path = m_evaluator.pathOf(Json::object({{"@path", repeated["path"]}}), node.scope);
        const Json &items = valueAt(m_surface.data, path);
        node.awaitsData = !items.exists();
        // Version 0.8 has no lists, and repeats over maps.
        const bool isOfVersion08 = m_surface.version().empty();
        const size_t count = items.isArray() || isOfVersion08 ? items.size() : 0;
        for (size_t index = 0; index < count && !isFull(); ++index) {
            const std::string name = items.isArray() ? std::to_string(index) : items.members()[index].key;
            node.children.push_back(
                build(repeated["componentId"].string(), {path + pointerOf({name}), index, isOfVersion08}));
        }
    }

    const Surface &m_surface;
    Faults &m_faults;
    Evaluator m_evaluator;
    std::vector<std::string> m_ancestors;
    StringMap<size_t> m_appearances;
    size_t m_count = 0;
};

void collectStrings(const Node &node, Strings which, std::vector<std::string> &strings)
{
    const auto add = [&](const Json &value) {
        if (std::string text = displayText(value); !text.empty())
            strings.push_back(std::move(text));
    };
    if (node.kind == Kind::Text)
        add(node.properties["text"]);
    else if (node.kind == Kind::AudioPlayer)
        add(node.properties["description"]);
    else if (node.isInput())
        add(node.properties["label"]);
    for (const Json &option : node.properties["options"].items())
        add(option["label"]);
    for (const Json &tab : node.properties["tabs"].items())
        add(tab["title"]);

    for (const Node &child : node.children) {
        collectStrings(child, which, strings);
        if (which == Strings::Visible && (node.kind == Kind::Tabs || node.kind == Kind::Modal))
            break;
    }
}

} // namespace

std::string Node::text(std::string_view property) const
{
    return displayText(properties[property]);
}

void Node::forEach(const std::function<void(const Node &)> &visit) const
{
    visit(*this);
    for (const Node &child : children)
        child.forEach(visit);
}

Tree treeOf(const Surface &surface)
{
    Tree tree;
    if (surface.isMounted())
        tree.root = Builder(surface, tree.faults).build(surface.root(), {});
    return tree;
}

std::vector<std::string> stringsOf(const Node &node, Strings which)
{
    std::vector<std::string> strings;
    collectStrings(node, which, strings);
    return strings;
}

} // namespace sightglass::a2ui
