#pragma once

#include "core/links/link.h"

namespace sightglass {

/// A file or a pipe that is only read. Its owner decides when to read, so what that reports is never held
/// back, and silence is no stall.
class FileLink : public Link
{
    Q_OBJECT

public:
    FileLink(Entry::Request request, std::shared_ptr<KnownSecrets> secrets, size_t maxMebibytes,
             int64_t number, QObject *parent = nullptr)
        : Link({.request = std::move(request), .secrets = std::move(secrets), .maxMebibytes = maxMebibytes},
               number, parent)
    {
    }

    using Link::report;
};

} // namespace sightglass
