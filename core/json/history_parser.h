#pragma once

#include "core/json/json.h"

namespace sightglass {

/// Parses documents that each repeat a growing list under one key, wherever that key occurs. An item
/// whose bytes have come before is shared and not built again, which also makes comparing it immediate.
class HistoryParser
{
public:
    explicit HistoryParser(std::string key);
    ~HistoryParser();

    Result<Json> parse(std::string_view text);

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace sightglass
