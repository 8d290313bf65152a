#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sightglass {

struct FoundFormula {
    size_t start = 0;
    size_t end = 0;
    std::string source; ///< With its delimiters, but without the quote marks and indentation of its lines.
    bool isClosed = false;
};

/// The formulas in `markdown` that lie outside code and addresses, in order.
std::vector<FoundFormula> findFormulas(const std::string &markdown);

} // namespace sightglass
