#pragma once

#include "core/debugger/indexer.h"
#include "tests/support/story/story.h"

namespace sightglass::test {

inline Timeline timelineOf(std::string_view protocol, const std::vector<Entry> &journal)
{
    Indexer indexer(protocol, journalInMemory(journal));
    while (*indexer.readEntry()) {
    }
    indexer.finish();
    Timeline timeline;
    timeline.append(indexer.take());
    return timeline;
}

inline Timeline timelineOfStory(const QString &story)
{
    return timelineOf("ag-ui", journalOf(story));
}

} // namespace sightglass::test
