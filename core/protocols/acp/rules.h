#pragma once

#include "core/events/problem.h"

namespace sightglass::rules {

// Agent Client Protocol
inline constexpr CheckRule rpcLineInvalid{
    "acp-line-invalid", Level::Warn, "The line is skipped, and the first such line is shown as a notice.",
    "Write only JSON-RPC to standard output, one message to a line, and log to standard error."};
inline constexpr CheckRule rpcParamsInvalid{"acp-params-invalid", Level::Warn,
                                            "What can be read is used, and the rest is skipped.",
                                            "Send every member that the schema requires."};
inline constexpr CheckRule rpcResponseUnasked{"acp-response-unasked", Level::Warn, "It is skipped.",
                                              "Respond once to each request, with its id."};
inline constexpr CheckRule rpcIdReused{"acp-id-reused", Level::Warn,
                                       "A response is taken to answer the first.",
                                       "Give each open request its own id."};
inline constexpr CheckRule capabilityUndeclared{"acp-capability-undeclared", Level::Warn,
                                                "The request is refused with -32601.",
                                                "Call only the methods that the client has offered."};
inline constexpr CheckRule sessionUnknown{"acp-session-unknown", Level::Warn,
                                          "It is shown in the session that is open.",
                                          "Name the session that an update belongs to."};
inline constexpr CheckRule permissionAbandoned{
    "acp-permission-abandoned", Level::Warn, "The request lapses, and can no longer be answered.",
    "Wait for the answer, or withdraw the request with $/cancel_request."};
inline constexpr CheckRule cancelUnconfirmed{
    "acp-cancel-unconfirmed", Level::Lint, "The turn counts as cancelled.",
    "End a turn that is cancelled with the stopReason \"cancelled\"."};
inline constexpr CheckRule callUnannounced{"acp-call-unannounced", Level::Lint, "The update begins the call.",
                                           "Send tool_call before tool_call_update."};
inline constexpr CheckRule updateOutsideTurn{"acp-update-outside-turn", Level::Lint,
                                             "It is shown with the last turn.",
                                             "Send a turn's updates before the result of its prompt."};

} // namespace sightglass::rules
