#pragma once

#include "core/clients/reply.h"

#include <map>

namespace sightglass::langgraph {

/// The server's answer to a request for the state at `checkpoint`, if it has that one.
Result<Json> savedStateIn(const Reply &reply, const std::string &checkpoint);

/// A graph's values as a person edits them: each message has only what a model or a tool is given.
Json editableStateOf(const Json &values);

/// What to write to a graph so that its state becomes the edited one. Each write passes through a reducer,
/// and no route tells which. So each changed key has several writes, to be tried until one has that effect.
class StateEdit
{
public:
    /// `patch` is a JSON Patch to editableStateOf(values).
    static Result<StateEdit> of(const Json &values, const Json &patch);

    bool isEmpty() const { return m_writes.empty(); }
    /// The changed keys, each with the write that is to be tried next.
    Json update() const;
    /// Takes the values that update() led to, and says whether they are the wanted ones. If not, there is
    /// another update(), or else this fails.
    Result<bool> isMetBy(const Json &values);
    /// It gives a result to each call of the last message.
    bool answersCalls() const { return m_answersCalls; }

private:
    Json m_wanted;
    std::map<std::string, std::vector<Json>> m_writes;
    bool m_answersCalls = false;
};

} // namespace sightglass::langgraph
