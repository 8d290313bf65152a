#include "core/json/patch.h"

#include "core/json/text.h"

#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>

namespace sightglass {
namespace {

using Path = std::vector<std::string>;

Path splitPointer(std::string_view pointer)
{
    Path path;
    for (size_t index = 0; index < pointer.size(); ++index) {
        if (pointer[index] == '/')
            path.emplace_back();
        else if (pointer[index] == '~')
            path.back() += pointer[++index] == '0' ? '~' : '/';
        else
            path.back() += pointer[index];
    }
    return path;
}

std::optional<size_t> indexBelow(std::string_view token, size_t limit)
{
    size_t index = 0;
    const auto parsed = std::from_chars(token.begin(), token.end(), index);
    const bool padded = token.size() > 1 && token.front() == '0';
    if (parsed.ec != std::errc() || parsed.ptr != token.end() || padded || index >= limit)
        return std::nullopt;
    return index;
}

std::optional<size_t> positionIn(const Json &container, std::string_view token)
{
    return container.isArray() ? indexBelow(token, container.size()) : container.positionOf(token);
}

/// Patches a document and remembers how to take each step back. Holding a copy for that would
/// unshare every container on the path at every patch.
class Patcher
{
public:
    explicit Patcher(Json &document)
        : m_document(document)
    {
    }

    Result<> apply(const Json &operation)
    {
        const std::string &name = operation["op"].string();
        const std::string &pointer = operation["path"].string();
        const std::string &from = operation["from"].string();
        if (!isJsonPointer(pointer) || !isJsonPointer(from))
            return Error{"that is not a JSON Pointer"};
        if (name == "remove")
            return remove(splitPointer(pointer));
        if (name == "move" || name == "copy")
            return transfer(name == "move", splitPointer(from), splitPointer(pointer));

        const Json &value = operation["value"];
        if (!value.exists())
            return Error{"it has no value"};
        if (name == "add")
            return add(splitPointer(pointer), value);
        if (name == "replace")
            return replace(splitPointer(pointer), value);
        if (name != "test")
            return Error{"there is no such operation"};
        const Json *held = find(splitPointer(pointer));
        if (!held)
            return missing();
        return *held == value ? Result<>()
                              : Error{"the value there is " + abbreviated(held->serialize(), 80)};
    }

    void rollBack()
    {
        for (Undo &undo : std::views::reverse(m_undos)) {
            if (undo.action == Undo::Action::Restore)
                *edit(undo.path) = std::move(undo.value);
            else if (undo.action == Undo::Action::Erase)
                erase(*editParent(undo.path), undo.path.back(), undo.position);
            else
                insert(*editParent(undo.path), undo.path.back(), undo.position, std::move(undo.value));
        }
    }

private:
    struct Undo {
        enum class Action { Restore, Erase, Insert };
        Action action;
        Path path;
        size_t position = 0;
        Json value;
    };

    static Error missing() { return {"nothing is at that path"}; }

    static Result<> checkDepth(const Path &path, const Json &value)
    {
        if (path.size() + value.depth() > Json::maxDepth)
            return Error{"the result would be nested too deeply"};
        return {};
    }

    static void insert(Json &container, const std::string &key, size_t position, Json value)
    {
        if (!container.isArray())
            return container.insert(position, key, std::move(value));
        std::vector<Json> &items = container.editItems();
        items.insert(items.begin() + position, std::move(value));
    }

    static Json erase(Json &container, const std::string &key, size_t position)
    {
        if (!container.isArray())
            return container.take(key);
        std::vector<Json> &items = container.editItems();
        Json value = std::move(items[position]);
        items.erase(items.begin() + position);
        return value;
    }

    const Json *find(const Path &path) const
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

    Json *edit(std::span<const std::string> path)
    {
        Json *node = &m_document;
        for (const std::string &token : path) {
            if (!node->isArray())
                node = node->edit(token);
            else if (const auto index = indexBelow(token, node->size()))
                node = &node->editItems()[*index];
            else
                node = nullptr;
            if (!node)
                break;
        }
        return node;
    }

    Json *editParent(const Path &path) { return edit(std::span(path).first(path.size() - 1)); }

    Result<> replace(Path path, Json value)
    {
        Json *target = edit(path);
        if (!target)
            return missing();
        if (Result<> fits = checkDepth(path, value); !fits)
            return fits;
        m_undos.push_back(
            {Undo::Action::Restore, std::move(path), 0, std::exchange(*target, std::move(value))});
        return {};
    }

    Result<> add(Path path, Json value)
    {
        Json *parent = path.empty() ? nullptr : editParent(path);
        if (path.empty() || (parent && parent->positionOf(path.back())))
            return replace(std::move(path), std::move(value));
        if (!parent || (!parent->isArray() && !parent->isObject()))
            return Error{"there is no object or array to add to"};
        if (Result<> fits = checkDepth(path, value); !fits)
            return fits;
        const auto position = parent->isArray() && path.back() != "-"
                                ? indexBelow(path.back(), parent->size() + 1)
                                : parent->size();
        if (!position)
            return Error{"the array has no such position"};
        insert(*parent, path.back(), *position, std::move(value));
        m_undos.push_back({Undo::Action::Erase, std::move(path), *position});
        return {};
    }

    Result<> remove(Path path)
    {
        if (path.empty())
            return replace({}, nullptr);
        Json *parent = editParent(path);
        const auto position = parent ? positionIn(*parent, path.back()) : std::nullopt;
        if (!position)
            return missing();
        Json value = erase(*parent, path.back(), *position);
        m_undos.push_back({Undo::Action::Insert, std::move(path), *position, std::move(value)});
        return {};
    }

    Result<> transfer(bool moves, const Path &from, Path to)
    {
        const Json *source = find(from);
        if (!source)
            return Error{"nothing is at its \"from\" path"};
        Json value = *source;
        if (!moves)
            return add(std::move(to), std::move(value));
        if (from == to)
            return {};
        if (from.size() < to.size() && std::equal(from.begin(), from.end(), to.begin()))
            return Error{"a value cannot move into itself"};
        const Result<> removed = remove(from);
        return removed ? add(std::move(to), std::move(value)) : removed;
    }

    Json &m_document;
    std::vector<Undo> m_undos;
};

} // namespace

bool isJsonPointer(std::string_view text)
{
    for (size_t tilde = text.find('~'); tilde != std::string_view::npos; tilde = text.find('~', tilde + 1)) {
        if (tilde + 1 == text.size() || (text[tilde + 1] != '0' && text[tilde + 1] != '1'))
            return false;
    }
    return text.empty() || text.front() == '/';
}

Result<> applyPatch(Json &document, const Json &operations)
{
    Patcher patcher(document);
    for (const Json &operation : operations.items()) {
        if (const Result<> applied = patcher.apply(operation); !applied) {
            patcher.rollBack();
            return Error{operation["op"].string() + " at " + inQuotes(operation["path"].string())
                         + " failed: " + applied.error().message};
        }
    }
    return {};
}

} // namespace sightglass
