#pragma once

#include "core/store/thread_record.h"
#include "ui/theme/painting.h"

namespace sightglass {

class ThreadSession;
struct Connection;
struct Summary;

/// Has no text when idle.
Pill pillOf(ThreadStatus status);

/// "Running 9.6 s", and for how long the agent has been silent once that is worth saying.
QString runningText(const Summary &summary, double now);

QString agentName(const ThreadSession &thread);
/// Those whose thinking badge is on, as ThreadSession::activeAgents() names them. Nothing is claimed of
/// agents that cannot be heard.
QStringList thinkingAgents(const ThreadSession &thread);
/// "ops-agent is thinking"; empty if none is.
QString thinkingText(const ThreadSession &thread);
/// "localhost:2024", or a folder. The rest of a URL can hold credentials.
QString hostText(const Connection &connection);

/// "2 problems", or "No problems". Lints are not counted.
QString problemCountText(const Summary &summary);
int problemCount(const Summary &summary);

} // namespace sightglass
