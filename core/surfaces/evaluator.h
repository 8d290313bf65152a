#pragma once

#include "core/json/json.h"

#include <map>

namespace sightglass::a2ui {

/// The template item that relative paths start from.
struct Scope {
    std::string path;
    std::optional<size_t> index;
    bool isOfVersion08 = false; ///< There a path that begins with a slash names a member of the item too.
    bool operator==(const Scope &) const = default;
};

/// What can be wrong with a surface whose envelopes were each sound.
enum class Fault { Unknown, Missing, Cycle, Unbound, TooLarge };
/// The first of each kind, as the rest of a sentence that begins with the surface.
using Faults = std::map<Fault, std::string>;

/// Works out literals, bindings and calls, all within one budget.
class Evaluator
{
public:
    /// Both must outlive it.
    Evaluator(const Json &data, Faults &faults);

    /// Absent if it is unset, or cannot be worked out.
    Json evaluate(const Json &value, const Scope &scope) { return evaluate(value, scope, 0); }
    /// The absolute path that a binding reads and writes.
    std::string pathOf(const Json &binding, const Scope &scope);
    /// How many bindings have found nothing so far.
    size_t unsetCount() const { return m_unsetCount; }

private:
    Json evaluate(const Json &value, const Scope &scope, int depth);
    Json call(const std::string &name, const Json &arguments, const Scope &scope, int depth);
    Json matches(const std::string &pattern, const std::string &text);
    Json charged(Json value);
    bool anyItemHas(const std::string &listPath, const std::string &member);

    const Json &m_data;
    Faults &m_faults;
    size_t m_unsetCount = 0;
    size_t m_evaluations = 0;
    size_t m_textBytes = 0;
    size_t m_matches = 0;
    std::vector<std::string> m_slowPatterns;
    std::map<std::pair<std::string, std::string>, bool> m_membersOfItems;
};

} // namespace sightglass::a2ui
