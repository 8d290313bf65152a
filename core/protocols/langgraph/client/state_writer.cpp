#include "core/protocols/langgraph/client/state_writer.h"

#include "core/format_message.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <utility>

namespace sightglass::langgraph {
namespace {

/// In place of a node, it makes a twin of a checkpoint.
constexpr std::string_view copyNode = "__copy__";

bool haveSameStepsDue(const Json &state, const Json &other)
{
    return std::ranges::is_permutation(state["next"].items(), other["next"].items());
}

} // namespace

void StateWriter::write(const Json &state, const Json &patch, const std::string &head)
{
    m_state = state;
    m_head = head;
    m_hasMovedHead = false;
    Result<StateEdit> edit = StateEdit::of(state["values"], patch);
    if (!edit)
        return fail(edit.error().message);
    m_edit = std::move(*edit);
    if (m_edit.isEmpty())
        return emit written(checkpointOf(state), {});

    // Results that were written by hand stand for the work of the node that would have made them.
    const auto due = state["next"].items();
    m_trustsRoute =
        m_edit.answersCalls() && !due.empty() && std::ranges::count(due, due.front()) == std::ssize(due);
    m_node = m_trustsRoute ? due.front() : Json();
    m_trustsRoute ? tryUpdate() : findLastNode(state);
}

// The server's own guess fails after parallel nodes, and passes over those that a `Send` has started.
void StateWriter::findLastNode(const Json &state)
{
    const std::string parent = checkpointEventOf(state)["parent_id"].string();
    if (parent.empty() || state["metadata"]["source"].is("input"))
        return tryUpdate();
    read(parent, [this, state](const Json &before) {
        // No node has run between a checkpoint and an edit or a fork of it.
        if (!state["metadata"]["source"].is("loop") && haveSameStepsDue(state, before))
            return findLastNode(before);
        m_node = before["next"].at(0);
        tryUpdate();
    });
}

void StateWriter::tryUpdate()
{
    save(checkpointOf(m_state), m_edit.update(), m_node, [this](const Json &edited) {
        const Result<bool> isMet = m_edit.isMetBy(edited["values"]);
        if (!isMet)
            fail(isMet.error().message);
        else if (!*isMet)
            tryUpdate();
        else
            checkRoute(edited);
    });
}

// If other steps are due now, a write of nothing shows whether the edit is the cause.
void StateWriter::checkRoute(const Json &edited)
{
    if (m_trustsRoute || haveSameStepsDue(edited, m_state))
        return emit written(checkpointOf(edited), {});
    save(checkpointOf(m_state), Json::object(), m_node, [this](const Json &unedited) {
        m_trustsRoute = haveSameStepsDue(unedited, m_state);
        // A run with nothing to do saves no checkpoint, so the edit must be the last one again.
        if (m_trustsRoute)
            return tryUpdate();
        // A run's update stays on the checkpoint that it starts from.
        save(checkpointOf(m_state), nullptr, copyNode,
             [this](const Json &twin) { emit written(checkpointOf(twin), m_edit.update()); });
    });
}

void StateWriter::save(const std::string &checkpoint, const Json &values, const Json &node,
                       const Handler &handle)
{
    const Json body = Json::object({{"values", values}, {"as_node", node}, {"checkpoint_id", checkpoint}});
    m_server.ask(m_server.request({"state"}, body), [this, handle](const Reply &reply) {
        const std::string saved = checkpointOf(reply.json());
        if (!reply.isOk() || saved.empty())
            return fail(reply.failure().message);
        m_hasMovedHead = true;
        read(saved, handle);
    });
}

void StateWriter::read(const std::string &checkpoint, const Handler &handle)
{
    m_server.ask(m_server.request({"state", checkpoint}), [this, checkpoint, handle](const Reply &reply) {
        const Result<Json> state = savedStateIn(reply, checkpoint);
        state ? handle(*state) : fail(state.error().message);
    });
}

void StateWriter::fail(const std::string &reason)
{
    const std::string sentence = formatMessage(QObject::tr("The state was not changed. %1"), reason);
    if (!m_hasMovedHead)
        return emit failed(sentence);
    // A checkpoint cannot be deleted, and the thread must not be left at a try that went wrong.
    const Json body = Json::object({{"values", nullptr}, {"as_node", copyNode}, {"checkpoint_id", m_head}});
    m_server.ask(m_server.request({"state"}, body), [this, reason, sentence](const Reply &reply) {
        emit failed(reply.isOk()
                        ? sentence
                        : formatMessage(QObject::tr("The edit failed, and could not be undone. %1"), reason));
    });
}

} // namespace sightglass::langgraph
