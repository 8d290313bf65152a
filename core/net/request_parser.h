#pragma once

#include "core/journal/entry.h"

#include <memory>

struct http_parser; // NOLINT(readability-identifier-naming): the library's name.

namespace sightglass {

/// Reads one HTTP request from bytes that are cut anywhere.
class RequestParser
{
public:
    enum class Progress { Incomplete, Complete, Malformed, TooLarge };

    explicit RequestParser(size_t maxBodyBytes);
    ~RequestParser();
    RequestParser(const RequestParser &) = delete;
    RequestParser &operator=(const RequestParser &) = delete;

    /// Bytes that follow any answer but Incomplete are ignored.
    Progress feed(std::string_view bytes);
    Progress progress() const { return m_progress; }
    /// Its URL is a path and query, and its header names are in lower case.
    const Entry::Request &request() const { return m_request; }

private:
    int addUrl(std::string_view piece);
    int addHeaderName(std::string_view piece);
    int addHeaderValue(std::string_view piece);
    int addBody(std::string_view piece);
    int finishHeaders();
    int stopWith(Progress progress);

    std::unique_ptr<http_parser> m_parser;
    size_t m_maxBodyBytes;
    Entry::Request m_request;
    Progress m_progress = Progress::Incomplete;
    bool m_inHeaderName = false;
};

} // namespace sightglass
