#include "core/approvals/deny_pattern.h"

#include "core/approvals/shell_command.h"
#include "core/approvals/spelling.h"
#include "core/json/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace sightglass {
namespace {

using Words = std::vector<std::string>;

/// A longer text is not taken apart, since the window would have to wait for that.
constexpr size_t longestSearched = 256 << 10;
/// Stands for a star while a pattern is respelled. No folded text has it.
constexpr char starMark = '\1';

constexpr std::string_view listSeparators = ",;|<>[]\"'\n";
constexpr std::string_view punctuation = " \n,;|&<>[](){}\"'`=$*";

/// Words that a shell puts before a command.
constexpr auto keywords =
    std::to_array<std::string_view>({"!", "{", "do", "elif", "else", "if", "then", "until", "while"});
/// Programs that run their arguments or their input.
constexpr auto launchers = std::to_array<std::string_view>(
    {"bash", "builtin", "busybox", "chroot", "cmd",   "command",  "dash",       "doas",  "env",    "eval",
     "exec", "fish",    "ionice",  "nice",   "nohup", "parallel", "powershell", "pwsh",  "setsid", "sh",
     "ssh",  "stdbuf",  "su",      "sudo",   "time",  "timeout",  "watch",      "xargs", "zsh"});

bool hasAnyOf(std::string_view text, std::string_view characters)
{
    return text.find_first_of(characters) != std::string_view::npos;
}

Words wordsIn(std::string_view text, std::string_view separators)
{
    Words words;
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find_first_of(separators, begin), text.size());
        if (end > begin)
            words.emplace_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return words;
}

/// Each as a plain location, with one space between them.
std::string plainLine(std::span<const std::string> words)
{
    std::string line;
    for (const std::string &word : words)
        line += (line.empty() ? "" : " ") + plainLocation(word);
    return line;
}

std::string plainLine(std::string_view text, std::string_view separators = " \n")
{
    return plainLine(wordsIn(text, separators));
}

std::string foldedPattern(std::string_view pattern)
{
    std::string marked;
    const Wildcard wildcard(pattern);
    for (const std::string &piece : wildcard.pieces())
        marked += folded(piece) + starMark;
    marked.pop_back();
    return std::string(trimmed(marked));
}

Wildcard wildcardOf(std::string_view marked)
{
    Words pieces(1);
    for (const char character : marked)
        character == starMark ? void(pieces.emplace_back()) : pieces.back().push_back(character);
    return Wildcard(std::move(pieces));
}

/// The program by its bare name, and its arguments.
Words invocationOf(Words words)
{
    words.erase(words.begin(), std::ranges::find_if_not(words, [](const std::string &word) {
                    return isAmong(word, keywords) || hasAnyOf(word, "=");
                }));
    if (!words.empty())
        words.front().erase(0, words.front().rfind('/') + 1);
    return words;
}

/// A pattern for text, with what it takes to find it in other spellings.
class TextDenial
{
public:
    explicit TextDenial(std::string_view pattern)
        : m_marked(foldedPattern(pattern))
        , m_words(wordsIn(plainLine(m_marked), " "))
        , m_whole(wildcardOf(m_marked))
        , m_plain(wildcardOf(plainLine(m_marked)))
    {
        if (m_marked.starts_with("~/") || (!m_marked.starts_with('/') && hasAnyOf(m_marked, "/\\")))
            m_belowAnyFolder =
                wildcardOf(starMark + ('/' + plainLine(m_marked.substr(m_marked.starts_with("~/") ? 2 : 0))));
        std::string mention = plainLine(m_marked, punctuation);
        // To name a folder or a host comes close to naming what is in it.
        if (mention.ends_with(std::string{'/', starMark}))
            mention.resize(mention.size() - 2);
        if (!mention.empty()) {
            for (const char before : std::string_view(" /:@.")) {
                for (const char after : std::string_view(" /:?"))
                    m_mentions.push_back(
                        wildcardOf(std::string{starMark, before} + mention + std::string{after, starMark}));
            }
        }
        for (const std::string &word : m_words)
            m_wordPatterns.push_back(wildcardOf(word));
    }

    Match in(std::string_view original) const
    {
        const std::string text = folded(original);
        if (m_whole.matches(trimmed(text)))
            return Match::Yes;
        if (text.size() > longestSearched)
            return Match::Doubtful;
        const auto isDenied = [this](const std::string &each) { return isSpelledBy(plainLine(each)); };
        const bool isAnAddress = m_words.size() == 1 && hasAnyOf(m_marked, "@/");
        if (isDenied(text)
            || std::ranges::any_of(
                wordsIn(text, listSeparators),
                [&](const std::string &item) { return m_words.size() == 1 && isDenied(item); })
            || (isAnAddress && std::ranges::any_of(wordsIn(text, punctuation), isDenied)))
            return Match::Yes;
        Match match =
            isMentionedIn(text)
                    || (hasAnyOf(m_marked, "/") && hasAnyOf(text.substr(0, text.rfind('/') + 1), "*?[{$"))
                ? Match::Doubtful
                : Match::No;
        for (const ShellCommand &command : commandsIn(text))
            match = std::max(match, inCommand(command.words));
        return match;
    }

    Match inCommand(const Words &words) const
    {
        const Words invocation = invocationOf(words);
        if (isSpelledBy(plainLine(words)) || (!invocation.empty() && isSpelledBy(plainLine(invocation))))
            return Match::Yes;
        if (invocation.empty())
            return Match::No;
        const bool launches =
            isAmong(invocation.front(), launchers) || std::ranges::count(words, "-exec") > 0;
        if (isMentionedIn(plainLine(words)))
            return launches ? Match::Yes : Match::Doubtful;
        // Which program runs is only known once it does.
        const bool isOpaque = hasAnyOf(invocation.front(), "$*?{\\") || (launches && invocation.size() == 1);
        return m_words.size() > 1 && (isOpaque || hasEachWord(invocation)) ? Match::Doubtful : Match::No;
    }

private:
    bool isSpelledBy(const std::string &line) const
    {
        if (line.empty())
            return false;
        // "keys/*" is meant for the folder too, and "rm *" for a bare "rm".
        if (m_plain.matches(line) || m_plain.matches(line + (m_words.size() > 1 ? ' ' : '/')))
            return true;
        // Nothing says which folder the agent is in, so a path from elsewhere may lead into it.
        if (line.find_first_of("/~$") != 0 && !line.starts_with("../") && line.find(":/") != 1)
            return false;
        const size_t firstStep = line.starts_with("../") ? line.rfind("../") + 2 : 0;
        return m_plain.matches(std::string_view(line).substr(firstStep))
            || (m_belowAnyFolder
                && (m_belowAnyFolder->matches(line) || m_belowAnyFolder->matches(line + '/')));
    }

    bool isMentionedIn(std::string text) const
    {
        // In SQL a comment parts two words.
        for (size_t at = 0; (at = text.find("*/", at)) != std::string::npos;)
            text[++at] = ' ';
        const std::string line = ' ' + plainLine(text, punctuation) + "  ";
        return std::ranges::any_of(m_mentions,
                                   [&](const Wildcard &mention) { return mention.matches(line); });
    }

    /// In any order, and with short options in any grouping.
    bool hasEachWord(const Words &invocation) const
    {
        Words words;
        std::string options;
        for (const std::string &word : invocation) {
            words.push_back(plainLocation(word));
            options += word.starts_with('-') ? word : "";
        }
        for (size_t index = 0; index < m_words.size(); ++index) {
            const std::string &wanted = m_words[index];
            const auto isGiven = [&](char letter) {
                return letter == starMark || hasAnyOf(options, {&letter, 1});
            };
            const auto fits = [&](std::string_view word) {
                return m_wordPatterns[index].matches(word)
                    || (hasAnyOf(wanted, "/") && word.find_first_of("/~.$") == 0);
            };
            const bool areOptions = wanted.starts_with('-') && !wanted.starts_with("--");
            const std::string option = wanted.substr(wanted.starts_with(starMark) ? 1 : 0);
            const bool isShortened = option.starts_with("--") && option.size() > 2
                                  && std::ranges::count(words, option.substr(1, 2)) > 0;
            if (!(areOptions ? std::ranges::all_of(wanted, isGiven)
                             : isShortened || std::ranges::any_of(words, fits)))
                return false;
        }
        return true;
    }

    std::string m_marked;
    Words m_words;
    Wildcard m_whole;
    Wildcard m_plain;
    std::optional<Wildcard> m_belowAnyFolder;
    std::vector<Wildcard> m_mentions;
    std::vector<Wildcard> m_wordPatterns;
};

std::optional<double> numberIn(const Json &value)
{
    std::string text = value.toText();
    // Python reads "1_000" as a number.
    std::erase(text, '_');
    std::string_view digits = trimmed(text);
    digits.remove_prefix(digits.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] =
        std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
    return error == std::errc() && end == std::to_address(digits.end()) ? std::optional(number)
                                                                        : std::nullopt;
}

/// As pydantic and most command lines read it.
std::optional<bool> truthIn(const Json &value)
{
    const std::string text = toLowerAscii(trimmed(value.toText()));
    if (numberIn(value))
        return numberIn(value) != 0;
    if (isAmong(text, std::to_array<std::string_view>({"true", "t", "yes", "y", "on"})))
        return true;
    return isAmong(text, std::to_array<std::string_view>({"false", "f", "no", "n", "off"}))
             ? std::optional(false)
             : std::nullopt;
}

/// Looks for a text, a number or a truth value in all that `value` holds.
Match findIn(const Json &pattern, const TextDenial &text, const Json &value)
{
    Match match = Match::No;
    Words words;
    for (const Json &item : value.items()) {
        match = std::max(match, findIn(pattern, text, item));
        words.push_back(item.size() == 0 ? folded(item.toText()) : "");
    }
    for (const auto members : {value.members(), value.overriddenMembers()}) {
        for (const Json::Member &member : members)
            match = std::max(match, std::min(Match::Doubtful, findIn(pattern, text, member.value)));
    }
    if (value.isArray() || value.isObject())
        return std::max(match, text.inCommand(words));

    if ((pattern.isBool() || value.isBool()) && truthIn(pattern) && truthIn(pattern) == truthIn(value))
        return Match::Yes;
    match = text.in(value.toText());
    if (const std::optional<double> number = numberIn(value)) {
        // Long ids that differ can be one and the same double, here and perhaps to the agent.
        constexpr double largestExact = 9007199254740992.0;
        const Match byValue = number == numberIn(pattern) ? Match::Yes : text.in(Json(*number).serialize());
        match =
            std::max(match, std::abs(*number) < largestExact ? byValue : std::min(Match::Doubtful, byValue));
    }
    return match;
}

Match deniesMembers(const Json &pattern, const Json &value)
{
    Match match = Match::Yes;
    for (const auto &[key, wanted] : pattern.members()) {
        if (key == "*")
            continue;
        // What the tool does without an argument is not known.
        Match best = wanted.is("*") ? Match::Doubtful : Match::No;
        const std::string name = folded(key);
        for (const auto members : {value.members(), value.overriddenMembers()}) {
            for (const Json::Member &member : members) {
                if (folded(member.key) == name)
                    best = std::max(best, deniesValue(wanted, member.value));
            }
        }
        match = std::min(match, best);
    }
    return match;
}

/// A list may mean all of its items, as the words of a command do, or any of them.
Match deniesItems(const Json &pattern, const Json &value)
{
    if (pattern.size() == 0)
        return pattern == value ? Match::Yes : Match::No;
    Match all = Match::Yes;
    Match any = Match::No;
    for (const Json &wanted : pattern.items()) {
        const Match match = deniesValue(wanted, value);
        all = std::min(all, match);
        any = std::max(any, match);
    }
    return value.size() <= 1 ? any : std::max(all, std::min(any, Match::Doubtful));
}

} // namespace

bool deniesName(std::string_view pattern, std::string_view name)
{
    const std::string marked = foldedPattern(pattern);
    return marked.empty() || wildcardOf(marked).matches(trimmed(folded(name)));
}

Match deniesTool(std::string_view pattern, std::string_view name)
{
    if (deniesName(pattern, name))
        return Match::Yes;
    // Frameworks put the name of a tool's server in front of its own.
    const bool isQualified =
        std::ranges::any_of(std::array{"*__", "*.", "*/", "*:"}, [&](const std::string &prefix) {
            return deniesName(prefix + std::string(trimmed(pattern)), name);
        });
    return isQualified ? Match::Doubtful : Match::No;
}

bool deniesConnection(std::string_view pattern, std::string_view url)
{
    const std::string marked = foldedPattern(pattern);
    const std::string plain = plainLocation(marked.substr(0, marked.find_first_of("?#")));
    const std::string place = plainLocation(folded(url));
    return deniesName(pattern, url) || wildcardOf(plain).matches(place + '/')
        || wildcardOf(plain + '/' + starMark).matches(place + '/')
        || wildcardOf(plain + ':' + starMark).matches(place);
}

Match deniesValue(const Json &pattern, const Json &value)
{
    if (pattern.is("*"))
        return Match::Yes;
    if (pattern.isArray())
        return deniesItems(pattern, value);
    if (!pattern.isObject())
        return findIn(pattern, TextDenial(pattern.toText()), value);
    if (value.isObject())
        return deniesMembers(pattern, value);
    if (value.isString()) {
        const Json parsed = Json::parseOrAbsent(value.string());
        return parsed.isObject() ? deniesMembers(pattern, parsed) : Match::Doubtful;
    }
    Match match = Match::No;
    for (const Json &item : value.items())
        match = std::max(match, deniesValue(pattern, item));
    return match;
}

} // namespace sightglass
