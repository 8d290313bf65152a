#pragma once

#include "core/store/thread_record.h"
#include "core/transcript/row.h"

namespace sightglass {

struct SearchHit {
    /// The numbers are stored.
    enum class Source { User = 0, Agent = 1, Reasoning = 2, Tool = 3, Other = 4 };

    ThreadKey thread = 0;
    RowId row = 0;
    Source source = Source::Other;
    // One line of context.
    QString before;
    QString match;
    QString after;
};

} // namespace sightglass
