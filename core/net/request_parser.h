#pragma once

#include "core/net/message_parser.h"

namespace sightglass {

/// Gathers one whole HTTP request from bytes that are cut anywhere.
class RequestParser
{
public:
    enum class Progress { Incomplete, Complete, Malformed, TooLarge };

    explicit RequestParser(size_t maxBodyBytes);

    /// Bytes that follow any answer but Incomplete are ignored.
    Progress feed(std::string_view bytes);
    Progress progress() const;
    const MessageParser &message() const { return m_message; }
    /// Its URL is a path and query, and its header names are in lower case.
    const Entry::Request &request() const { return m_request; }

private:
    void addBody(std::string_view piece);

    MessageParser m_message;
    size_t m_maxBodyBytes;
    size_t m_bodyBytes = 0;
    Entry::Request m_request;
};

} // namespace sightglass
