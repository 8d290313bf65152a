#include "core/approvals/allow_pattern.h"

#include "core/approvals/spelling.h"
#include "core/approvals/visible_text.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace sightglass {
namespace {

/// Each is judged by the word of the pattern that it stands in, which takes that word's length again.
constexpr size_t mostStars = 100;

/// The expressions here never backtrack into a long text, so they are linear in it and cannot give up.
class Expression
{
public:
    explicit Expression(const char *source)
        : m_expression(QString::fromLatin1(source), QRegularExpression::CaseInsensitiveOption
                                                        | QRegularExpression::UseUnicodePropertiesOption)
    {
    }

    bool isIn(const QString &text) const { return m_expression.match(text).hasMatch(); }
    qsizetype countIn(const QString &text) const
    {
        qsizetype count = 0;
        for (auto matches = m_expression.globalMatch(text); matches.hasNext(); matches.next())
            ++count;
        return count;
    }

private:
    QRegularExpression m_expression;
};

struct Star {
    QString text; ///< What it stands for.
    // The rest of its word in the pattern, without quotes.
    QString left;
    QString right;
    QChar quote; ///< The quotation mark that the pattern has open here, if any.
    bool endsPattern = false;
    bool hasOtherWords = false;
};

/// Takes the pattern's own text, in which each star is a zero.
std::vector<Star> starsOf(const QString &pattern, const std::vector<std::string_view> &texts)
{
    std::vector<Star> stars;
    std::vector<qsizetype> places; // In `word`, of the last stars.
    QString word;
    QChar quote;
    bool hasSeveralWords = false;
    const auto endWord = [&] {
        for (size_t index = 0; index < places.size(); ++index) {
            Star &star = stars[stars.size() - places.size() + index];
            star.left = word.first(places[index]);
            star.right = word.sliced(places[index] + 1);
        }
        places.clear();
        word.clear();
    };
    for (const QChar character : pattern) {
        if (character.isNull()) {
            const std::string_view text = texts[stars.size()];
            stars.push_back({.text = QString::fromUtf8(text.data(), qsizetype(text.size())), .quote = quote});
            places.push_back(word.size());
            word += u'*';
        } else if (character.isSpace()) {
            hasSeveralWords = true;
            endWord();
        } else if (character != u'"' && character != u'\'') {
            word += character;
        } else if (quote.isNull() || quote == character) {
            quote = quote.isNull() ? character : QChar();
        }
    }
    endWord();
    for (Star &star : stars)
        star.hasOtherWords = hasSeveralWords;
    stars.back().endsPattern = pattern.back().isNull();
    return stars;
}

/// What is left of `text` outside its quotes, ending in a quotation mark if one stays open.
QString unquotedPartOf(const QString &text)
{
    QString rest;
    QChar quote;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == u'\\' && quote != u'\'' && at + 1 < text.size()
            && QStringView(u"\\\"'").contains(text[at + 1]))
            ++at;
        else if (quote.isNull() && (text[at] == u'"' || text[at] == u'\''))
            quote = text[at];
        else if (quote.isNull())
            rest += text[at];
        else if (text[at] == quote)
            quote = {};
    }
    return quote.isNull() ? rest : rest + u'"';
}

// Operators count inside quotes too, since `ssh host "a; b"` hands them to another shell.
bool staysInItsCommand(const Star &star)
{
    static const Expression anOperator(R"([;|<>`$\n]|%0[0ad])");
    // The usual ways in which find and git are told to run something.
    static const Expression aLauncher(
        R"((?<![\w-])--?(exec|execdir|ok|okdir|upload-pack|receive-pack)\b|=["']?!)"
        R"(|(?<!\S)["']?(-c|--config|--config-env)["']?[\s=]*+["']?[\w-]++\.[^\s=]*+=)");
    static const Expression url(R"(\A[a-z]++://)");
    static const Expression ampersandOutsideQuery(R"(\A[^?&]*+&|&(?![\w.%\[\]-]++=))");
    static const Expression aComment(R"((?<!\S)#|--(?!\S)|/\*)");
    if (anOperator.isIn(star.text) || aLauncher.isIn(star.text))
        return false;
    if (star.text.contains(u'&')
        && (star.hasOtherWords || !url.isIn(star.left) || ampersandOutsideQuery.isIn(star.left + star.text)))
        return false;
    if (!star.endsPattern && star.text.endsWith(u'\\'))
        return false;
    if (!star.quote.isNull() && star.text.contains(star.quote))
        return false;
    const QString bare = star.quote.isNull() ? unquotedPartOf(star.text) : QString();
    // In braces a word becomes several. In parentheses some shells run a command, but file names have them.
    const bool isFileName = !star.hasOtherWords && (star.left.contains(u'/') || star.right.contains(u'.'));
    if ((bare.contains(u'{') && bare.contains(u',')) || (bare.contains(u'(') && !isFileName))
        return false;
    // An open quote or a comment would switch off what the pattern asks for further on.
    return star.endsPattern || !star.hasOtherWords || !(bare.endsWith(u'"') || aComment.isIn(bare));
}

bool staysInItsWord(const Star &star)
{
    static const Expression aBlank(R"(\s)");
    static const Expression anotherPath(R"([\s,:]["']?(~|[/\\](?!/))|[\s,]//|[\s,][a-z]:[/\\])");
    if (star.hasOtherWords && star.left.isEmpty() && star.right.isEmpty())
        return true;
    const bool isAnOption = star.left.isEmpty() && star.text.startsWith(u'-');
    if (star.hasOtherWords && (isAnOption || (star.quote.isNull() && aBlank.isIn(star.text))))
        return false;
    // Many tools take a list in one text.
    if (star.text.contains(u',') && star.quote.isNull() && !star.left.contains(u"://"))
        return false;
    return !(star.left + star.right).contains(u'/') || !anotherPath.isIn(star.text);
}

/// Whether a star after the start of a host, or after all of it, goes no further than a label or a port.
bool endsItsHost(const Star &star)
{
    static const Expression aNumber(R"(\A\d*+(:\d++)?(\z|[/?#]))");
    static const Expression aLabel(R"(\A[\w-]*+(:\d++)?(\z|[/?#]))");
    static const Expression aPort(R"(\A(:\d++)?(\z|[/?#]))");
    static const Expression beforeNumber(R"((:\d*+|\d\.)\z)");
    if (beforeNumber.isIn(star.left))
        return aNumber.isIn(star.text);
    return (star.left.endsWith(u'.') || star.left.endsWith(u'-') ? aLabel : aPort).isIn(star.text);
}

bool staysAtItsHost(const Star &star)
{
    static const Expression inAuthority(R"(://[^/?#]*+\z|(?<=[^/])@[^/:@]*+\z)");
    static const Expression atHostStart(R"((://|@|\*)\z)");
    static const Expression afterHost(R"(\A[^/]*(\w\.[a-z]{2,}+|localhost|\d\.\d++\.(\d++\.?)*+)(:\d*+)?\z)");
    static const Expression afterDomain(R"(\w\.[a-z]{2,}+\z)");
    static const Expression beforeDomain(R"(\A[a-z\d.-]*[a-z\d]\.[a-z]{2,}+(?![\w.-]))");
    static const Expression anyHost(R"(\A[\w.:\[\]-]*+(\z|[/?#]))");
    static const Expression onlyHost(R"(\A[\w.-]*+(:\d++)?\z)");
    static const Expression subdomain(R"(\A([a-z]++://|[\w.+-]++@)?[\w.-]*+\z)");
    static const Expression wholeLabels(R"((\A|[.@/])\z)");
    static const Expression mailbox(R"(\A[\w.+'=-]*+\z)");
    static const Expression scheme(R"(\A[a-z]*+\z)");

    const bool isInAuthority = inAuthority.isIn(star.left);
    const bool isInPath = !isInAuthority && star.left.contains(u'/');
    const QString restOfHost = star.right.section(u'/', 0, 0);
    if (isInPath)
        return star.left != u'/' || !(star.text.startsWith(u'/') || star.text.startsWith(u'\\'));
    if (!isInAuthority && restOfHost.endsWith(u':') && star.right.contains(u"://"))
        return scheme.isIn(star.text);
    if (restOfHost.contains(u'@'))
        return mailbox.isIn(star.text);
    if (beforeDomain.isIn(star.right)) {
        // "*example.com" is not meant for "badexample.com".
        return (isInAuthority ? onlyHost : subdomain).isIn(star.text)
            && (!star.right.front().isLetterOrNumber() || wholeLabels.isIn(star.left + star.text));
    }
    if (!isInAuthority) {
        return afterHost.isIn(star.left) ? endsItsHost(star)
                                         : star.right.isEmpty() || !star.text.contains(u"://");
    }
    if (!star.right.isEmpty() && !onlyHost.isIn(star.text))
        return false;
    const bool isHostOpen =
        atHostStart.isIn(star.left) || (restOfHost.contains(u'.') && !afterDomain.isIn(star.left));
    return isHostOpen ? anyHost.isIn(star.text) : endsItsHost(star);
}

bool namesOneAddress(const Star &star)
{
    static const Expression anAddress(R"(://|\w\.[a-z]{2,}+/|(?<!/)@)");
    static const Expression aSecond(R"(\s|,[\w-]++[.@][a-z])");
    return !anAddress.isIn(star.left + u'*' + star.right) || !aSecond.isIn(star.text);
}

/// With quotes and escapes undone, as a shell or a web server would.
QString asProgramsRead(std::string_view text)
{
    return QString::fromStdString(folded(text)).remove(u'"').remove(u'\'');
}

/// Whether the stars bring no step out of a folder, and no address beside the first or the pattern's own.
bool addsNoPlace(const std::string &pattern, std::string_view text)
{
    // The last three are an option with its value, and patterns of a shell that match "..".
    static const Expression aStepUp(R"(\.\\?\.[/\\]|(?<![\w.])\.\\?\.(?![\w.])|(?<!\S)-\w++\.\.(?![\w.]))"
                                    R"(|(?<=/)\.[?*\[{]|(?<![\w.])\.[?*\[{][^\s/]{0,32}+/)");
    static const Expression anAddress(R"(://[^\s/]*+|(?<=[^\s/])@[\w-]++\.[a-z])");
    const QString own = asProgramsRead(pattern);
    const QString found = asProgramsRead(text);
    return aStepUp.countIn(found) <= aStepUp.countIn(own)
        && anAddress.countIn(found) <= std::max<qsizetype>(1, anAddress.countIn(own));
}

std::string joined(const Wildcard &wildcard, char star)
{
    std::string text;
    for (const std::string &piece : wildcard.pieces())
        text += piece + star;
    text.pop_back();
    return text;
}

Match allowsWith(std::string_view pattern, std::string_view text, bool (*isHarmless)(const Star &))
{
    const Wildcard wildcard(pattern);
    const auto texts = wildcard.starsIn(text);
    if (!texts)
        return Match::No;
    if (texts->empty() || pattern == "*")
        return Match::Yes;
    const bool isPlain =
        texts->size() <= mostStars && pattern.find('\0') == std::string_view::npos
        && std::ranges::none_of(*texts, hasHiddenCharacters) && addsNoPlace(joined(wildcard, 'x'), text)
        && std::ranges::all_of(starsOf(QString::fromStdString(joined(wildcard, 0)), *texts), isHarmless);
    return isPlain ? Match::Yes : Match::Doubtful;
}

Match allowsMembers(const Json &pattern, const Json &value)
{
    Match match = Match::Yes;
    std::set<std::string> named;
    for (const auto &[key, wanted] : pattern.members()) {
        named.insert(folded(key));
        if (key != "*")
            match = std::min(match, allowsValue(wanted, value[key]));
    }
    for (const auto &[key, member] : value.members()) {
        if (key != "*" && pattern[key].exists())
            continue;
        // Some programs read "Path" as "path".
        const bool isDisguised = key != "*" && named.contains(folded(key));
        match =
            std::min({match, allowsValue(pattern["*"], member), isDisguised ? Match::Doubtful : Match::Yes});
    }
    return match;
}

} // namespace

Match allowsName(std::string_view pattern, std::string_view name)
{
    return allowsWith(pattern, name, staysInItsCommand);
}

Match allowsText(std::string_view pattern, std::string_view text)
{
    return allowsWith(pattern, text, [](const Star &star) {
        return staysInItsCommand(star) && staysInItsWord(star) && staysAtItsHost(star)
            && namesOneAddress(star);
    });
}

Match allowsValue(const Json &pattern, const Json &value)
{
    if (pattern.is("*"))
        return Match::Yes;
    if (pattern.type() != value.type())
        return Match::No;
    if (pattern.isString())
        return allowsText(pattern.string(), value.string());
    if (pattern.isObject())
        return allowsMembers(pattern, value);
    if (pattern.isArray()) {
        Match match = pattern.size() == value.size() ? Match::Yes : Match::No;
        for (size_t index = 0; index < pattern.size(); ++index)
            match = std::min(match, allowsValue(pattern.at(index), value.at(index)));
        return match;
    }
    // Long ids that differ can be one and the same double.
    constexpr size_t exactDigits = 15;
    const bool isLong = std::max(pattern.digits().size(), value.digits().size()) > exactDigits;
    return (isLong ? pattern.digits() == value.digits() : pattern == value) ? Match::Yes : Match::No;
}

Json exactPatternOf(const Json &value)
{
    Json pattern = value.isString() ? Wildcard::escaped(value.string()) : value;
    // As a key, a star would stand for all the others.
    for (const auto &[key, member] : value.members())
        pattern.set(key, key == "*" ? Json() : exactPatternOf(member));
    for (size_t index = 0; index < value.items().size(); ++index)
        pattern.editItems()[index] = exactPatternOf(value.at(index));
    return pattern;
}

} // namespace sightglass
