#include "core/debugger/event_table.h"

#include <QtEndian>

#include <algorithm>
#include <bit>

namespace sightglass {
namespace {

enum Field { TimeField, RowField, EntryField, SubjectField, FrameField, SizeField, TextEndField, FlagsField };
enum Flag : uint64_t { HasRow = 1, IsBareFrame = 2, IsRepaired = 4, IsRebuilt = 8, HasProblem = 16 };
constexpr int flagBits = 5;

uint64_t flagsOf(const EventRecord &record)
{
    const auto flagIf = [](bool isSet, Flag flag) { return isSet ? uint64_t(flag) : 0; };
    return uint64_t(record.type) << flagBits | flagIf(record.row != 0, HasRow)
         | flagIf(record.isBareFrame, IsBareFrame) | flagIf(record.isRepaired, IsRepaired)
         | flagIf(record.isRebuilt, IsRebuilt) | flagIf(record.hasProblem, HasProblem);
}

} // namespace

EventRecord EventTable::operator[](size_t index) const
{
    if (index / pageSize >= m_pages.size())
        return m_recent[index - m_pages.size() * pageSize];
    const Page &page = m_pages[index / pageSize];
    const uint8_t *bytes = &page.bytes[index % pageSize * page.recordSize];
    const auto read = [&](Field field) -> uint64_t {
        const Column &column = page.columns[field];
        return column.least
             + ((qFromLittleEndian<quint64>(bytes + column.offset) & column.mask) << column.shift);
    };
    const uint64_t flags = read(FlagsField);
    return {.time = std::bit_cast<double>(read(TimeField)),
            .row = (flags & HasRow) != 0 ? read(RowField) : 0,
            .entry = uint32_t(read(EntryField)),
            .subject = uint32_t(read(SubjectField)),
            .frame = uint32_t(read(FrameField)),
            .size = uint32_t(read(SizeField)),
            .textEnd = read(TextEndField),
            .type = EventType(flags >> flagBits),
            .isBareFrame = (flags & IsBareFrame) != 0,
            .isRepaired = (flags & IsRepaired) != 0,
            .isRebuilt = (flags & IsRebuilt) != 0,
            .hasProblem = (flags & HasProblem) != 0};
}

void EventTable::append(std::span<const EventRecord> records)
{
    std::span<const EventRecord> rest = m_recent;
    for (; rest.size() > pageSize; rest = rest.subspan(pageSize))
        pack(rest.first(pageSize));
    m_recent.erase(m_recent.begin(), m_recent.end() - std::ssize(rest));
    m_recent.insert(m_recent.end(), records.begin(), records.end());
}

void EventTable::pack(std::span<const EventRecord> records)
{
    // An event without a row borrows one, since 0 is far from any.
    const RowId anyRow = std::ranges::max(records, {}, &EventRecord::row).row;
    std::array<Fields, pageSize> values{};
    std::ranges::transform(records, values.begin(), [anyRow](const EventRecord &record) {
        return Fields{std::bit_cast<uint64_t>(record.time),
                      record.row != 0 ? record.row : anyRow,
                      record.entry,
                      record.subject,
                      record.frame,
                      record.size,
                      record.textEnd,
                      flagsOf(record)};
    });

    Page &page = m_pages.emplace_back();
    for (size_t field = 0; field < fieldCount; ++field) {
        uint64_t least = UINT64_MAX;
        for (const Fields &each : values)
            least = std::min(least, each[field]);
        uint64_t bits = 0;
        for (const Fields &each : values)
            bits |= each[field] - least;
        const int shift = bits == 0 ? 0 : std::countr_zero(bits);
        page.columns[field] = {least, bits >> shift, uint8_t(page.recordSize), uint8_t(shift)};
        page.recordSize += (std::bit_width(bits >> shift) + 7) / 8;
    }
    // Each value is written and read as eight bytes, of which the next value takes those that it leaves.
    page.bytes.resize(pageSize * page.recordSize + sizeof(uint64_t));
    for (uint8_t *bytes = page.bytes.data(); const Fields &each : values) {
        for (size_t field = 0; const Column &column : page.columns)
            qToLittleEndian<quint64>((each[field++] - column.least) >> column.shift, bytes + column.offset);
        bytes += page.recordSize;
    }
}

} // namespace sightglass
