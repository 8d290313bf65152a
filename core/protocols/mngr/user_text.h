#pragma once

#include <string>
#include <vector>

namespace sightglass::mngr {

/// The text of a user's line, taken apart. Claude Code saves its own notes in such lines too, mostly as
/// markup.
struct UserText {
    enum class Form {
        Prose,
        Command, ///< A slash command, which the agent or the harness itself may answer.
        Shell, ///< A command that the user ran with "!".
    };

    std::string words; ///< As they were typed.
    Form form = Form::Prose;
    std::vector<std::string> notes; ///< Without their markup.
    bool isOutput = false; ///< It is the harness's answer to a command.
    bool announcesLocalCommand = false;
    bool interrupts = false;

    /// Adds one block of text. Markup counts only at its ends, since a user may well quote some.
    void read(std::string_view block);
    /// Nobody typed the words after all.
    void disown();
};

/// Without the escape sequences that colour it for a terminal.
std::string withoutEscapes(std::string_view text);

} // namespace sightglass::mngr
