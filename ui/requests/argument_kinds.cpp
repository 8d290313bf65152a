#include "ui/requests/argument_kinds.h"

#include "core/json/text.h"
#include "ui/markdown/block.h"
#include "ui/markdown/language.h"

#include <QRegularExpression>

#include <algorithm>

namespace sightglass {
namespace {

using Names = std::initializer_list<std::string_view>;

/// `old_string`, `oldString` and `old-string` are one name. So is a doubled key, whose number follows a
/// space.
std::string plainName(std::string_view key)
{
    std::string name = toLowerAscii(key.substr(0, key.find(' ')));
    std::erase_if(name, [](char each) { return each == '_' || each == '-'; });
    return name;
}

bool isNamed(std::string_view key, Names names)
{
    return std::ranges::count(names, plainName(key)) > 0;
}

/// The key of the one text that has any of these names. Of two, neither is known to be the one that counts.
std::string keyOfText(const Json &arguments, Names names)
{
    const auto fits = [&](const Json::Member &member) {
        return member.value.isString() && isNamed(member.key, names);
    };
    const auto members = arguments.members();
    return std::ranges::count_if(members, fits) == 1 ? std::ranges::find_if(members, fits)->key
                                                     : std::string();
}

QStringList wordsOfTool(std::string_view tool)
{
    static const QRegularExpression between("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");
    return toQString(tool).split(between);
}

QString languageOfTool(std::string_view tool)
{
    for (const QString &word : wordsOfTool(tool)) {
        if (QStringList{"terminal", "command", "ssh"}.contains(word, Qt::CaseInsensitive))
            return "shell";
        if (const Language *language = languageNamed(word);
            language && language->syntax == Language::Syntax::Code)
            return word;
    }
    return {};
}

bool beginsLikeSql(std::string_view text)
{
    static const QRegularExpression statement(
        R"(^\s*(select|with|insert|update|delete|merge|create|alter|drop|truncate|grant|revoke|begin)\s)",
        QRegularExpression::CaseInsensitiveOption);
    constexpr size_t enough = 200;
    return statement.match(toQString(text.substr(0, enough))).hasMatch();
}

} // namespace

FileKeys fileKeysOf(std::string_view tool, const Json &arguments)
{
    const std::string path = keyOfText(arguments, {"path", "filepath", "file", "filename", "targetfile",
                                                   "absolutepath", "relativepath", "notebookpath"});
    const std::string before = keyOfText(
        arguments, {"old", "oldstring", "oldstr", "oldtext", "oldcontent", "search", "find", "original"});
    const std::string after = keyOfText(arguments, {"new", "newstring", "newstr", "newtext", "newcontent",
                                                    "replace", "replacement", "updated"});
    if (!before.empty() && !after.empty())
        return {path, before, after};
    std::string whole =
        keyOfText(arguments, {"content", "contents", "filetext", "filecontent", "newcontent", "newsource"});
    if (whole.empty() && wordsOfTool(tool).contains("write", Qt::CaseInsensitive))
        whole = keyOfText(arguments, {"text", "data"});
    return {path, {}, path.empty() ? std::string() : whole};
}

QString languageOfFile(std::string_view path)
{
    const QString extension = toQString(path.substr(std::min(path.rfind('.'), path.size()))).mid(1);
    return languageNamed(extension) ? extension : QString();
}

QString languageOfArgument(std::string_view tool, const Json &arguments, std::string_view key,
                           std::string_view text)
{
    if (isNamed(key, {"sql", "query", "queries", "statement", "statements"})
        && (isNamed(key, {"sql"}) || beginsLikeSql(text)))
        return "sql";
    // An editing tool's `command` is one word, such as "create".
    if (isNamed(key, {"command", "commands", "cmd", "commandline", "shellcommand"}))
        return text.find_first_of(" \t\n;&|`$") != std::string_view::npos || !languageOfTool(tool).isEmpty()
                 ? "shell"
                 : "";
    if (isNamed(key, {"code", "script", "source", "input", "query", "statement", ""})) {
        const QString named = toQString(arguments[keyOfText(arguments, {"language", "lang"})].string());
        if (QString language = languageNamed(named) ? named : languageOfTool(tool); !language.isEmpty())
            return language;
    }
    return trimmed(text).starts_with("{\"") || trimmed(text).starts_with("{\n")
                || trimmed(text).starts_with("[{")
             ? "json"
             : "";
}

} // namespace sightglass
