#pragma once

#include "core/net/http_request.h"

namespace sightglass {

struct Echoes;
namespace a2ui {
struct Action;
}

/// What was typed into obscured fields, which only memory and the wire ever hold. A client works with the
/// masked action throughout, as the journal and the history do, and the real one is put in at the last
/// moment.
class ActionSecrets
{
public:
    void keep(const a2ui::Action &action);
    /// Puts the real actions into the body, and says what the journal must hold instead.
    void revealIn(HttpRequest &request) const;
    /// Finds the masked actions of an earlier session. A server that keeps the thread has them whole.
    void recall(const Json &messages);
    Echoes echoes() const;

private:
    std::vector<Concealment> m_actions; ///< Whole, so that their timestamps tell them apart.
    std::vector<Concealment> m_members; ///< One by one, as an agent may repeat them.
    std::vector<std::string> m_leadIns;
};

} // namespace sightglass
