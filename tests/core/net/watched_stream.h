#pragma once

#include "core/links/http_link.h"

namespace sightglass::test {

/// A stream that has been started, and all that it has reported.
struct WatchedStream {
    explicit WatchedStream(HttpRequest sent)
        : stream(std::move(sent), 7)
    {
        QObject::connect(&stream, &HttpLink::entryMade, &stream, [this](const Entry &entry) { add(entry); });
        stream.start();
    }
    explicit WatchedStream(const QUrl &url, Headers headers = {})
        : WatchedStream(HttpRequest{.url = url, .headers = std::move(headers), .body = "{}"})
    {
    }

    void add(const Entry &entry)
    {
        entries.push_back(entry);
        if (const auto *head = std::get_if<Entry::Response>(&entry.content))
            response = *head;
        else if (const auto *data = std::get_if<Entry::Data>(&entry.content))
            body += data->bytes;
        else if (const auto *last = std::get_if<Entry::End>(&entry.content))
            end = *last;
    }

    std::vector<Entry> entries;
    Entry::Response response;
    std::string body;
    std::optional<Entry::End> end;
    HttpLink stream;
};

} // namespace sightglass::test
