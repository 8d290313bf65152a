#pragma once

#include "core/store/thread_record.h"

namespace sightglass {

struct Summary;

enum class Source { Agent, File };

ThreadStatus statusOf(const Summary &summary, Source source, bool busy);
ThreadStatus attachedStatusOf(const Summary &summary, bool hasActiveAgent);

} // namespace sightglass
