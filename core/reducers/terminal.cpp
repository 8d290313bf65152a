#include "core/reducers/terminal.h"

#include "core/json/text.h"

#include <algorithm>
#include <span>

#include <vterm.h>

namespace sightglass {
namespace {

using Look = TerminalSpan::Look;

constexpr int usualRows = 24;
constexpr int usualColumns = 80;
constexpr int64_t longestSide = 500;
constexpr int namedColors = 16;

int32_t colorOf(VTermColor color, const VTermScreen *screen)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color))
        return Look::defaultColor;
    if (VTERM_COLOR_IS_INDEXED(&color) && color.indexed.idx < namedColors)
        return color.indexed.idx;
    vterm_screen_convert_color_to_rgb(screen, &color);
    return Look::rgbFlag | color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue;
}

TerminalLine lineOf(std::span<const VTermScreenCell> cells, const VTermScreen *screen)
{
    const auto isBlank = [](const VTermScreenCell &cell) {
        return (cell.chars[0] == 0 || cell.chars[0] == ' ') && VTERM_COLOR_IS_DEFAULT_BG(&cell.bg)
            && !cell.attrs.reverse;
    };
    while (!cells.empty() && isBlank(cells.back()))
        cells = cells.first(cells.size() - 1);

    TerminalLine line;
    for (const VTermScreenCell &cell : cells) {
        // The right half of a wide character.
        if (cell.chars[0] == UINT32_MAX)
            continue;
        const Look look{colorOf(cell.fg, screen), colorOf(cell.bg, screen),  cell.attrs.bold != 0,
                        cell.attrs.italic != 0,   cell.attrs.underline != 0, cell.attrs.reverse != 0};
        if (line.empty() || line.back().look != look)
            line.push_back({.look = look});
        if (cell.chars[0] == 0)
            line.back().text += ' ';
        for (const uint32_t character : std::span(cell.chars, std::ranges::find(cell.chars, 0U)))
            appendCodePoint(line.back().text, character);
    }
    return line;
}

bool endsInHalfPair(std::string_view text)
{
    return text.size() >= 3 && text[text.size() - 3] == '\xED'
        && (static_cast<unsigned char>(text[text.size() - 2]) & 0xF0U) == 0xA0;
}

} // namespace

Terminal::Terminal()
{
    reset(usualRows, usualColumns);
}

Terminal::~Terminal()
{
    vterm_free(m_terminal);
}

void Terminal::reset(int64_t rows, int64_t columns)
{
    static constexpr VTermScreenCallbacks callbacks{
        .sb_pushline = [](int count, const VTermScreenCell *cells, void *user) {
            auto *self = static_cast<Terminal *>(user);
            self->keep(lineOf({cells, size_t(count)}, vterm_obtain_screen(self->m_terminal)));
            return 1;
        }};
    if (m_terminal)
        vterm_free(m_terminal);
    m_terminal = vterm_new(int(std::clamp<int64_t>(rows, 2, longestSide)),
                           int(std::clamp<int64_t>(columns, 2, longestSide)));
    vterm_set_utf8(m_terminal, 1);
    // Nobody listens to what a terminal answers, and libvterm complains when that piles up.
    vterm_output_set_callback(m_terminal, [](const char *, size_t, void *) {}, nullptr);
    VTermScreen *screen = vterm_obtain_screen(m_terminal);
    vterm_screen_set_callbacks(screen, &callbacks, this);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
    m_unwritten.clear();
    m_filter = {};
    m_screen.reset();
}

void Terminal::write(std::string_view text)
{
    appendText(m_unwritten, text);
    const size_t whole = m_unwritten.size() - (endsInHalfPair(m_unwritten) ? 3 : 0);
    const std::string valid = m_filter.take(toValidUtf8(std::string_view(m_unwritten).substr(0, whole)));
    m_unwritten.erase(0, whole);
    vterm_input_write(m_terminal, valid.data(), valid.size());
    m_screen.reset();
}

std::shared_ptr<const TerminalScreen> Terminal::screen() const
{
    if (m_screen)
        return m_screen;
    TerminalScreen shown{{m_scrollback.begin(), m_scrollback.end()}, m_scrolledCount};
    int rows = 0;
    int columns = 0;
    vterm_get_size(m_terminal, &rows, &columns);
    const VTermScreen *screen = vterm_obtain_screen(m_terminal);
    std::vector<VTermScreenCell> cells(columns);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            vterm_screen_get_cell(screen, {row, column}, &cells[column]);
        shown.lines.push_back(lineOf(cells, screen));
    }
    while (!shown.lines.empty() && shown.lines.back().empty())
        shown.lines.pop_back();
    return m_screen = std::make_shared<const TerminalScreen>(std::move(shown));
}

void Terminal::keep(TerminalLine line)
{
    ++m_scrolledCount;
    m_scrollback.push_back(std::make_shared<const TerminalLine>(std::move(line)));
    if (m_scrollback.size() > TerminalScreen::longestScrollback)
        m_scrollback.pop_front();
}

} // namespace sightglass
