#include "ui/markdown/language.h"

#include <algorithm>

namespace sightglass {
namespace {

using Region = Language::Region;
using Syntax = Language::Syntax;

constexpr auto python =
    "False None True and as assert async await break case class continue def del elif else except finally "
    "for from global if import in is lambda match nonlocal not or pass raise return self try while with "
    "yield";
constexpr auto javaScript =
    "as async await break case catch class const continue debugger default delete do else export extends "
    "false finally for from function if import in instanceof let new null of return static super switch "
    "this throw true try typeof undefined var void while yield";
constexpr auto typeScriptExtras =
    " abstract any boolean declare enum implements infer interface keyof namespace never number private "
    "protected public readonly satisfies string type unknown";
constexpr auto cpp =
    "#define #elif #else #endif #if #ifdef #ifndef #include #pragma #undef NULL alignas auto bool break "
    "case catch char class co_await co_return co_yield concept const consteval constexpr continue decltype "
    "default delete do double else enum explicit extern false final float for friend goto if inline int "
    "long mutable namespace new noexcept nullptr operator override private protected public requires "
    "return short signed sizeof static static_assert static_cast struct switch template this throw true "
    "try typedef typename union unsigned using virtual void volatile while";
constexpr auto java =
    "abstract assert boolean break byte case catch char class continue default do double else enum extends "
    "false final finally float for if implements import instanceof int interface long new null package "
    "private protected public record return sealed short static super switch synchronized this throw "
    "throws true try var void volatile while yield";
constexpr auto cSharp =
    "abstract as async await base bool break byte case catch char class const continue decimal default "
    "delegate do double else enum event false finally float for foreach get if in init int interface "
    "internal is lock long namespace new null object out override params partial private protected public "
    "readonly record ref return sealed set static string struct switch this throw true try typeof using "
    "var virtual void when where while yield";
constexpr auto go =
    "any bool break byte case chan const continue default defer else error fallthrough false float64 for "
    "func go goto if import int int64 interface iota map nil package range return rune select string "
    "struct switch true type var";
constexpr auto rust =
    "Self as async await bool break const continue crate dyn else enum extern f32 f64 false fn for i32 i64 "
    "if impl in let loop match mod move mut pub ref return self static str struct super trait true type u8 "
    "u32 u64 unsafe use usize where while";
constexpr auto shell =
    "case cd do done echo elif else esac exec exit export fi for function if in local read return set "
    "source sudo then trap unset until while";
constexpr auto sql =
    "add all alter and as asc begin between by case check column commit constraint create cross default "
    "delete desc distinct drop else end exists false foreign from full group having in index inner insert "
    "into is join key left like limit not null offset on or order outer over partition primary references "
    "returning right rollback select set table then true union unique update values view when where with";

QStringList words(const QString &text)
{
    QStringList list = text.split(u' ');
    list.sort();
    return list;
}

Region comment(const QString &open, const QString &close = {})
{
    return {open, close, Token::Comment, !close.isEmpty(), false, open == u"#"};
}

Region longString(const QString &quote)
{
    return {.open = quote, .close = quote, .spansLines = true};
}

std::vector<Language> makeLanguages()
{
    const Region doubleQuoted{"\"", "\""};
    const Region singleQuoted{"'", "'"};
    const Region literal{.open = "'", .close = "'", .hasEscapes = false};
    const Region yamlLiteral{.open = "'", .close = "'", .hasEscapes = false, .needsSpace = true};
    const Region tripleQuoted = longString(R"(""")");
    const Region slashes = comment("//");
    const Region stars = comment("/*", "*/");
    const std::vector cStyle{slashes, stars, tripleQuoted, doubleQuoted, singleQuoted};
    const std::vector withBackticks{slashes, stars, longString("`"), doubleQuoted, singleQuoted};
    // Any other apostrophe in Rust is a lifetime, or a character that does no harm uncoloured.
    const std::vector rustStyle{slashes, stars, Region{"'\"", "'"}, longString("\"")};
    const std::vector pythonStyle{comment("#"), tripleQuoted, longString("'''"), doubleQuoted, singleQuoted};

    return {
        {words("python py python3"), Syntax::Code, pythonStyle, words(python)},
        {words("javascript js jsx mjs cjs"), Syntax::Code, withBackticks, words(javaScript)},
        {words("typescript ts tsx"), Syntax::Code, withBackticks,
         words(QString(javaScript) + typeScriptExtras)},
        {words("c cpp c++ cc cxx h hpp"), Syntax::Code, cStyle, words(cpp)},
        {words("java"), Syntax::Code, cStyle, words(java)},
        {words("csharp cs c#"), Syntax::Code, cStyle, words(cSharp)},
        {words("go golang"), Syntax::Code, withBackticks, words(go)},
        {words("rust rs"), Syntax::Code, rustStyle, words(rust)},
        {words("shell sh bash zsh console"),
         Syntax::Code,
         {comment("#"), doubleQuoted, literal},
         words(shell)},
        {words("sql postgresql mysql sqlite"),
         Syntax::Code,
         {comment("--"), stars, literal},
         words(sql),
         Qt::CaseInsensitive},
        {words("json jsonc jsonl"), Syntax::Data, {doubleQuoted, slashes}, words("true false null")},
        {words("yaml yml"),
         Syntax::Data,
         {comment("#"), doubleQuoted, yamlLiteral},
         words("true false null")},
        {words("css scss"), Syntax::Data, {stars, doubleQuoted, singleQuoted}, words("important media")},
        {words("html xml svg"), Syntax::Markup, {comment("<!--", "-->"), doubleQuoted}},
        {words("diff patch"), Syntax::Diff},
    };
}

} // namespace

const Language *languageNamed(const QString &name)
{
    static const std::vector<Language> languages = makeLanguages();
    const auto found = std::ranges::find_if(
        languages, [&](const Language &each) { return each.names.contains(name, Qt::CaseInsensitive); });
    return found == languages.end() ? nullptr : &*found;
}

} // namespace sightglass
