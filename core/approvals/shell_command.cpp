#include "core/approvals/shell_command.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace sightglass {
namespace {

class CommandSplitter
{
public:
    explicit CommandSplitter(std::string_view line)
        : m_line(line)
    {
    }

    std::vector<ShellCommand> split() &&
    {
        while (m_at < m_line.size()) {
            if (level().isInDoubleQuotes)
                readWordPart();
            else
                readToken();
        }
        while (m_levels.size() > 1)
            closeLevel();
        endCommand();
        return std::move(m_commands);
    }

private:
    enum class WordRole { Argument, File, Delimiter };

    /// The line itself, or what is inside one pair of parentheses or backquotes.
    struct Level {
        char closer = 0;
        bool isInDoubleQuotes = false;
        std::optional<size_t> command;
        std::optional<std::string> word;
        WordRole role = WordRole::Argument;
    };

    Level &level() { return m_levels.back(); }
    std::string_view rest() const { return m_line.substr(m_at); }

    std::string_view firstOf(std::initializer_list<std::string_view> tokens) const
    {
        const auto found =
            std::ranges::find_if(tokens, [&](std::string_view token) { return rest().starts_with(token); });
        return found == tokens.end() ? std::string_view() : *found;
    }

    ShellCommand &command()
    {
        if (!level().command) {
            level().command = m_commands.size();
            m_commands.push_back({.begin = m_at, .end = m_at});
        }
        return m_commands[*level().command];
    }

    /// Makes the next bytes part of the current command.
    std::string_view take(size_t count)
    {
        const std::string_view taken = rest().substr(0, count);
        ShellCommand &current = command();
        current.end = m_at += taken.size();
        return taken;
    }

    void addToWord(std::string_view text)
    {
        if (!level().word)
            level().word.emplace();
        *level().word += text;
    }

    void readToken()
    {
        const char next = m_line[m_at];
        if (next == ' ' || next == '\t' || next == '\r') {
            endWord();
            ++m_at;
        } else if (next == '\n') {
            endLine();
        } else if (next == '#' && !level().word) {
            take(rest().find('\n'));
        } else if (m_levels.size() > 1 && next == level().closer) {
            closeLevel();
        } else if (const auto opener = firstOf({"(", "<(", ">("}); !opener.empty()) {
            openLevel(opener);
        } else if (const auto arrow = firstOf({"<<<", "<<-", "<<", "<&", "<", "&>", ">&", ">|", ">"});
                   !arrow.empty()) {
            readRedirection(arrow);
        } else if (const auto joiner = firstOf({"&&", "||", "|&", ";", "|", "&"}); !joiner.empty()) {
            endCommand();
            m_at += joiner.size();
        } else {
            readWordPart();
        }
    }

    void readWordPart()
    {
        const bool isQuoted = level().isInDoubleQuotes;
        if (const auto opener = firstOf({"$(", "`"}); !opener.empty()) {
            addToWord("$()");
            openLevel(opener);
        } else if (const auto quote = firstOf({"'", "$'"}); !quote.empty() && !isQuoted) {
            readSingleQuoted(quote);
        } else if (rest().starts_with('"')) {
            take(1);
            addToWord({});
            level().isInDoubleQuotes = !isQuoted;
        } else if (rest().starts_with("\\\n")) {
            take(2);
        } else if (rest().starts_with('\\')) {
            const std::string_view escape = take(2);
            const bool isLiteral = isQuoted && escape.find_first_of("$`\"\\", 1) == std::string_view::npos;
            addToWord(escape.substr(isLiteral ? 0 : 1));
        } else {
            addToWord(take(1));
        }
    }

    void readSingleQuoted(std::string_view opener)
    {
        const bool hasEscapes = take(opener.size()) == "$'";
        addToWord({});
        while (m_at < m_line.size() && m_line[m_at] != '\'')
            addToWord(take(hasEscapes && m_line[m_at] == '\\' ? 2 : 1));
        take(1);
    }

    void readRedirection(std::string_view arrow)
    {
        // The 2 of "2>" is no argument.
        if (level().word && level().word->size() == 1 && m_line[m_at - 1] >= '0' && m_line[m_at - 1] <= '9')
            level().word.reset();
        endWord();
        take(arrow.size());
        level().role = arrow == "<<<"          ? WordRole::Argument
                     : arrow.starts_with("<<") ? WordRole::Delimiter
                                               : WordRole::File;
    }

    void openLevel(std::string_view opener)
    {
        take(opener.size());
        m_levels.push_back({.closer = opener == "`" ? '`' : ')'});
    }

    void closeLevel()
    {
        endCommand();
        m_levels.pop_back();
        take(1);
    }

    void endWord()
    {
        std::optional<std::string> word = std::exchange(level().word, {});
        if (!word)
            return;
        const WordRole role = std::exchange(level().role, WordRole::Argument);
        if (role == WordRole::Argument)
            command().words.push_back(std::move(*word));
        else if (role == WordRole::Delimiter)
            m_delimiters.push_back(std::move(*word));
    }

    void endCommand()
    {
        endWord();
        level() = {.closer = level().closer};
    }

    void endLine()
    {
        endWord();
        for (const std::string &delimiter : std::exchange(m_delimiters, {}))
            readHereDocument(delimiter);
        endCommand();
        m_at = std::min(m_at + 1, m_line.size());
    }

    /// Without its last line it is taken for commands, since "<<" may as well have been a shift.
    void readHereDocument(std::string_view delimiter)
    {
        for (size_t lineEnd = m_at; lineEnd < m_line.size() && !m_hasMissedADelimiter;) {
            const size_t lineBegin = std::min(m_line.find_first_not_of('\t', lineEnd + 1), m_line.size());
            lineEnd = std::min(m_line.find('\n', lineBegin), m_line.size());
            if (m_line.substr(lineBegin, lineEnd - lineBegin) == delimiter) {
                take(lineEnd - m_at);
                return;
            }
        }
        m_hasMissedADelimiter = true;
    }

    std::string_view m_line;
    size_t m_at = 0;
    std::vector<Level> m_levels = std::vector<Level>(1);
    std::vector<ShellCommand> m_commands;
    std::vector<std::string> m_delimiters; ///< Of the here-documents that start after this line.
    bool m_hasMissedADelimiter = false; ///< Looking to the end for each would take quadratic time.
};

} // namespace

std::vector<ShellCommand> commandsIn(std::string_view line)
{
    return CommandSplitter(line).split();
}

} // namespace sightglass
