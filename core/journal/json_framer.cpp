#include "core/journal/framer.h"
#include "core/json/scanner.h"

namespace sightglass {
namespace {

class JsonFramer : public Framer
{
public:
    void feed(std::string_view bytes, const Handler &handle) override
    {
        while (!(bytes = afterPlainText(bytes)).empty()) {
            const char character = bytes.front();
            bytes.remove_prefix(1);
            // An object in the first column is the next line of JSON Lines, so one broken line costs only
            // itself.
            if (character == '{' && m_previous == '\n' && !m_inArray && isInFrame())
                dispatch(Frame::State::Whole, handle);
            m_previous = character;
            if (!isInFrame() && !begins(character))
                continue;
            if (character == '\n' && (!m_isObject || m_scanner.isInString())) {
                dispatch(Frame::State::Whole, handle);
                continue;
            }
            if (++m_size <= maxFrameBytes)
                m_frame += character;
            if (m_isObject && m_scanner.scan(character))
                dispatch(Frame::State::Whole, handle);
        }
    }

    void finish(const Handler &handle) override
    {
        if (isInFrame())
            dispatch(Frame::State::Unfinished, handle);
    }

private:
    bool isInFrame() const { return m_size > 0; }

    /// Most bytes lie inside strings, where they can be taken many at a time.
    std::string_view afterPlainText(std::string_view bytes)
    {
        if (!m_scanner.isInString() || m_previous == '\\')
            return bytes;
        const auto isSpecial = [](char each) { return each == '"' || each == '\\' || each == '\n'; };
        const size_t length = std::ranges::find_if(bytes, isSpecial) - bytes.begin();
        m_size += length;
        if (m_size <= maxFrameBytes)
            m_frame += bytes.substr(0, length);
        return bytes.substr(length);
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
    char m_previous = 0;
    bool m_isObject = false;
    bool m_inArray = false;
};

} // namespace

std::unique_ptr<Framer> makeJsonFramer()
{
    return std::make_unique<JsonFramer>();
}

} // namespace sightglass
