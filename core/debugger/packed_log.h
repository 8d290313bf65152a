#pragma once

#include <QByteArray>

#include <string>
#include <vector>

namespace sightglass {

/// Some items of a PackedLog, compressed together.
struct PackedBlock {
    size_t firstItem = 0;
    size_t size = 0; ///< Before compression.
    bool isCompressed = false;
    QByteArray bytes;
};

/// Packs byte strings into blocks, on whichever thread makes them.
class Packer
{
public:
    /// Returns the item's number in the log, counted from 0.
    uint32_t add(std::string_view item);
    /// The blocks with all that was added since the last call.
    std::vector<PackedBlock> take();

private:
    void seal();

    std::vector<PackedBlock> m_blocks;
    std::string m_open;
    size_t m_firstOpen = 0;
    uint32_t m_count = 0;
};

/// Byte strings that are seldom read and much alike, as the events of a stream are, in a tenth of their size.
class PackedLog
{
public:
    void append(std::vector<PackedBlock> blocks);
    /// Good until the next call.
    std::string_view item(size_t number) const;

private:
    std::vector<PackedBlock> m_blocks;
    // The block that was read last.
    mutable size_t m_firstUnpacked = 0;
    mutable std::string m_unpacked;
    mutable std::vector<std::string_view> m_items;
};

} // namespace sightglass
