#include "core/json/patch.h"

#include "core/json/pointer.h"
#include "core/json/text.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace sightglass {
namespace {

std::optional<size_t> indexBelow(std::string_view token, size_t limit)
{
    const std::optional<size_t> index = indexIn(token);
    const bool padded = token.size() > 1 && token.front() == '0';
    return index && !padded && *index < limit ? index : std::nullopt;
}

std::optional<size_t> positionIn(const Json &container, std::string_view token)
{
    return container.isArray() ? indexBelow(token, container.size()) : container.positionOf(token);
}

/// Calls `change` with the value at `path`, which must exist. Each container on the way gives up its child
/// and gets it back, and so goes on knowing its weight.
template <typename Change>
void editAt(Json &node, std::span<const std::string> path, const Change &change)
{
    if (path.empty())
        return change(node);
    const size_t position = positionIn(node, path.front()).value();
    Json child = node.exchange(position, nullptr);
    editAt(child, path.subspan(1), change);
    node.exchange(position, std::move(child));
}

std::span<const std::string> parentOf(const JsonPath &path)
{
    return std::span(path).first(path.size() - 1);
}

/// Patches a document and remembers how to take each step back. Holding a copy for that would
/// unshare every container on the path at every patch.
class Patcher
{
public:
    using Failure = std::optional<PatchFailure>;

    Patcher(Json &document, size_t weightBeside)
        : m_document(document)
        , m_weightBeside(weightBeside)
    {
    }

    Failure apply(const Json &operation)
    {
        const std::string &name = operation["op"].string();
        const std::string &pointer = operation["path"].string();
        const std::string &from = operation["from"].string();
        if (!isJsonPointer(pointer) || !isJsonPointer(from))
            return PatchFailure{"that is not a JSON Pointer"};
        if (name == "remove")
            return remove(splitPointer(pointer));
        if (name == "move" || name == "copy")
            return transfer(name == "move", splitPointer(from), splitPointer(pointer));

        const Json &value = operation["value"];
        if (!value.exists())
            return PatchFailure{"it has no value"};
        if (name == "add")
            return add(splitPointer(pointer), value);
        if (name == "replace")
            return replace(splitPointer(pointer), value);
        if (name == "test")
            return test(splitPointer(pointer), value);
        return PatchFailure{"there is no such operation"};
    }

    void rollBack()
    {
        for (Undo &undo : std::views::reverse(m_undos)) {
            if (undo.action == Undo::Action::Restore)
                exchange(undo.path, std::move(undo.value));
            else if (undo.action == Undo::Action::Erase)
                erase(undo.path, undo.position);
            else
                insert(undo.path, undo.position, std::move(undo.value));
        }
    }

private:
    struct Undo {
        enum class Action { Restore, Erase, Insert };
        Action action;
        JsonPath path;
        size_t position = 0;
        Json value;
    };

    static PatchFailure missing() { return {"nothing is at that path"}; }
    static PatchFailure tooLarge()
    {
        return {"the result would be larger than the limit of " + std::to_string(maxPatchedWeight >> 20)
                    + " MiB",
                true};
    }

    /// A document that came too large in a snapshot may still be changed, so long as it does not grow.
    Failure checkLimits(const JsonPath &path, const Json &value, size_t weightReplaced) const
    {
        if (path.size() + value.depth() > maxPatchedDepth)
            return PatchFailure{"the result would be nested deeper than the limit of "
                                    + std::to_string(maxPatchedDepth) + " levels",
                                true};
        const size_t weight = m_document.weight() + value.weight() - weightReplaced;
        return weight > m_weightBefore && m_weightBeside + weight > maxPatchedWeight ? tooLarge() : Failure();
    }

    const Json *find(std::span<const std::string> path) const
    {
        const Json *node = &m_document;
        for (const std::string &token : path) {
            const auto position = positionIn(*node, token);
            if (!position)
                return nullptr;
            node = node->isArray() ? &node->at(*position) : &node->members()[*position].value;
        }
        return node;
    }

    Json exchange(const JsonPath &path, Json value)
    {
        editAt(m_document, path, [&](Json &held) { std::swap(held, value); });
        return value;
    }

    void insert(const JsonPath &path, size_t position, Json value)
    {
        editAt(m_document, parentOf(path), [&](Json &parent) {
            if (parent.isArray())
                parent.insertItem(position, std::move(value));
            else
                parent.insert(position, path.back(), std::move(value));
        });
    }

    Json erase(const JsonPath &path, size_t position)
    {
        Json value;
        editAt(m_document, parentOf(path), [&](Json &parent) {
            value = parent.isArray() ? parent.takeItem(position) : parent.take(path.back());
        });
        return value;
    }

    Failure test(const JsonPath &path, const Json &value) const
    {
        constexpr size_t heaviestQuoted = 4096;
        const Json *held = find(path);
        if (!held)
            return missing();
        if (*held == value)
            return {};
        return PatchFailure{
            "the value there is "
            + (held->weight() > heaviestQuoted ? "another" : abbreviated(held->serialize(), 80))};
    }

    Failure replace(JsonPath path, const Json &value)
    {
        const Json *target = find(path);
        if (!target)
            return missing();
        if (Failure failure = checkLimits(path, value, target->weight()))
            return failure;
        Json replaced = exchange(path, value);
        m_undos.push_back({Undo::Action::Restore, std::move(path), 0, std::move(replaced)});
        return {};
    }

    Failure add(JsonPath path, const Json &value)
    {
        const Json *parent = path.empty() ? nullptr : find(parentOf(path));
        if (path.empty() || (parent && parent->positionOf(path.back())))
            return replace(std::move(path), value);
        if (!parent || (!parent->isArray() && !parent->isObject()))
            return PatchFailure{"there is no object or array to add to"};
        const auto position = parent->isArray() && path.back() != "-"
                                ? indexBelow(path.back(), parent->size() + 1)
                                : parent->size();
        if (!position)
            return PatchFailure{"the array has no such position"};
        if (Failure failure = checkLimits(path, value, 0))
            return failure;
        insert(path, *position, value);
        m_undos.push_back({Undo::Action::Erase, std::move(path), *position});
        return {};
    }

    Failure remove(JsonPath path)
    {
        if (path.empty())
            return replace({}, nullptr);
        const Json *parent = find(parentOf(path));
        const auto position = parent ? positionIn(*parent, path.back()) : std::nullopt;
        if (!position)
            return missing();
        Json value = erase(path, *position);
        m_undos.push_back({Undo::Action::Insert, std::move(path), *position, std::move(value)});
        return {};
    }

    Failure transfer(bool moves, const JsonPath &from, JsonPath to)
    {
        const Json *source = find(from);
        if (!source)
            return PatchFailure{"nothing is at its \"from\" path"};
        if (moves && from == to)
            return {};
        if (moves && from.size() < to.size() && std::equal(from.begin(), from.end(), to.begin()))
            return PatchFailure{"a value cannot move into itself"};
        // Whatever a patch overwrites is held until its end, so its copies count even if they do not stay.
        m_weightCopied += moves ? source->string().size() : source->weight();
        if (m_weightCopied > maxPatchedWeight)
            return tooLarge();
        if (!moves)
            return add(std::move(to), *source);
        const Json value = *source;
        const Failure failure = remove(from);
        return failure ? failure : add(std::move(to), value);
    }

    Json &m_document;
    size_t m_weightBeside;
    size_t m_weightBefore = m_document.weight();
    size_t m_weightCopied = 0;
    std::vector<Undo> m_undos;
};

} // namespace

std::optional<PatchFailure> applyPatch(Json &document, const Json &operations, size_t weightBeside)
{
    Patcher patcher(document, weightBeside);
    for (const Json &operation : operations.items()) {
        if (std::optional<PatchFailure> failure = patcher.apply(operation)) {
            patcher.rollBack();
            failure->message.insert(0, operation["op"].string() + " at "
                                           + inQuotes(operation["path"].string()) + " failed: ");
            return failure;
        }
    }
    return std::nullopt;
}

} // namespace sightglass
