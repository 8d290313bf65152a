#pragma once

#include "core/json/json.h"

#include <QFlags>
#include <QRegularExpression>

#include <array>

namespace sightglass {

class PairedIds;

/// What a comparison does not count as a difference.
struct Ignored {
    enum class Aspect {
        Ids = 1 << 0, ///< UUIDs and the like that a run produced. Those of messages and calls never count.
        Timestamps = 1 << 1,
        Text = 1 << 2, ///< The agent's.
        Reasoning = 1 << 3,
        Arguments = 1 << 4,
        Results = 1 << 5,
        State = 1 << 6,
        Steps = 1 << 7, ///< Subagents and authors too.
        Order = 1 << 8,
        Echoes = 1 << 9, ///< What the state repeats of the rows. For a conversation that was held again.
    };

    QFlags<Aspect> aspects = Aspect::Ids;
    std::vector<std::string> tools;
    std::vector<std::string> keys; ///< Members of any object, at any depth.
    QList<QRegularExpression> patterns;
    PairedIds *pairedIds = nullptr; ///< Set for the length of one comparison.

    bool has(Aspect aspect) const { return aspects.testFlag(aspect); }
    /// With a placeholder such as `<time>` for each part that is ignored.
    std::string strip(std::string_view text) const;
    /// The same for data, which is also given one form: sorted keys, and one way to write each number.
    std::string stripData(const Json &data) const;
};

struct NamedAspect {
    std::string_view name;
    Ignored::Aspect aspect;
};

inline constexpr auto namedAspects = std::to_array<NamedAspect>({{"ids", Ignored::Aspect::Ids},
                                                                 {"timestamps", Ignored::Aspect::Timestamps},
                                                                 {"text", Ignored::Aspect::Text},
                                                                 {"reasoning", Ignored::Aspect::Reasoning},
                                                                 {"arguments", Ignored::Aspect::Arguments},
                                                                 {"results", Ignored::Aspect::Results},
                                                                 {"state", Ignored::Aspect::State},
                                                                 {"steps", Ignored::Aspect::Steps},
                                                                 {"order", Ignored::Aspect::Order}});

} // namespace sightglass
