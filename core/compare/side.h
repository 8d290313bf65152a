#pragma once

#include "core/compare/produced_ids.h"
#include "core/replay/replay.h"

namespace sightglass {

/// How much of the path that leads to a run is compared.
enum class Extent {
    Branch,
    LastTurn, ///< From the user's last message on, with the runs that answers resumed.
};

/// What a comparison needs of one run or branch.
struct Side {
    std::vector<Row> rows;
    Json state;
    Run run; ///< The last.
    // Over its runs, so the time that a pause waited does not count. Milliseconds; 0 if unknown.
    double duration = 0;
    double timeToFirstText = 0;
    Usage usage;
    SideIds ids;
};

/// The path that the replay shows. Nobody may have taken the replay's changes before.
Result<Side> sideOf(Replay &replay, Extent extent);
/// The path that ends in the run of that number, or in the newest for 0. The recording must name a protocol
/// that is known.
Result<Side> sideOf(const Recording &recording, size_t run, Extent extent, bool isStrict = false);

/// A run as a list offers it.
struct RunChoice {
    Run run;
    std::string message; ///< The start of what the user had said last.
    std::string messageId;
};

/// The recording must name a protocol that is known.
Result<std::vector<RunChoice>> runChoicesOf(const Recording &recording);
/// Whether the run numbered `earlier` lies on the path to `later`.
bool leadsTo(const std::vector<RunChoice> &runs, size_t earlier, size_t later);
/// The run most worth comparing with the one of that number: the end of the newest other branch, or else of
/// the turn before. 0 if there is neither.
size_t counterpartOf(const std::vector<RunChoice> &runs, size_t number);

} // namespace sightglass
