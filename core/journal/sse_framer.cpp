#include "core/journal/framer.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

class SseFramer : public Framer
{
public:
    void feed(std::string_view bytes, const Handler &handle) override
    {
        size_t carriageReturn = bytes.find('\r');
        size_t lineFeed = bytes.find('\n');
        size_t start = 0;
        while (start < bytes.size()) {
            if (std::exchange(m_afterCarriageReturn, false) && bytes[start] == '\n') {
                ++start;
                continue;
            }
            if (carriageReturn < start)
                carriageReturn = bytes.find('\r', start);
            if (lineFeed < start)
                lineFeed = bytes.find('\n', start);
            const size_t end = std::min(carriageReturn, lineFeed);
            if (end == std::string_view::npos)
                return holdBack(bytes.substr(start));
            const std::string_view line = bytes.substr(start, end - start);
            // Nearly every frame is one line of data that lies whole in a read, and needs no copy.
            if (isBetweenFrames() && line.starts_with(dataPrefix) && line.size() <= maxFrameBytes
                && bytes.substr(end).starts_with("\n\n")) {
                handle({.data = line.substr(dataPrefix.size())});
                start = end + 2;
                continue;
            }
            m_afterCarriageReturn = end == carriageReturn;
            m_sawCarriageReturn |= m_afterCarriageReturn;
            endLine(line, handle);
            start = end + 1;
        }
    }

    void finish(const Handler &handle) override
    {
        const bool cutInLine = !m_line.empty() && !m_line.starts_with(':');
        // A line cut before its colon could have been the start of data.
        m_hasData |= cutInLine && std::string_view("data").starts_with(m_line);
        if (cutInLine)
            endLine({}, handle);
        dispatch(Frame::State::Unfinished, handle);
    }

    bool sawCarriageReturn() const override { return m_sawCarriageReturn; }

private:
    static constexpr std::string_view dataPrefix = "data: ";

    bool isBetweenFrames() const
    {
        return !m_atStart && !m_hasData && !m_tooLarge && m_line.empty() && m_name.empty() && m_id.empty();
    }

    void holdBack(std::string_view part)
    {
        m_tooLarge |= m_data.size() + m_line.size() + part.size() > maxFrameBytes;
        if (!m_tooLarge) {
            // Growing copies the line to fresh pages, while room that is never used costs nothing.
            constexpr size_t growth = 16;
            if (const size_t size = m_line.size() + part.size(); size > m_line.capacity())
                m_line.reserve(std::min(size * growth, maxFrameBytes));
            m_line += part;
            return;
        }
        // What is left of the line is read as a comment.
        m_line = ":";
        m_data = std::string();
    }

    void endLine(std::string_view line, const Handler &handle)
    {
        if (!m_line.empty()) {
            holdBack(line);
            line = m_line;
        }
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        if (std::exchange(m_atStart, false) && line.starts_with(byteOrderMark))
            line.remove_prefix(byteOrderMark.size());
        if (line.empty())
            dispatch(Frame::State::Whole, handle);
        else if (!m_hasData && m_line.starts_with(dataPrefix))
            takeLineAsData();
        else
            readField(line);
        m_line.clear();
    }

    /// A line that took many reads may be megabytes long, so its buffer is taken over.
    void takeLineAsData()
    {
        m_data.swap(m_line);
        m_dataStart = dataPrefix.size();
        m_hasData = true;
    }

    void readField(std::string_view line)
    {
        const std::string_view name = line.substr(0, line.find(':'));
        std::string_view value = line.substr(std::min(name.size() + 1, line.size()));
        if (value.starts_with(' '))
            value.remove_prefix(1);
        if (name == "event") {
            m_name = value;
        } else if (name == "id") {
            m_id = value;
        } else if (name == "data") {
            m_tooLarge |= m_data.size() + value.size() > maxFrameBytes;
            if (!m_tooLarge)
                m_data.append(std::exchange(m_hasData, true) ? 1 : 0, '\n').append(value);
        }
    }

    void dispatch(Frame::State state, const Handler &handle)
    {
        if (m_tooLarge)
            handle({.state = Frame::State::TooLarge});
        else if (m_hasData)
            handle({std::string_view(m_data).substr(m_dataStart), m_name, m_id, state});
        constexpr size_t largestKept = 8 << 20;
        const bool isHuge = m_data.size() > largestKept;
        m_data.clear();
        if (isHuge)
            m_data.shrink_to_fit();
        m_dataStart = 0;
        m_name.clear();
        m_id.clear();
        m_hasData = m_tooLarge = false;
    }

    std::string m_line;
    std::string m_data;
    size_t m_dataStart = 0;
    std::string m_name;
    std::string m_id;
    bool m_hasData = false;
    bool m_tooLarge = false;
    bool m_atStart = true;
    bool m_afterCarriageReturn = false;
    bool m_sawCarriageReturn = false;
};

} // namespace

std::unique_ptr<Framer> makeSseFramer()
{
    return std::make_unique<SseFramer>();
}

} // namespace sightglass
