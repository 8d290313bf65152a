#pragma once

#include <array>
#include <string_view>

namespace sightglass {

/// An enum that travels as a word in a `sightglass.*` event. Its namesOf() lists the words in its order.
template <typename T>
concept Word = requires(T word) { namesOf(word); };

template <Word T>
constexpr std::string_view nameOf(T word)
{
    return namesOf(word).at(size_t(word));
}

// Rows and summaries hold these too.

/// In place of a media type: the file is a source that the answer draws on.
inline constexpr std::string_view citationType = "citation";

enum class Standing {
    Undecided, ///< The run is still going.
    Intermediate, ///< Said on the way to a tool call.
    Final,
    Incomplete, ///< The run broke off in it.
};
constexpr auto namesOf(Standing)
{
    return std::to_array<std::string_view>({"", "intermediate", "final", "incomplete"});
}

enum class CallKind { Other, Read, Edit, Delete, Move, Search, Execute, Think, Fetch };
constexpr auto namesOf(CallKind)
{
    return std::to_array<std::string_view>(
        {"other", "read", "edit", "delete", "move", "search", "execute", "think", "fetch"});
}

enum class DeliveryState { Unknown, Sending, Queued, HandedOver, Delivered, Failed };
constexpr auto namesOf(DeliveryState)
{
    return std::to_array<std::string_view>({"", "sending", "queued", "handed-over", "delivered", "failed"});
}

enum class LinkState { None, Connecting, Live, Lost, Closed };
constexpr auto namesOf(LinkState)
{
    return std::to_array<std::string_view>({"", "connecting", "live", "lost", "closed"});
}

} // namespace sightglass
