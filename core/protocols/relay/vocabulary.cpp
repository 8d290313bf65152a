#include "core/protocols/relay/vocabulary.h"

#include <array>

namespace sightglass::relay {
namespace {

constexpr std::string_view words =
    "acl_denied agent_blocked_on_send agent_context_low agent_exit agent_exited agent_idle "
    "agent_inbound_delivery_mode_changed agent_pending_drained agent_permanently_dead agent_released "
    "agent_restarted agent_restarting agent_result agent_spawned agents ansi api body broker-restarted "
    "channel_subscribed channel_unsubscribed chunk cols cursor dead_letter_added dead_letter_redelivered "
    "delivery_ack delivery_active delivery_dropped delivery_failed delivery_id delivery_injected "
    "delivery_queued delivery_read_ack delivery_retry delivery_verified droppedCount events format kind "
    "lastError message_delivery_confirmed message_delivery_failed native_harness_diagnostic offset "
    "relay_inbound relaycast_publish_failed relaycast_published replay_gap requestedSinceSeq screen send "
    "sender seq spawned target worker_error worker_ready worker_stream ws";

constexpr auto phrases = std::to_array<std::string_view>({"human:"});

bool isMeasure(const Json &, std::string_view path)
{
    return matchesAny(path, {"seq", "offset", "rows", "cols", "cursor", "droppedcount", "requestedsinceseq"});
}

} // namespace

constexpr Vocabulary vocabulary{.words = words, .phrases = phrases, .isMeasure = isMeasure};

} // namespace sightglass::relay
