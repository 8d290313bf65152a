#pragma once

#include "core/json/json.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sightglass {

using Headers = std::vector<std::pair<std::string, std::string>>;

// The methods of the requests that open links other than HTTP's.
inline constexpr std::string_view watchMethod = "WATCH";
inline constexpr std::string_view spawnMethod = "SPAWN";
inline constexpr std::string_view standardErrorMethod = "STDERR";

/// The value of the header called `name` (in lower case), or an empty string.
std::string_view headerValue(const Headers &headers, std::string_view name);

/// One thing that was sent or received. A journal is a list of these, and is the truth about a thread.
struct Entry {
    /// Opens a link. Credentials are masked before a request becomes an entry.
    struct Request {
        std::string method;
        std::string url;
        Headers headers;
        std::optional<std::string> body;
        /// The run that this request continues, where that is not simply the one before. An empty id
        /// starts from the beginning, which no protocol has a way to say.
        std::optional<std::string> parentRun;
    };
    struct Response {
        int status = 0;
        Headers headers; ///< Names are in lower case.
    };
    /// Bytes as they were received, cut anywhere.
    struct Data {
        std::string bytes;
    };
    /// A message that we sent over an open link: a WebSocket's frame, or a program's input.
    struct Sent {
        std::string text;
    };
    /// A watched file has been replaced or has shrunk, and its bytes so far no longer count.
    struct Reset {
    };
    struct End {
        enum class How {
            Complete, ///< The peer finished.
            Lost, ///< The link broke, or was never made.
            Closed, ///< We hung up.
        };
        enum class Cause {
            Unknown,
            NeverConnected, ///< No byte can have reached the peer.
            Broken,
            TimedOut,
            TooLarge,
            Redirected, ///< To where it must not be followed.
            Exited, ///< A program, with a code other than 0.
            Killed, ///< A program, by a signal.
        };
        How how = How::Complete;
        std::string reason; ///< For a lost link: one plain sentence, for people alone.
        Cause cause = Cause::Unknown; ///< For a lost link.
        std::optional<int> exitCode; ///< Of a program that has exited by itself.
    };
    /// The user asked for a run that takes several requests to start. `input` is as a RunRequested has it.
    struct Intent {
        Json input;
    };
    /// The client has stopped starting or following a run. For protocols whose runs outlive their links.
    struct GaveUp {
        std::string reason; ///< One plain sentence.
        std::string code;
        std::string details; ///< The server's own words in full.
        bool byUser = false;
    };
    /// The user changed an input of a surface. It belongs to no link.
    struct Edit {
        std::string surfaceId;
        std::string path;
        Json value;
        size_t run = 0; ///< The run that first showed the surface, since branches may reuse an id; or 0.
    };
    /// The journal's protocol was a guess, and the response on this link has shown which it is. That one
    /// reads the rest.
    struct Handover {
        std::string protocol;
    };
    /// An entry of a kind that this version does not read, kept so that saving loses nothing.
    struct Other {
        Json json;
    };

    using Content =
        std::variant<Request, Response, Data, Sent, End, Intent, GaveUp, Reset, Edit, Handover, Other>;

    double at = 0; ///< Unix milliseconds; 0 in a capture that has no times.
    int64_t link = 0; ///< Ties together the entries of one request.
    Content content;
};

} // namespace sightglass
