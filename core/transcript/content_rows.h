#pragma once

#include "core/events/extension_events.h"
#include "core/transcript/row_writer.h"

namespace sightglass {

/// The rows for what a message holds beside text and calls: its media parts, or its activity.
class ContentRows
{
public:
    explicit ContentRows(RowWriter &writer)
        : m_writer(writer)
    {
    }

    /// Makes or corrects the message's rows; new ones go in front of `before`.
    void show(const Json &message, RowId before);
    /// As show(), for an activity that is being streamed.
    void showLive(const Json &activity);
    /// Until it is shown again. A patch would copy whatever the row still shared with the activity.
    void releaseContent(const Json &activity);
    /// Media that is in no message.
    void showMedia(extension::Media media, const std::string &owner);
    void drop(const Json &message);
    void rename(const Json &from, const Json &to);
    /// The first and last of the message's rows; 0 if it has none.
    std::pair<RowId, RowId> extentOf(const Json &message) const;

private:
    RowWriter &m_writer;
    StringMap<std::vector<RowId>> m_rows;
};

} // namespace sightglass
