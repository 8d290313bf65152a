#pragma once

#include "core/json/string_map.h"
#include "core/transcript/row.h"

namespace sightglass {

/// The `tool` and `arguments` of a row's call. Arguments that are not JSON stay text.
Json callOf(const Row &toolRow);

/// The calls of a conversation by their ids, which are new in every run.
class CallIndex
{
public:
    explicit CallIndex(std::span<const Row> rows);

    /// `data` with the call itself in place of each string that is its id.
    Json resolve(const Json &data) const;

private:
    StringMap<const Row *> m_rows;
};

} // namespace sightglass
