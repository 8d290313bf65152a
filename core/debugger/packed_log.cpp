#include "core/debugger/packed_log.h"

#include "core/text/compression.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace sightglass {
namespace {

constexpr size_t fullBlock = 64 * 1024;
constexpr size_t smallestWorthCompressing = 2 * 1024;

} // namespace

uint32_t Packer::add(std::string_view item)
{
    const auto size = uint32_t(item.size());
    m_open.append(reinterpret_cast<const char *>(&size), sizeof size).append(item);
    ++m_count;
    if (m_open.size() >= fullBlock)
        seal();
    return m_count - 1;
}

std::vector<PackedBlock> Packer::take()
{
    if (!m_open.empty())
        seal();
    return std::exchange(m_blocks, {});
}

void Packer::seal()
{
    const bool compresses = m_open.size() >= smallestWorthCompressing;
    m_blocks.push_back({std::exchange(m_firstOpen, m_count), m_open.size(), compresses,
                        QByteArray::fromStdString(compresses ? compressQuickly(m_open) : m_open)});
    m_open.clear();
}

void PackedLog::append(std::vector<PackedBlock> blocks)
{
    std::ranges::move(blocks, std::back_inserter(m_blocks));
}

std::string_view PackedLog::item(size_t number) const
{
    if (number < m_firstUnpacked || number >= m_firstUnpacked + m_items.size()) {
        const PackedBlock &block =
            *std::prev(std::ranges::upper_bound(m_blocks, number, {}, &PackedBlock::firstItem));
        m_firstUnpacked = block.firstItem;
        m_unpacked = block.bytes.toStdString();
        if (block.isCompressed)
            m_unpacked = decompress(m_unpacked, block.size).value();
        m_items.clear();
        for (std::string_view rest = m_unpacked; !rest.empty();) {
            uint32_t size = 0;
            std::memcpy(&size, rest.data(), sizeof size);
            m_items.push_back(rest.substr(sizeof size, size));
            rest.remove_prefix(sizeof size + size);
        }
    }
    return m_items.at(number - m_firstUnpacked);
}

} // namespace sightglass
