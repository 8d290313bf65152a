#include "ui/markdown/formula_guess.h"

#include <QRegularExpression>

namespace sightglass {
namespace {

bool hasTex(const QString &text)
{
    static const QRegularExpression sign(R"(\\[a-zA-Z{|]|\^|_\{|^_)");
    return text.contains(sign);
}

bool hasOperation(const QString &text)
{
    static const QRegularExpression operation(
        R"([\p{L}\d)|!] ?([=<>+]| [-*/] ) ?[-\p{L}\d(\[|]|^\p{L}'*[_(])");
    return text.contains(operation);
}

/// As in "$HOME/$USER", "$5-$10" and "($) or ($)".
bool isBetweenTwoDollarWords(const FormulaCandidate &candidate)
{
    static const QRegularExpression fragment(
        R"(^[),/"'.?{|]$|^[),/"'.?{].|..[-+*/=(:;,_.]$|\d[-+/,]$|"|\*\*)");
    static const QRegularExpression wordEnd(R"([a-zA-Z\d]$)");
    static const QRegularExpression wordStart(R"(^(?!th|st|nd|s\b)[a-zA-Z\d{])");
    static const QRegularExpression joint(R"([-/:;,=.(]$)");
    const QString &content = candidate.content;
    const bool isAttachment = QStringView(u"^_\\").contains(content.front());
    if (candidate.before.contains(wordEnd) && !isAttachment)
        return true;
    if (candidate.after.contains(wordStart) && !isAttachment)
        return !hasTex(content) || content.contains(joint) || candidate.after.front().isDigit();
    if (hasTex(content))
        return false;
    const bool spansCells = content.front().isDigit() && content.count(u'|') % 2 == 1;
    const bool isSubstitution = content.startsWith(u'(') && candidate.after.startsWith(u'(');
    return spansCells || isSubstitution || content.contains(fragment) || readsAsProse(content);
}

/// Some models write "$ x $", and some countries "5 $".
bool isSpacedFormula(const FormulaCandidate &candidate)
{
    static const QRegularExpression term(R"(^[-(\[]?[\p{L}\d](.*[\p{L}\d)\]!°'])?$)");
    static const QRegularExpression word(R"(\p{Ll}{3}|[\p{L}\d] [\p{L}\d]|\p{Han}|\|)");
    static const QRegularExpression amount(R"(^\d $)");
    static const QRegularExpression nextWord(R"(^[a-zA-Z\d\\{])");
    const QString content = candidate.content.trimmed();
    if (readsAsProse(content) || candidate.after.contains(nextWord))
        return false;
    const bool isEven = candidate.content.front().isSpace() && candidate.content.back().isSpace();
    const bool isTerm = content.contains(term) && !content.contains(word);
    return hasTex(content)
        || (isEven && !candidate.before.contains(amount) && (isTerm || hasOperation(content)));
}

} // namespace

bool isMeantAsFormula(const FormulaCandidate &candidate)
{
    const QString &content = candidate.content;
    const bool isDollar = candidate.opener == u"$";
    const bool isSure = !isDollar && (candidate.beginsLine || candidate.opener == u"\\(");
    if (!candidate.isClosed) {
        const bool standsAlone = isSure && content.startsWith(u'\n') && hasTex(content);
        return (candidate.endsMessage || standsAlone) && (isSure || hasTex(content))
            && !readsAsProse(content);
    }
    if (content.trimmed().isEmpty())
        return false;
    const bool isSpaced = content.front().isSpace() || content.back().isSpace();
    if (!isDollar && hasTex(content))
        return true;
    // Brackets are also escaped to keep "[1]" from being a link.
    if (candidate.opener == u"\\[")
        return (isSpaced || hasOperation(content)) && !readsAsProse(content);
    if (isSure)
        return !readsAsProse(content) || hasOperation(content);
    if (isDollar && content.contains(u'\n'))
        return hasTex(content) && isSpacedFormula(candidate);
    return isSpaced ? isSpacedFormula(candidate) : !isBetweenTwoDollarWords(candidate);
}

bool readsAsProse(QString text)
{
    static const QRegularExpression tex(R"(\\[a-zA-Z]+|\{[^{}]*\}?)");
    static const QRegularExpression words(
        R"(\p{L}{3}[,.]? \p{L}{2}|\p{L}{2}[,.]? \p{L}{3}|\p{Han}{2}| (and|or|to|per|for|is|vs) )");
    return text.replace(tex, "#").contains(words);
}

} // namespace sightglass
