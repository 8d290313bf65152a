#include "core/threads/new_attempt.h"

#include "core/clients/client.h"
#include "core/clients/messages.h"
#include "core/format_message.h"

namespace sightglass {

Result<TurnStart> NewAttempt::turnIn(const History &history, Client &client) const
{
    const TurnStart *shown = history.turnOf(row);
    if (!shown)
        return Error{
            formatMessage(QObject::tr("No message of yours led to this, so there is nothing to run again."))};
    const Result<> whole =
        client.checkSecretsIn(Json::object({{"said", shown->message}, {"done", shown->action}}));
    if (!whole)
        return whole.error();
    TurnStart turn = *shown;
    if (state)
        turn.state = state->after;
    if (state && state->before != state->after)
        turn.uneditedState = state->before;
    return turn;
}

Result<> NewAttempt::start(const History &history, Client &client, const TurnStart &turn) const
{
    if (!checkpoint.empty())
        return client.fork(history, turn, checkpoint);
    const Result<Json> message = text ? reworded(turn.message, *text) : turn.message;
    return message ? client.restart(history, turn, *message) : message.error();
}

} // namespace sightglass
