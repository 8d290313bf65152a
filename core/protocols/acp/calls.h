#pragma once

#include "core/json/string_map.h"
#include "core/protocols/acp/turns.h"

#include <set>

namespace sightglass::acp {

/// Tool calls. ACP tells of one by changing its fields, whereas AG-UI takes its arguments once, so those
/// are sent when they can be taken for final.
class Calls
{
public:
    enum class Source { Announcement, Update, Permission };

    explicit Calls(Turns &turns)
        : m_turns(turns)
    {
    }

    /// Paths inside it are made relative.
    void setFolder(std::string folder) { m_folder = std::move(folder); }
    /// `update` has a toolCallId.
    void take(const Json &update, Source source);
    /// The name and arguments of a call that was taken, as they stand now.
    Json actionOf(const std::string &id) const;
    /// Ends the arguments of those that have not finished.
    void settle();

private:
    struct Call {
        Json fields = Json::object();
        size_t turn = 0;
        std::string resultId; ///< Once it has finished.
    };

    void describe(const std::string &id, const Json &update);
    void endArguments(const std::string &id);
    void sendResult(const std::string &id, Call &call);
    Json argumentsOf(const Json &fields) const;
    std::string relative(const Json &path) const;

    Turns &m_turns;
    std::string m_folder;
    StringMap<Call> m_calls;
    std::set<std::string> m_withoutArguments;
};

} // namespace sightglass::acp
