#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace sightglass {

inline constexpr std::string_view sseMediaType = "text/event-stream";
inline constexpr std::string_view jsonLinesMediaType = "application/jsonl";
inline constexpr std::string_view protobufMediaType = "application/vnd.ag-ui.event+proto";

/// A frame larger than this is skipped without being held in memory.
inline constexpr size_t maxFrameBytes = size_t{64} << 20;

/// One message cut from a stream. Its views last until the handler returns.
struct Frame {
    enum class State {
        Whole,
        Unfinished, ///< The stream ended in it, so it may or may not be all there.
        TooLarge, ///< `data` is empty.
    };

    std::string_view data;
    std::string_view name; ///< SSE's `event` field.
    std::string_view id; ///< SSE's `id` field, if this frame has one.
    State state = State::Whole;
};

/// Cuts a stream of bytes into frames, wherever the reads happen to end. No byte is scanned twice.
class Framer
{
public:
    using Handler = std::function<void(const Frame &)>;

    virtual ~Framer() = default;
    virtual void feed(std::string_view bytes, const Handler &handle) = 0;
    /// The stream has ended: hands over what is left, if anything is.
    virtual void finish(const Handler &handle) = 0;
    virtual bool sawCarriageReturn() const { return false; }
};

/// Server-sent events, as the HTML standard defines them.
std::unique_ptr<Framer> makeSseFramer();
/// JSON values one after another: JSON Lines, pretty-printed objects, or the items of an array.
std::unique_ptr<Framer> makeJsonFramer();
/// Each line that is not blank, whatever it holds.
std::unique_ptr<Framer> makeLineFramer();
/// Frames that each follow their length, in four big-endian bytes.
std::unique_ptr<Framer> makeLengthPrefixFramer();
/// JSON values if the stream begins with one, and otherwise server-sent events.
std::unique_ptr<Framer> makeTextFramer();
/// The same, but what is declared to be JSON Lines may begin with something else, such as a banner.
std::unique_ptr<Framer> makeFramerFor(std::string_view contentType);

/// A Content-Type header without its parameters, in lower case.
std::string mediaTypeOf(std::string_view contentType);

} // namespace sightglass
