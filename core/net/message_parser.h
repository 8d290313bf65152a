#pragma once

#include "core/journal/entry.h"

#include <functional>
#include <memory>

namespace sightglass {

/// All of an HTTP message that comes before its body.
struct MessageHead {
    std::string text; ///< As it was written.
    std::string method;
    std::string target;
    int status = 0;
    Headers headers; ///< Names are in lower case.
    std::optional<uint64_t> declaredLength;
    bool keepsAlive = false;
};

/// Reads one HTTP/1 message from bytes that are cut anywhere, and keeps none of its body.
class MessageParser
{
public:
    enum class Kind { Request, Response, ResponseToHead };
    enum class Stage { Head, Body, Complete, Malformed, HeadTooLarge };
    /// Is given the body piece by piece, without the framing of chunks.
    using BodyHandler = std::function<void(std::string_view)>;

    static constexpr size_t maxHeadBytes = size_t{64} << 10;

    MessageParser(Kind kind, BodyHandler takeBody);
    ~MessageParser();
    MessageParser(const MessageParser &) = delete;
    MessageParser &operator=(const MessageParser &) = delete;

    /// Reads no further than the end of the present stage, and returns how many bytes that took.
    size_t feed(std::string_view bytes);
    /// The connection has closed, which is how a response of undeclared length ends.
    void finish();
    Stage stage() const { return m_stage; }
    bool wantsMore() const { return m_stage == Stage::Head || m_stage == Stage::Body; }
    const MessageHead &head() const { return m_head; }
    /// What is wrong with a malformed message.
    std::string fault() const;

private:
    struct Beast;

    size_t feedHead(std::string_view bytes);
    size_t feedBody(std::string_view bytes);
    size_t parse(std::string_view bytes);
    template <typename Parser>
    void takeHead(const Parser &parser);

    std::unique_ptr<Beast> m_beast;
    MessageHead m_head;
    Stage m_stage = Stage::Head;
    bool m_hasBegun = false;
    std::string m_unparsed; ///< What Beast wants to see again, with what follows it.
};

std::string statusLineOf(int status);

} // namespace sightglass
