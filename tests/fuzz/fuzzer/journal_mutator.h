#pragma once

#include "core/protocols/protocol.h"

#include <QString>

#include <random>

namespace sightglass::fuzz {

/// Makes short recordings out of the entries of real ones. A whole recording takes a hundred times as long to
/// play, and most faults need only a few frames in an order that nobody thought of.
class JournalMutator
{
public:
    JournalMutator(const Protocol &protocol, const QString &seedFolder);

    /// With a few entries put in, or with one changed, moved or dropped.
    std::string mutated(std::string_view text, size_t maxSize, unsigned seed) const;

private:
    /// A recording as lines, each of which has one frame and little that the protocol does not read.
    using Story = std::vector<std::string>;

    Story storyOf(const std::vector<Entry> &entries) const;
    std::string shortened(std::string_view text) const;
    Json pruned(const Json &json) const;

    std::string m_header;
    StringSet m_words;
    std::vector<Story> m_stories;
};

} // namespace sightglass::fuzz
