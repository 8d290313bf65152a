#include "ui/widgets/json_lines.h"

#include <algorithm>
#include <charconv>

namespace sightglass {
namespace {

size_t childCount(const Json &value)
{
    return value.isObject() ? value.members().size() : value.items().size();
}

const Json &childAt(const Json &value, size_t index)
{
    return value.isObject() ? value.members()[index].value : value.items()[index];
}

/// Unlike ==, this never walks a container, and tells 1.10 from 1.1 as the reader would.
bool isUntouched(const Json &before, const Json &after)
{
    if (before.type() != after.type())
        return false;
    if (before.isObject())
        return before.members().data() == after.members().data();
    if (before.isArray())
        return before.items().data() == after.items().data();
    return before.isNumber() ? before.digits() == after.digits() : before == after;
}

/// Finds where each child of a container stood before the change.
class Origins
{
public:
    Origins(const Json &before, const Json &after)
        : m_before(before)
        , m_after(after)
    {
        if (!before.isArray() || before.size() == after.size())
            return;
        // Items after an insertion or a removal have only moved.
        const auto old = before.items();
        const auto now = after.items();
        const auto head = std::ranges::mismatch(old, now).in1 - old.begin();
        m_tail = std::mismatch(old.rbegin(), old.rend() - head, now.rbegin(), now.rend() - head).first
               - old.rbegin();
    }

    std::optional<size_t> of(size_t index) const
    {
        const size_t oldCount = childCount(m_before);
        if (m_after.isObject()) {
            const std::string &key = m_after.members()[index].key;
            return index < oldCount && m_before.members()[index].key == key ? index
                                                                            : m_before.positionOf(key);
        }
        if (const size_t fromEnd = m_after.size() - index; fromEnd <= m_tail)
            return oldCount - fromEnd;
        return index < oldCount - m_tail ? std::optional(index) : std::nullopt;
    }

private:
    const Json &m_before;
    const Json &m_after;
    size_t m_tail = 0;
};

} // namespace

void JsonLines::reset(const Json &value)
{
    m_value = value;
    m_root = outline(value);
    m_changeCount = 0;
}

bool JsonLines::change(const Json &value)
{
    const int changes = follow(m_root, m_value, value);
    m_value = value;
    if (changes > 0) {
        m_changeCount = changes;
        ++m_revision;
    }
    return changes > 0;
}

void JsonLines::toggleFold(int index)
{
    toggleFold(m_root, index);
}

void JsonLines::foldMember(std::string_view key)
{
    if (const std::optional<size_t> position = m_value.positionOf(key)) {
        Node &member = m_root.children[*position];
        member.folded = true;
        number(member);
        number(m_root);
    }
}

JsonLines::Line JsonLines::line(int index) const
{
    Line line{.value = &m_value};
    const Node *node = &m_root;
    for (;;) {
        line.changed = line.changed || node->replacedIn == m_revision;
        if (index == 0) {
            line.changed = line.changed || node->rearrangedIn == m_revision;
            line.folded = node->folded && !node->children.empty();
            return line;
        }
        if (index == node->lineCount - 1) {
            line.key = nullptr;
            line.closes = true;
            return line;
        }
        const auto child = std::ranges::upper_bound(node->children, index, {}, &Node::offset) - 1;
        const size_t position = child - node->children.begin();
        line.key = line.value->isObject() ? &line.value->members()[position].key : nullptr;
        line.value = &childAt(*line.value, position);
        line.hasComma =
            position + 1 < node->children.size() && (index + 1 == child->offset + child->lineCount);
        ++line.depth;
        index -= child->offset;
        node = &*child;
    }
}

std::vector<std::string> JsonLines::pathOf(int index) const
{
    std::vector<std::string> path;
    const Json *value = &m_value;
    for (const Node *node = &m_root; index > 0 && index < node->lineCount - 1;) {
        const auto child = std::ranges::upper_bound(node->children, index, {}, &Node::offset) - 1;
        const size_t position = child - node->children.begin();
        path.push_back(value->isObject() ? value->members()[position].key : std::to_string(position));
        value = &childAt(*value, position);
        index -= child->offset;
        node = &*child;
    }
    return path;
}

int JsonLines::indexOf(const std::vector<std::string> &path) const
{
    int index = 0;
    const Json *value = &m_value;
    const Node *node = &m_root;
    for (auto step = path.begin(); step != path.end() && !node->folded; ++step) {
        size_t position = value->positionOf(*step).value_or(SIZE_MAX);
        if (value->isArray())
            std::from_chars(step->data(), step->data() + step->size(), position);
        if (position >= node->children.size())
            return -1;
        value = &childAt(*value, position);
        node = &node->children[position];
        index += node->offset;
    }
    return index;
}

void JsonLines::clearMarks()
{
    ++m_revision;
    m_changeCount = 0;
}

JsonLines::Node JsonLines::outline(const Json &value)
{
    Node node;
    node.children.reserve(childCount(value));
    for (size_t index = 0; index < childCount(value); ++index)
        node.children.push_back(outline(childAt(value, index)));
    number(node);
    return node;
}

void JsonLines::number(Node &node)
{
    int next = 1;
    for (Node &child : node.children) {
        child.offset = next;
        next += child.lineCount;
    }
    node.lineCount = node.children.empty() || node.folded ? 1 : next + 1;
}

void JsonLines::toggleFold(Node &node, int index)
{
    if (index == 0 || index == node.lineCount - 1) {
        node.folded = !node.folded && !node.children.empty();
    } else {
        Node &child = *(std::ranges::upper_bound(node.children, index, {}, &Node::offset) - 1);
        toggleFold(child, index - child.offset);
    }
    number(node);
}

int JsonLines::replace(Node &node, const Json &value) const
{
    node = outline(value);
    node.replacedIn = m_revision + 1;
    return 1;
}

int JsonLines::follow(Node &node, const Json &before, const Json &after) const
{
    if (isUntouched(before, after))
        return 0;
    if (before.type() != after.type() || !(after.isObject() || after.isArray()))
        return replace(node, after);

    const Origins origins(before, after);
    std::vector<Node> children(childCount(after));
    int changes = 0;
    size_t kept = 0;
    size_t lastOrigin = 0;
    bool reordered = false;
    for (size_t index = 0; index < children.size(); ++index) {
        if (const auto origin = origins.of(index)) {
            children[index] = std::move(node.children[*origin]);
            changes += follow(children[index], childAt(before, *origin), childAt(after, index));
            ++kept;
            reordered = std::exchange(lastOrigin, *origin) > *origin || reordered;
        } else {
            changes += replace(children[index], childAt(after, index));
        }
    }
    if (reordered || kept < node.children.size()) {
        node.rearrangedIn = m_revision + 1;
        ++changes;
    }
    if (node.folded && changes > 0)
        node.rearrangedIn = m_revision + 1;
    node.children = std::move(children);
    number(node);
    return changes;
}

} // namespace sightglass
