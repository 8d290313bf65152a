#pragma once

#include <QPlainTextEdit>

#include <memory>

namespace sightglass {

struct TerminalScreen;

/// Shows a terminal's scrollback and screen in the theme's colours, as text that can be selected.
class TerminalView : public QPlainTextEdit
{
    Q_OBJECT

public:
    TerminalView();

    /// A later screen of the same terminal: only its new lines are laid out.
    void advance(std::shared_ptr<const TerminalScreen> screen);
    /// Another terminal's.
    void present(std::shared_ptr<const TerminalScreen> screen);

private:
    std::shared_ptr<const TerminalScreen> m_screen;
};

} // namespace sightglass
