#include "ui/diagrams/mermaid_words.h"

#include <QRegularExpression>
#include <QTextDocumentFragment>

#include <array>

namespace sightglass::mermaid {
namespace {

using Shape = Flowchart::Shape;

struct Spelling {
    QStringView open;
    QStringView close;
    Shape shape;
    QStringView names; ///< Each between spaces.
};

/// The first that fits is taken.
constexpr auto spellings = std::to_array<Spelling>({
    {u"(((", u")))", Shape::DoubleCircle, u" dbl-circ double-circle fr-circ stop "},
    {u"((", u"))", Shape::Circle, u" circle circ sm-circ start "},
    {u"([", u"])", Shape::Stadium, u" stadium pill terminal "},
    {u"[[", u"]]", Shape::Subroutine, u" fr-rect subproc subprocess subroutine "},
    {u"[(", u")]", Shape::Cylinder, u" cyl cylinder database db "},
    {u"{{", u"}}", Shape::Hexagon, u" hex hexagon prepare "},
    {u"[/", u"/]", Shape::LeanRight, u" lean-r lean-right in-out "},
    {u"[\\", u"\\]", Shape::LeanLeft, u" lean-l lean-left out-in "},
    {u"[/", u"\\]", Shape::Trapezium, u" trap-b trapezoid priority "},
    {u"[\\", u"/]", Shape::InvertedTrapezium, u" trap-t inv-trapezoid manual "},
    {u"(", u")", Shape::Rounded, u" rounded event "},
    {u"{", u"}", Shape::Diamond, u" diam diamond decision question "},
    {u">", u"]", Shape::Flag, u" odd "},
    {u"[", u"]", Shape::Box, u""},
});

/// Mermaid writes `#quot;` and `#35;` beside HTML's forms, and LangChain leaves a semicolon out.
QString withEntitiesDecoded(const QString &text)
{
    static const QRegularExpression entity(R"(&nbsp;?|(?:&#|[&#])([a-zA-Z]\w{1,31}|\d{1,7});)");
    QString decoded;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : entity.globalMatch(text)) {
        const QString name = match.captured(1);
        const bool isNumber = !name.isEmpty() && (name[0].isDigit() || match.captured().startsWith(u"&#"));
        const QString html = (isNumber ? "&#" : "&") + name + u';';
        const QString plain = name.isEmpty() ? " " : QTextDocumentFragment::fromHtml(html).toPlainText();
        decoded +=
            text.sliced(done, match.capturedStart() - done) + (plain == html ? match.captured() : plain);
        done = match.capturedEnd();
    }
    return decoded + text.sliced(done);
}

ShapedLabel propertiesOf(const QString &properties)
{
    static const QRegularExpression shape(R"(\bshape:\s*"?([\w-]+))");
    static const QRegularExpression label(R"(\blabel:\s*("[^"]*"|[^,}\n]*))");
    const QString name = u' ' + shape.match(properties).captured(1) + u' ';
    const auto named =
        std::ranges::find_if(spellings, [&](const Spelling &each) { return each.names.contains(name); });
    const QRegularExpressionMatch words = label.match(properties);
    return {named == spellings.end() ? Shape::Box : named->shape,
            words.hasMatch() ? plainLabel(words.captured(1)) : QString()};
}

} // namespace

QString plainLabel(QString label)
{
    static const QRegularExpression lineBreak(R"(</?[bh]r ?/?>|\\n)",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression formatting(
        R"(</?(?:[pbiu]|em|strong|small|big|span|div|code|font|center)(?: [^<>]*)?>|\bfa[bsr]?:fa-[\w-]+)");
    static const QRegularExpression emphasis(R"(\*{1,3}([^*]+)\*{1,3})");
    const auto strip = [&](QChar mark) {
        const bool isBetween = label.size() > 1 && label.startsWith(mark) && label.endsWith(mark);
        if (isBetween)
            label = label.sliced(1).chopped(1);
        return isBetween;
    };
    label = label.trimmed();
    if (strip(u'"') && strip(u'`'))
        label.replace(emphasis, "\\1");
    QStringList lines = withEntitiesDecoded(label.replace(lineBreak, "\n").remove(formatting)).split(u'\n');
    for (QString &line : lines)
        line = line.simplified();
    const QString plain = lines.join(u'\n').trimmed();
    return plain.isNull() ? "" : plain;
}

ShapedLabel shapedLabelOf(QStringView bracketed)
{
    for (const auto &[open, close, shape, names] : spellings) {
        if (bracketed.startsWith(open) && bracketed.sliced(open.size()).endsWith(close))
            return {shape, plainLabel(bracketed.sliced(open.size()).chopped(close.size()).toString())};
    }
    return propertiesOf(bracketed.toString());
}

QColor fillOf(const QString &style)
{
    static const QRegularExpression unfilled(R"(\bfill(?:-opacity: *0(?![.\d])|: *none))");
    static const QRegularExpression fill(R"(\bfill: *(#?\w+))");
    return style.contains(unfilled) ? QColor(Qt::transparent)
                                    : QColor::fromString(fill.match(style).captured(1));
}

} // namespace sightglass::mermaid
