#include "core/journal/framer.h"

#include "core/json/text.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

class LengthPrefixFramer : public Framer
{
public:
    void feed(std::string_view bytes, const Handler &handle) override
    {
        while (!bytes.empty()) {
            if (m_prefixBytes < prefixSize) {
                m_missing = (m_missing << 8) | static_cast<unsigned char>(bytes.front());
                bytes.remove_prefix(1);
                m_tooLarge = ++m_prefixBytes == prefixSize && m_missing > maxFrameBytes;
                if (m_tooLarge)
                    handle({.state = Frame::State::TooLarge});
            } else {
                const size_t taken = std::min(m_missing, bytes.size());
                m_frame += bytes.substr(0, m_tooLarge ? 0 : taken);
                bytes.remove_prefix(taken);
                m_missing -= taken;
            }
            if (m_prefixBytes == prefixSize && m_missing == 0) {
                if (!m_tooLarge)
                    handle({.data = m_frame});
                m_frame.clear();
                m_prefixBytes = 0;
            }
        }
    }

    void finish(const Handler &handle) override
    {
        if (m_prefixBytes > 0)
            handle({.data = m_frame, .state = Frame::State::Unfinished});
    }

private:
    static constexpr int prefixSize = 4;

    std::string m_frame;
    size_t m_missing = 0;
    int m_prefixBytes = 0;
    bool m_tooLarge = false;
};

class LineFramer : public Framer
{
public:
    void feed(std::string_view bytes, const Handler &handle) override
    {
        for (size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;
             bytes.remove_prefix(end + 1)) {
            // Most lines lie whole in a read, and need no copy.
            if (m_size == 0 && end <= maxFrameBytes) {
                handOver(bytes.substr(0, end), Frame::State::Whole, handle);
            } else {
                append(bytes.substr(0, end));
                dispatch(Frame::State::Whole, handle);
            }
        }
        append(bytes);
    }

    void finish(const Handler &handle) override { dispatch(Frame::State::Unfinished, handle); }

private:
    void append(std::string_view bytes)
    {
        m_size += bytes.size();
        if (m_size <= maxFrameBytes)
            m_line += bytes;
    }

    void dispatch(Frame::State state, const Handler &handle)
    {
        const std::string line = std::exchange(m_line, {});
        if (std::exchange(m_size, 0) > maxFrameBytes)
            handle({.state = Frame::State::TooLarge});
        else
            handOver(line, state, handle);
    }

    static void handOver(std::string_view line, Frame::State state, const Handler &handle)
    {
        if (const std::string_view data = trimmed(line); !data.empty())
            handle({.data = data, .state = state});
    }

    std::string m_line;
    size_t m_size = 0;
};

class TextFramer : public Framer
{
public:
    void feed(std::string_view bytes, const Handler &handle) override
    {
        if (m_chosen)
            return m_chosen->feed(bytes, handle);
        const size_t first = bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
        const bool isJson = first != std::string_view::npos && (bytes[first] == '{' || bytes[first] == '[');
        // Spaces and a byte order mark mean nothing to JSON, but SSE has to see them.
        if (!isJson)
            m_sse->feed(bytes, handle);
        if (first == std::string_view::npos)
            return;
        m_chosen = isJson ? makeJsonFramer() : std::move(m_sse);
        if (isJson)
            m_chosen->feed(bytes, handle);
    }

    void finish(const Handler &handle) override
    {
        if (m_chosen)
            m_chosen->finish(handle);
    }

    bool sawCarriageReturn() const override { return m_chosen && m_chosen->sawCarriageReturn(); }

private:
    std::unique_ptr<Framer> m_sse = makeSseFramer();
    std::unique_ptr<Framer> m_chosen;
};

} // namespace

std::unique_ptr<Framer> makeLineFramer()
{
    return std::make_unique<LineFramer>();
}

std::unique_ptr<Framer> makeLengthPrefixFramer()
{
    return std::make_unique<LengthPrefixFramer>();
}

std::unique_ptr<Framer> makeTextFramer()
{
    return std::make_unique<TextFramer>();
}

std::unique_ptr<Framer> makeFramerFor(std::string_view contentType)
{
    return mediaTypeOf(contentType) == jsonLinesMediaType ? makeJsonFramer() : makeTextFramer();
}

std::string mediaTypeOf(std::string_view contentType)
{
    return toLowerAscii(trimmed(contentType.substr(0, contentType.find(';'))));
}

} // namespace sightglass
