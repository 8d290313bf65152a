#pragma once

#include "core/json/string_map.h"
#include "core/result.h"

#include <vector>

namespace sightglass {

class Replay;

/// The generated ids in one side's text and data, by where each came from.
struct SideIds {
    /// An id that first appeared in a result, in the state or in other data that the run made.
    struct Produced {
        std::string id;
        std::string place; ///< Such as a tool's name and the path within its result.
        size_t context = 0; ///< A hash of what tells two uses of a place apart, such as the call's arguments.
    };

    std::vector<Produced> produced; ///< In order.
    StringSet all;
};

/// Of the path that the replay shows. Ids from runs before `firstRun` pair only with their like.
Result<SideIds> idsOf(const Replay &replay, size_t firstRun);

/// Pairs, one to one, the ids that two sides produced in the same place. An id that both sides know is
/// itself, and pairs with no other.
class PairedIds
{
public:
    PairedIds() = default;
    PairedIds(const SideIds &left, const SideIds &right);

    /// With one name, such as `<id 1>`, for both ids of a pair. Pairs are numbered as they are met here.
    std::string rename(std::string_view text);
    size_t countMet() const { return m_countMet; }

private:
    StringMap<size_t> m_pairOf;
    std::vector<size_t> m_numbers; ///< By pair; 0 until it is met.
    size_t m_countMet = 0;
};

} // namespace sightglass
