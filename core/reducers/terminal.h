#pragma once

#include "core/reducers/escape_filter.h"
#include "core/reducers/terminal_screen.h"

#include <deque>
#include <string_view>

struct VTerm;

namespace sightglass {

/// Turns an agent's raw output into its screen, with libvterm.
class Terminal
{
public:
    Terminal();
    Terminal(const Terminal &) = delete;
    Terminal &operator=(const Terminal &) = delete;
    ~Terminal();

    /// Starts an empty screen of that size, within limits. The scrollback stays.
    void reset(int64_t rows, int64_t columns);
    /// `text` may be cut anywhere, even between the halves of a surrogate pair.
    void write(std::string_view text);
    std::shared_ptr<const TerminalScreen> screen() const;

private:
    void keep(TerminalLine line);

    VTerm *m_terminal = nullptr;
    std::string m_unwritten;
    EscapeFilter m_filter;
    std::deque<std::shared_ptr<const TerminalLine>> m_scrollback;
    size_t m_scrolledCount = 0;
    mutable std::shared_ptr<const TerminalScreen> m_screen; ///< Null after a change.
};

} // namespace sightglass
