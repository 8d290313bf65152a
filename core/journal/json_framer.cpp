#include "core/journal/framer.h"
#include "core/json/scanner.h"

#include <utility>

namespace sightglass {
namespace {

class JsonFramer : public Framer
{
public:
    void feed(std::string_view bytes, const Handler &handle) override
    {
        for (size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;
             bytes.remove_prefix(end + 1)) {
            takeWithinLine(bytes.substr(0, end), handle);
            endLine(handle);
        }
        takeWithinLine(bytes, handle);
    }

    void finish(const Handler &handle) override
    {
        if (isInFrame())
            dispatch(Frame::State::Unfinished, handle);
    }

private:
    bool isInFrame() const { return m_size > 0; }

    void takeWithinLine(std::string_view text, const Handler &handle)
    {
        // An object in the first column is the next line of JSON Lines, so one broken line costs only itself.
        if (!text.empty() && std::exchange(m_atLineStart, false) && text.front() == '{' && !m_inArray
            && isInFrame())
            dispatch(Frame::State::Whole, handle);
        while (!text.empty()) {
            if (!isInFrame() && !begins(text.front())) {
                text.remove_prefix(1);
                continue;
            }
            const std::optional<size_t> size = m_isObject ? m_scanner.scan(text) : std::nullopt;
            if (!size)
                return hold(text);
            if (isInFrame() || *size > maxFrameBytes) {
                hold(text.substr(0, *size));
                dispatch(Frame::State::Whole, handle);
            } else {
                handle({.data = text.substr(0, *size)});
            }
            text.remove_prefix(*size);
        }
    }

    void endLine(const Handler &handle)
    {
        m_atLineStart = true;
        if (isInFrame() && m_isObject && !m_scanner.isInString())
            hold("\n");
        else if (isInFrame())
            dispatch(Frame::State::Whole, handle);
    }

    void hold(std::string_view part)
    {
        m_size += part.size();
        if (m_size <= maxFrameBytes)
            m_frame += part;
    }

    bool begins(char character)
    {
        if (character == '[' || character == ']')
            m_inArray = character == '[';
        m_isObject = character == '{';
        // The last three are the bytes of a byte order mark.
        return std::string_view(" \t\r\n,[]\xEF\xBB\xBF").find(character) == std::string_view::npos;
    }

    void dispatch(Frame::State state, const Handler &handle)
    {
        handle(m_size > maxFrameBytes ? Frame{.state = Frame::State::TooLarge}
                                      : Frame{.data = m_frame, .state = state});
        m_frame.clear();
        m_size = 0;
        m_scanner = {};
    }

    JsonScanner m_scanner;
    std::string m_frame;
    size_t m_size = 0;
    bool m_atLineStart = false;
    bool m_isObject = false;
    bool m_inArray = false;
};

} // namespace

std::unique_ptr<Framer> makeJsonFramer()
{
    return std::make_unique<JsonFramer>();
}

} // namespace sightglass
