#include "ui/maths/tex_symbols.h"

#include <QHash>
#include <QStringList>

#include <array>

namespace sightglass {
namespace {

using NodesByToken = QHash<QString, MathsNode>;

/// `entries` are names, each followed by a colon and its text unless that is the name itself.
void addCommands(NodesByToken &nodes, MathsNode node, const QString &entries)
{
    for (const QString &entry : entries.split(u' ')) {
        const qsizetype colon = entry.indexOf(u':');
        node.text = entry.sliced(colon + 1);
        nodes.insert(u'\\' + entry.left(colon), node);
        // The character may be typed as it is.
        if (node.text.size() == 1 && node.children.empty() && !nodes.contains(node.text))
            nodes.insert(node.text, node);
    }
}

void addSigns(NodesByToken &nodes)
{
    using enum MathsNode::Role;
    const auto add = [&](MathsNode::Role role, const QString &entries) {
        addCommands(nodes, {MathsNode::Kind::Glyphs, role}, entries);
    };
    add(Ordinary,
        "alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ iota:ι "
        "kappa:κ varkappa:ϰ lambda:λ mu:μ nu:ν xi:ξ omicron:ο pi:π varpi:ϖ rho:ρ varrho:ϱ sigma:σ "
        "varsigma:ς tau:τ upsilon:υ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ "
        "Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω infty:∞ partial:∂ nabla:∇ forall:∀ exists:∃ "
        "nexists:∄ emptyset:∅ varnothing:∅ neg:¬ lnot:¬ top:⊤ intercal:⊺ bot:⊥ angle:∠ measuredangle:∡ "
        "triangle:△ square:□ Box:□ blacksquare:■ Diamond:◊ hbar:ℏ ell:ℓ wp:℘ Re:ℜ Im:ℑ aleph:ℵ imath:𝚤 "
        "jmath:𝚥 prime:′ degree:° checkmark:✓ bigstar:★ complement:∁ backslash:\\ vert:| Vert:‖ |:‖ vdots:⋮ "
        "S:§ "
        "flat:♭ sharp:♯ natural:♮ clubsuit:♣ diamondsuit:♢ heartsuit:♡ spadesuit:♠ pounds:£ euro:€ "
        "R:ℝ N:ℕ Z:ℤ Q:ℚ C:ℂ % $ # & _");
    add(Binary,
        "pm:± mp:∓ times:× div:÷ cdot:⋅ cdotp:· ast:∗ star:⋆ circ:∘ bullet:∙ cap:∩ cup:∪ uplus:⊎ sqcap:⊓ "
        "sqcup:⊔ vee:∨ lor:∨ wedge:∧ land:∧ setminus:∖ smallsetminus:∖ oplus:⊕ ominus:⊖ otimes:⊗ oslash:⊘ "
        "odot:⊙ dagger:† ddagger:‡ diamond:⋄ ltimes:⋉ rtimes:⋊ triangleleft:◁ triangleright:▷ bmod:mod");
    add(Relation,
        "lt:< gt:> le:≤ leq:≤ ge:≥ geq:≥ leqslant:⩽ geqslant:⩾ ne:≠ neq:≠ nleq:≰ ngeq:≱ ll:≪ gg:≫ equiv:≡ "
        "approx:≈ sim:∼ nsim:≁ simeq:≃ cong:≅ ncong:≇ asymp:≍ propto:∝ doteq:≐ triangleq:≜ nless:≮ ngtr:≯ "
        "nRightarrow:⇏ coloneqq:≔ "
        "lesssim:≲ gtrsim:≳ prec:≺ succ:≻ preceq:⪯ succeq:⪰ in:∈ notin:∉ ni:∋ subset:⊂ supset:⊃ "
        "subseteq:⊆ supseteq:⊇ subsetneq:⊊ supsetneq:⊋ nsubseteq:⊈ sqsubseteq:⊑ sqsupseteq:⊒ mid:∣ nmid:∤ "
        "parallel:∥ perp:⟂ vdash:⊢ dashv:⊣ models:⊨ vDash:⊨ bowtie:⋈ therefore:∴ because:∵ to:→ "
        "rightarrow:→ gets:← leftarrow:← leftrightarrow:↔ Rightarrow:⇒ Leftarrow:⇐ Leftrightarrow:⇔ "
        "longrightarrow:⟶ longleftarrow:⟵ longleftrightarrow:⟷ Longrightarrow:⟹ Longleftarrow:⟸ "
        "Longleftrightarrow:⟺ implies:⟹ impliedby:⟸ iff:⟺ mapsto:↦ longmapsto:⟼ hookrightarrow:↪ "
        "twoheadrightarrow:↠ rightsquigarrow:⇝ leadsto:⇝ rightleftharpoons:⇌ uparrow:↑ downarrow:↓ "
        "updownarrow:↕ Uparrow:⇑ Downarrow:⇓ nearrow:↗ searrow:↘ swarrow:↙ nwarrow:↖");
    add(Open, "{ lbrace:{ lbrack:[ lparen:( langle:⟨ lfloor:⌊ lceil:⌈ lvert:| lVert:‖ llbracket:⟦");
    add(Close, "} rbrace:} rbrack:] rparen:) rangle:⟩ rfloor:⌋ rceil:⌉ rvert:| rVert:‖ rrbracket:⟧");
    add(Punctuation, "colon::");
    add(Inner, "ldots:… dots:… dotsc:… dotsm:⋯ cdots:⋯ dotsb:⋯ ddots:⋱");
    nodes["-"] = nodes["−"] = {MathsNode::Kind::Glyphs, Binary, "−"};
    nodes["+"] = {MathsNode::Kind::Glyphs, Binary, "+"};
    nodes["*"] = nodes["\\ast"];
    for (const char *relation : {"=", ":"})
        nodes[relation] = {MathsNode::Kind::Glyphs, Relation, relation};
    for (const char *mark : {",", ";"})
        nodes[mark] = {MathsNode::Kind::Glyphs, Punctuation, mark};
    nodes["!"] = {MathsNode::Kind::Glyphs, Close, "!"};
}

void addOperators(NodesByToken &nodes)
{
    using enum MathsNode::Kind;
    constexpr auto role = MathsNode::Role::Operator;
    constexpr auto limits = MathsNode::Limits::InDisplay;
    addCommands(nodes, {LargeOperator, role}, "int:∫ iint:∬ iiint:∭ oint:∮ oiint:∯");
    addCommands(nodes, {.kind = LargeOperator, .role = role, .limits = limits},
                "sum:∑ prod:∏ coprod:∐ bigcup:⋃ bigcap:⋂ bigvee:⋁ bigwedge:⋀ bigoplus:⨁ bigotimes:⨂ "
                "bigodot:⨀ bigsqcup:⨆ biguplus:⨄");
    addCommands(nodes, {Glyphs, role},
                "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg arg deg dim "
                "hom ker");
    addCommands(nodes, {.kind = Glyphs, .role = role, .limits = limits},
                "lim liminf:lim\u00A0inf limsup:lim\u00A0sup max min sup inf det gcd Pr "
                "argmax:arg\u00A0max argmin:arg\u00A0min");
}

void addSpaces(NodesByToken &nodes)
{
    const std::initializer_list<std::pair<const char *, int>> eighteenths{
        {"\\,", 3},       {"\\thinspace", 3}, {"\\:", 4},      {"\\>", 4},     {"\\;", 5},
        {"\\!", -3},      {"\\ ", 6},         {"\\\n", 6},     {"~", 6},       {"\\space", 6},
        {"\\enspace", 9}, {"\\quad", 18},     {"\\qquad", 36}, {"\\notag", 0}, {"\\nonumber", 0}};
    for (const auto &[token, width] : eighteenths)
        nodes[token] = {.kind = MathsNode::Kind::Space, .role = MathsNode::Role::None, .ems = width / 18.0};
}

/// Where each kind of character begins in an alphabet; 0 if it has none.
struct AlphabetStarts {
    char32_t latin = 0;
    char32_t greek = 0;
    char32_t digits = 0;
};

char32_t letterIn(char32_t letter, Alphabet alphabet)
{
    static constexpr auto all = std::to_array<AlphabetStarts>({{0x1D434, 0x1D6E2},
                                                               {},
                                                               {0x1D434, 0x1D6E2},
                                                               {0x1D400, 0x1D6A8, 0x1D7CE},
                                                               {0x1D468, 0x1D71C, 0x1D7CE},
                                                               {0x1D49C},
                                                               {0x1D504},
                                                               {0x1D538, 0, 0x1D7D8},
                                                               {0x1D5A0, 0, 0x1D7E2},
                                                               {0x1D670, 0, 0x1D7F6}});
    constexpr std::u32string_view latin = U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    constexpr std::u32string_view greek = U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";
    const AlphabetStarts &starts = all.at(size_t(alphabet));
    if (starts.digits != 0 && letter >= U'0' && letter <= U'9')
        return starts.digits + letter - U'0';
    if (const size_t index = greek.find(letter); starts.greek != 0 && index != greek.npos)
        return alphabet == Alphabet::Usual && index < greek.find(U'α') ? letter : starts.greek + index;
    const size_t index = latin.find(letter);
    // The usual maths fonts have no small script letters.
    if (starts.latin == 0 || index == latin.npos || (alphabet == Alphabet::Script && letter >= U'a'))
        return letter;
    // Unicode had these before it had the alphabets, which have gaps in their places.
    constexpr std::u32string_view older = U"ℎℬℰℱℋℐℒℳℛℭℌℑℜℨℂℍℕℙℚℝℤ";
    constexpr auto gaps = std::to_array<char32_t>(
        {0x1D455, 0x1D49D, 0x1D4A0, 0x1D4A1, 0x1D4A3, 0x1D4A4, 0x1D4A7, 0x1D4A8, 0x1D4AD, 0x1D506, 0x1D50B,
         0x1D50C, 0x1D515, 0x1D51D, 0x1D53A, 0x1D53F, 0x1D545, 0x1D547, 0x1D548, 0x1D549, 0x1D551});
    const char32_t styled = starts.latin + index;
    const auto gap = std::ranges::find(gaps, styled);
    return gap == gaps.end() ? styled : older[gap - gaps.begin()];
}

} // namespace

QString inAlphabet(const QString &text, Alphabet alphabet)
{
    std::u32string letters = text.toStdU32String();
    for (char32_t &letter : letters)
        letter = letterIn(letter, alphabet);
    return QString::fromStdU32String(letters);
}

std::optional<MathsNode> texSymbol(const QString &token)
{
    static const NodesByToken symbols = [] {
        NodesByToken nodes;
        addSigns(nodes);
        addOperators(nodes);
        addSpaces(nodes);
        return nodes;
    }();
    if (token != u"\\" && symbols.contains(token))
        return symbols.value(token);
    if (token.isEmpty() || QStringView(u"\\{}^").contains(token.front()))
        return {};
    return MathsNode{.kind = MathsNode::Kind::Glyphs, .text = token};
}

std::optional<MathsNode> texDecoration(const QString &command)
{
    static const NodesByToken decorations = [] {
        using enum MathsNode::Kind;
        NodesByToken nodes;
        const auto add = [&](MathsNode::Kind kind, const QString &entries, MathsNode::Limits limits = {}) {
            addCommands(nodes, {.kind = kind, .children = {MathsNode()}, .limits = limits}, entries);
        };
        add(Accent, "grave:\u0300 acute:\u0301 hat:\u0302 tilde:\u0303 bar:\u0304 breve:\u0306 dot:\u0307 "
                    "ddot:\u0308 dddot:\u20DB mathring:\u030A check:\u030C vec:\u20D7");
        add(WideAccent,
            "overline: widehat:\u0302 widetilde:\u0303 overleftarrow:\u20D6 overrightarrow:\u20D7 "
            "overleftrightarrow:\u20E1");
        add(WideAccent, "overbrace:⏞", MathsNode::Limits::Always);
        add(WideUnderAccent, "underline:");
        add(WideUnderAccent, "underbrace:⏟", MathsNode::Limits::Always);
        add(Boxed, "boxed:");
        add(Cancelled, "cancel:");
        add(Phantom, "phantom:");
        return nodes;
    }();
    return decorations.contains(command) ? std::optional(decorations.value(command)) : std::nullopt;
}

} // namespace sightglass
