#include "ui/maths/tex_parser.h"

#include "ui/maths/tex_symbols.h"
#include "ui/maths/tex_tokens.h"

#include <QHash>
#include <QRegularExpression>
#include <QScopedValueRollback>

#include <algorithm>

namespace sightglass {
namespace {

constexpr int longestFormula = 4000;
constexpr int deepestFormula = 32;
constexpr int mostColumns = 64;
constexpr double widestSpace = 20;

struct TexEnvironment {
    QString columns = "c"; ///< The last repeats. If there are none, an argument gives them.
    double gap = 1;
    MathsNode::Size size = MathsNode::Size::Text;
    QString left;
    QString right;
};

const QHash<QString, TexEnvironment> &texEnvironments()
{
    using enum MathsNode::Size;
    static const TexEnvironment aligned{pairedColumns.toString(), 2, Display};
    static const TexEnvironment centred{.size = Display};
    static const QHash<QString, TexEnvironment> all{
        {"matrix", {}},
        {"smallmatrix", {"c", 0.4, Script}},
        {"pmatrix", {.left = "(", .right = ")"}},
        {"bmatrix", {.left = "[", .right = "]"}},
        {"Bmatrix", {.left = "{", .right = "}"}},
        {"vmatrix", {.left = "|", .right = "|"}},
        {"Vmatrix", {.left = "‖", .right = "‖"}},
        {"cases", {"l", 1, Text, "{"}},
        {"dcases", {"l", 1, Display, "{"}},
        {"rcases", {"l", 1, Text, "", "}"}},
        {"array", {""}},
        {"aligned", aligned},
        {"align", aligned},
        {"split", aligned},
        {"gathered", centred},
        {"gather", centred},
        {"multline", centred},
        {"equation", centred},
    };
    return all;
}

const QHash<QString, Alphabet> &alphabetCommands()
{
    using enum Alphabet;
    static const QHash<QString, Alphabet> all{
        {"\\mathrm", Upright},      {"\\mathit", Italic},    {"\\mathbf", Bold},
        {"\\bm", BoldItalic},       {"\\pmb", BoldItalic},   {"\\boldsymbol", BoldItalic},
        {"\\mathcal", Script},      {"\\mathscr", Script},   {"\\mathfrak", Fraktur},
        {"\\mathbb", DoubleStruck}, {"\\mathsf", SansSerif}, {"\\mathtt", Monospace},
        {"\\text", Upright},        {"\\textrm", Upright},   {"\\textnormal", Upright},
        {"\\mbox", Upright},        {"\\textit", Italic},    {"\\textbf", Bold},
        {"\\textsf", SansSerif},    {"\\texttt", Monospace},
    };
    return all;
}

/// An initializer list would copy each tree.
template <typename... Nodes>
MathsNode nodeOf(MathsNode::Kind kind, Nodes... children)
{
    MathsNode node{kind};
    (node.children.push_back(std::move(children)), ...);
    return node;
}

MathsNode glyphsNode(const QString &text)
{
    return {.kind = MathsNode::Kind::Glyphs, .text = text};
}

MathsNode spaceNode(double ems)
{
    return {.kind = MathsNode::Kind::Space, .role = MathsNode::Role::None, .ems = ems};
}

MathsNode fenced(const QString &left, MathsNode row, const QString &right)
{
    using enum MathsNode::Role;
    row.children.insert(row.children.begin(), {MathsNode::Kind::Delimiter, Open, left});
    row.children.push_back({MathsNode::Kind::Delimiter, Close, right});
    row.role = Inner;
    return row;
}

class TexParser
{
public:
    TexParser(QStringView source, bool isGrowing)
        : m_tokens(source)
        , m_isGrowing(isGrowing)
    {
    }

    std::optional<MathsNode> formula();

private:
    using enum MathsNode::Kind;
    using Role = MathsNode::Role;
    using Size = MathsNode::Size;

    MathsNode row(QStringView closer = {});
    MathsNode withScripts(MathsNode base);
    MathsNode argument();
    MathsNode optionalArgument();
    MathsNode atom();
    std::optional<MathsNode> styling(const QString &command);
    std::optional<MathsNode> stacking(const QString &command);
    std::optional<MathsNode> fencing(const QString &command);
    std::optional<MathsNode> wording(const QString &command);
    MathsNode words(Alphabet alphabet);
    MathsNode environment();
    MathsNode table(const TexEnvironment &look);
    QString delimiter();
    QString name();
    double length();

    void expect(QStringView token);
    /// Ends the reading. Whatever is missing at the end of a growing formula is no fault.
    void fail();
    bool isAtEnd() const { return m_tokens.peek().isEmpty(); }

    TexTokens m_tokens;
    bool m_isGrowing;
    bool m_hasFailed = false;
    int m_depth = 0;
    Alphabet m_alphabet = Alphabet::Usual;
};

std::optional<MathsNode> TexParser::formula()
{
    MathsNode lines = table({.gap = 2});
    if (m_hasFailed || !isAtEnd())
        return {};
    lines.size.reset();
    if (std::ranges::any_of(lines.children, [](const MathsNode &line) { return line.children.size() > 1; }))
        lines.text = pairedColumns.toString();
    else if (lines.children.size() == 1 && lines.children[0].kind == Row)
        return nodeOf(Row, std::move(lines.children[0].children[0]));
    return nodeOf(Row, std::move(lines));
}

MathsNode TexParser::row(QStringView closer)
{
    static const QStringList closers{"", "}", "&", "\\\\", "\\right", "\\end", "$"};
    const QScopedValueRollback alphabet(m_alphabet);
    MathsNode result;
    std::optional<MathsNode> numerator;
    bool isBinomial = false;
    for (QString next = m_tokens.peek(); next != closer && !closers.contains(next); next = m_tokens.peek()) {
        if (!numerator && (next == u"\\over" || next == u"\\choose")) {
            isBinomial = m_tokens.take() == u"\\choose";
            numerator = std::exchange(result, {});
        } else if (next == u"\\rm" || next == u"\\bf") {
            m_alphabet = m_tokens.take() == u"\\rm" ? Alphabet::Upright : Alphabet::Bold;
        } else {
            const bool hasBase = next != u"^" && next != u"_" && next != u"'";
            result.children.push_back(withScripts(hasBase ? atom() : MathsNode()));
        }
    }
    if (!numerator)
        return result;
    result = nodeOf(Row, nodeOf(isBinomial ? Stack : Fraction, std::move(*numerator), std::move(result)));
    return isBinomial ? fenced("(", std::move(result), ")") : result;
}

MathsNode TexParser::withScripts(MathsNode base)
{
    std::optional<MathsNode> below;
    MathsNode above;
    std::optional<MathsNode> exponent;
    for (;;) {
        if (m_tokens.takeIf(u"\\limits"))
            base.limits = MathsNode::Limits::Always;
        else if (m_tokens.takeIf(u"\\nolimits"))
            base.limits = MathsNode::Limits::Never;
        else if (!exponent && m_tokens.takeIf(u"'"))
            above.children.push_back(glyphsNode("′"));
        else if (!below && m_tokens.takeIf(u"_"))
            below = argument();
        else if (!exponent && m_tokens.takeIf(u"^"))
            exponent = argument();
        else
            break;
    }
    // Two of a kind could be meant in either of two ways.
    if (m_tokens.peek() == u"_" || m_tokens.peek() == u"^")
        fail();
    if (exponent)
        above.children.push_back(std::move(*exponent));
    if (!below && above.isEmpty())
        return base;
    const Role role = base.role == Role::None ? Role::Ordinary : base.role;
    MathsNode scripts =
        nodeOf(Scripts, std::move(base), std::move(below).value_or(MathsNode()), std::move(above));
    scripts.role = role;
    return scripts;
}

MathsNode TexParser::argument()
{
    MathsNode node = atom();
    return node.kind == Row ? node : nodeOf(Row, std::move(node));
}

MathsNode TexParser::optionalArgument()
{
    if (!m_tokens.takeIf(u"["))
        return {};
    MathsNode node = row(u"]");
    expect(u"]");
    return node;
}

MathsNode TexParser::atom()
{
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    const QString token = m_tokens.peek();
    if (m_depth > deepestFormula || token.isEmpty() || QStringView(u"}&_").contains(token)) {
        fail();
        return {};
    }
    m_tokens.take();
    if (token == u"{") {
        MathsNode group = row();
        expect(u"}");
        group.role = Role::Ordinary;
        return group;
    }
    if (std::optional<MathsNode> symbol = texSymbol(token)) {
        if (symbol->role == Role::Ordinary)
            symbol->text = inAlphabet(symbol->text, m_alphabet);
        return std::move(*symbol);
    }
    if (std::optional<MathsNode> decoration = texDecoration(token)) {
        decoration->children[0] = argument();
        return std::move(*decoration);
    }
    for (const auto read :
         {&TexParser::styling, &TexParser::stacking, &TexParser::fencing, &TexParser::wording}) {
        if (std::optional<MathsNode> node = (this->*read)(token))
            return std::move(*node);
    }
    m_hasFailed = true;
    fail();
    return {};
}

std::optional<MathsNode> TexParser::styling(const QString &command)
{
    static const QStringList sizes{"\\displaystyle", "\\textstyle", "\\scriptstyle", "\\scriptscriptstyle"};
    static const QStringList roles{"\\mathord",  "\\mathop",    "\\mathbin",  "\\mathrel",
                                   "\\mathopen", "\\mathclose", "\\mathpunct"};
    // The theme's hues can be read in both schemes. Any other colour is that of the text.
    static const QHash<QString, Color> hues{{"red", Color::Danger},       {"green", Color::Success},
                                            {"blue", Color::Accent},      {"orange", Color::Warning},
                                            {"purple", Color::Reasoning}, {"gray", Color::Muted}};
    MathsNode node;
    if (const auto alphabet = alphabetCommands().constFind(command); alphabet != alphabetCommands().cend()) {
        if (command.startsWith(u"\\text") || command == u"\\mbox")
            return words(*alphabet);
        const QScopedValueRollback usual(m_alphabet, *alphabet);
        node = argument();
    } else if (sizes.contains(command)) {
        node = row();
        node.size = Size(sizes.indexOf(command));
    } else if (roles.contains(command)) {
        node = argument();
        node.role = Role(roles.indexOf(command));
        node.limits = node.role == Role::Operator ? MathsNode::Limits::InDisplay : MathsNode::Limits::Never;
    } else if (command == u"\\color" || command == u"\\textcolor") {
        const QString hue = name();
        node = command == u"\\color" ? row() : argument();
        if (hues.contains(hue))
            node.color = hues.value(hue);
    } else if (command == u"\\hspace") {
        node = spaceNode(length());
    } else {
        return {};
    }
    return node;
}

std::optional<MathsNode> TexParser::stacking(const QString &command)
{
    static const QRegularExpression fraction(R"(^\\([cdt]?)(frac|binom)$)");
    MathsNode node;
    if (const QRegularExpressionMatch match = fraction.match(command); match.hasMatch()) {
        MathsNode numerator = argument();
        node = nodeOf(match.captured(2) == u"frac" ? Fraction : Stack, std::move(numerator), argument());
        if (node.kind == Stack)
            node = fenced("(", nodeOf(Row, std::move(node)), ")");
        if (match.capturedLength(1) > 0)
            node.size = match.captured(1) == u"t" ? Size::Text : Size::Display;
    } else if (command == u"\\sqrt") {
        MathsNode index = optionalArgument();
        node = nodeOf(Root, argument(), std::move(index));
    } else if (command == u"\\overset" || command == u"\\stackrel" || command == u"\\underset") {
        MathsNode script = argument();
        node = nodeOf(Scripts, argument(), MathsNode(), MathsNode());
        node.children[command == u"\\underset" ? 1 : 2] = std::move(script);
        MathsNode &base = node.children[0];
        base.limits = MathsNode::Limits::Always;
        node.role = base.children.size() == 1 ? base.children[0].role : Role::Ordinary;
    } else if (command == u"\\xrightarrow" || command == u"\\xleftarrow") {
        MathsNode below = optionalArgument();
        node = nodeOf(Arrow, std::move(below), argument());
        node.role = Role::Relation;
        node.text = command == u"\\xrightarrow" ? "→" : "←";
    } else if (command == u"\\substack") {
        expect(u"{");
        node = table({.size = Size::Script});
        expect(u"}");
    } else if (command == u"\\begin") {
        node = environment();
    } else {
        return {};
    }
    return node;
}

std::optional<MathsNode> TexParser::fencing(const QString &command)
{
    static const QRegularExpression big(R"(^\\(big|Big|bigg|Bigg)([lrm]?)$)");
    static const QStringList heights{"big", "Big", "bigg", "Bigg"};
    static const QHash<QString, Role> roles{{"l", Role::Open}, {"r", Role::Close}, {"m", Role::Relation}};
    if (command == u"\\left") {
        const QString left = delimiter();
        MathsNode inside = row();
        expect(u"\\right");
        return fenced(left, std::move(inside), delimiter());
    }
    if (command == u"\\middle")
        return MathsNode{Delimiter, Role::Inner, delimiter()};
    const QRegularExpressionMatch match = big.match(command);
    if (!match.hasMatch())
        return {};
    return MathsNode{.kind = Delimiter,
                     .role = roles.value(match.captured(2), Role::Ordinary),
                     .text = delimiter(),
                     .ems = 1.15 + 0.6 * double(heights.indexOf(match.captured(1)))};
}

std::optional<MathsNode> TexParser::wording(const QString &command)
{
    if (command == u"\\operatorname") {
        const bool hasLimits = m_tokens.takeIf(u"*");
        const QScopedValueRollback usual(m_alphabet, Alphabet::Upright);
        MathsNode node = argument();
        node.role = Role::Operator;
        node.limits = hasLimits ? MathsNode::Limits::InDisplay : MathsNode::Limits::Never;
        return node;
    }
    if (command == u"\\not") {
        MathsNode node = atom();
        node.text = (node.text + u'\u0338').normalized(QString::NormalizationForm_C);
        if (node.kind != Glyphs)
            fail();
        return node;
    }
    if (command == u"\\pmod")
        return nodeOf(Row, spaceNode(0.5), glyphsNode("(mod "), argument(), glyphsNode(")"));
    if (command == u"\\mod")
        return nodeOf(Row, spaceNode(0.7), glyphsNode("mod "));
    if (command == u"\\label") {
        name();
        return spaceNode(0);
    }
    if (command == u"\\tag")
        return nodeOf(Row, spaceNode(2), glyphsNode("("), words(Alphabet::Upright), glyphsNode(")"));
    return {};
}

/// The argument of \text, in which blanks count.
MathsNode TexParser::words(Alphabet alphabet)
{
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    expect(u"{");
    MathsNode result;
    QString run;
    const auto endRun = [&] {
        if (!run.isEmpty())
            result.children.push_back(glyphsNode(inAlphabet(std::exchange(run, {}), alphabet)));
    };
    while (!m_tokens.rest().isEmpty() && !m_tokens.rest().startsWith(u'}')) {
        if (m_depth > deepestFormula) {
            fail();
        } else if (m_tokens.rest().startsWith(u'{')) {
            endRun();
            result.children.push_back(words(alphabet));
        } else if (m_tokens.rest().startsWith(u'\\')) {
            endRun();
            result.children.push_back(nodeOf(Row, atom()));
        } else if (const QString token = m_tokens.takeEvenBlank(); token == u"$") {
            endRun();
            result.children.push_back(row());
            expect(u"$");
        } else if (!token.front().isSpace() && token != u"~") {
            run += token;
        } else if (!run.endsWith(u' ')) {
            run += u' ';
        }
    }
    endRun();
    expect(u"}");
    return result;
}

MathsNode TexParser::environment()
{
    const QString title = name();
    const auto found = texEnvironments().constFind(title.endsWith(u'*') ? title.chopped(1) : title);
    if (found == texEnvironments().cend()) {
        fail();
        return {};
    }
    TexEnvironment look = *found;
    if (look.columns.isEmpty()) {
        static const QRegularExpression columns(R"(^\|*[lcr][lcr|]*$)");
        look.columns = name().remove(u' ');
        if (!columns.match(look.columns).hasMatch()) {
            fail();
            return {};
        }
    }
    MathsNode cells = table(look);
    expect(u"\\end");
    if (name() != title)
        fail();
    if (look.left.isEmpty() && look.right.isEmpty())
        return cells;
    return fenced(look.left, nodeOf(Row, spaceNode(0.15), std::move(cells), spaceNode(0.15)), look.right);
}

MathsNode TexParser::table(const TexEnvironment &look)
{
    static const QRegularExpression extraRoom(R"(^\[-?[\d.]*[a-z]{0,2}$|^\[-?[\d.]+ ?[a-z]{2}\])");
    MathsNode result{.kind = Table, .text = look.columns, .ems = look.gap, .size = look.size};
    for (bool goesOn = true; goesOn;) {
        while (m_tokens.takeIf(u"\\hline"))
            result.children.push_back({Rule});
        MathsNode line;
        do {
            line.children.push_back(row());
        } while (line.children.size() < mostColumns && m_tokens.takeIf(u"&"));
        goesOn = m_tokens.takeIf(u"\\\\");
        if (goesOn && extraRoom.match(m_tokens.rest().left(16).toString()).hasMatch())
            m_tokens.takeBetween(u'[', u']');
        if (goesOn || line.children.size() > 1 || !line.children[0].isEmpty())
            result.children.push_back(std::move(line));
    }
    return result;
}

QString TexParser::delimiter()
{
    static const QHash<QString, QString> spelled{{".", ""}, {"<", "⟨"}, {">", "⟩"}, {"\\mid", "|"}};
    const QString token = m_tokens.peek();
    QString sign = spelled.value(token, texSymbol(token).value_or(glyphsNode("?")).text);
    if (!sign.isEmpty() && !QStringView(u"()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧/\\↑↓").contains(sign)) {
        fail();
        return {};
    }
    m_tokens.take();
    return sign;
}

QString TexParser::name()
{
    m_tokens.skipBlanks();
    if (!m_tokens.rest().startsWith(u'{') || (!m_isGrowing && !m_tokens.rest().contains(u'}')))
        fail();
    return m_tokens.takeBetween(u'{', u'}');
}

double TexParser::length()
{
    static const QHash<QString, double> ems{{"em", 1},    {"ex", 0.43},  {"pt", 0.1},
                                            {"cm", 2.85}, {"mm", 0.285}, {"in", 7.2}};
    const QString text = name().trimmed();
    bool isNumber = false;
    const double result = text.left(text.size() - 2).toDouble(&isNumber) * ems.value(text.right(2));
    if (isNumber && ems.contains(text.right(2)) && result >= -1 && result <= widestSpace)
        return result;
    fail();
    return 0;
}

void TexParser::expect(QStringView token)
{
    if (!m_tokens.takeIf(token))
        fail();
}

void TexParser::fail()
{
    m_hasFailed |= !m_isGrowing || !isAtEnd();
    m_tokens = TexTokens({});
}

/// Leaves out a command that may not have arrived whole, since \in may yet become \int.
QStringView settledPartOf(QStringView tex)
{
    TexTokens tokens(tex);
    while (!tokens.rest().isEmpty()) {
        const QStringView rest = tokens.rest();
        const QString token = tokens.takeEvenBlank();
        if (tokens.rest().isEmpty() && (token.startsWith(u'\\') || token == u"$"))
            return tex.chopped(rest.size());
    }
    return tex;
}

} // namespace

std::optional<MathsNode> parseTex(QStringView source, bool isGrowing)
{
    // An environment is its own delimiter.
    constexpr std::pair<QStringView, QStringView> delimiters[]{
        {u"$$", u"$$"}, {u"\\[", u"\\]"}, {u"\\(", u"\\)"}, {u"$", u"$"}, {u"", u""}};
    const auto [open, close] = *std::ranges::find_if(
        delimiters, [&](const auto &pair) { return source.startsWith(pair.first) || pair.first.isEmpty(); });
    const QStringView tex = source.sliced(open.size());
    if (source.size() > longestFormula || (open.isEmpty() && !tex.startsWith(u"\\begin"))
        || (!isGrowing && !tex.endsWith(close)))
        return {};
    std::optional<MathsNode> formula =
        TexParser(isGrowing ? settledPartOf(tex) : tex.chopped(close.size()), isGrowing).formula();
    if (formula && formula->children[0].kind == MathsNode::Kind::Row)
        formula = MathsNode(std::move(formula->children[0]));
    if (formula)
        formula->size = open == u"$" || open == u"\\(" ? MathsNode::Size::Text : MathsNode::Size::Display;
    return formula;
}

} // namespace sightglass
