#include "ui/maths/typesetter.h"

#include "ui/maths/maths_font.h"
#include "ui/maths/maths_table.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

/// Follows TeX's rules, with the measures that an OpenType maths font gives for them.
class Typesetter
{
public:
    using Size = MathsNode::Size;

    Typesetter(double textSize, Size size)
        : m_textSize(textSize)
        , m_size(size)
        // Scripts are a little larger than in print, to be legible on a screen.
        , m_font(textSize * std::array{1.0, 1.0, 0.72, 0.58}.at(size_t(size)), std::max(int(size) - 1, 0))
    {
    }

    std::vector<MathsBox> pieces(const std::vector<MathsNode> &nodes, bool followsOperand = false) const;

private:
    using Role = MathsNode::Role;

    MathsBox set(const MathsNode &node) const;
    MathsBox setAtOwnSize(const MathsNode &node) const;
    MathsBox row(const std::vector<MathsNode> &nodes, bool followsOperand = false) const;
    MathsBox largeOperator(const QString &sign) const;
    MathsBox delimiter(const QString &sign, double height) const;
    MathsBox scripts(const MathsNode &node) const;
    MathsBox limits(const MathsBox &base, const MathsBox &below, const MathsBox &above) const;
    MathsBox fraction(const MathsNode &node) const;
    MathsBox root(const MathsNode &node) const;
    MathsBox accent(const MathsNode &node) const;
    MathsBox arrow(const MathsNode &node) const;
    MathsBox boxed(const MathsBox &inside) const;
    MathsBox table(const MathsNode &node) const;

    static std::vector<Role> rolesOf(const std::vector<MathsNode> &nodes, bool followsOperand);
    double spaceBetween(Role left, Role right) const;
    MathsBox onAxis(const MathsBox &box) const;
    Typesetter at(Size size) const { return {m_textSize, size}; }
    Typesetter forScripts() const { return at(m_size < Size::Script ? Size::Script : Size::ScriptScript); }
    bool isDisplay() const { return m_size == Size::Display; }
    double axis() const { return m_font[HB_OT_MATH_CONSTANT_AXIS_HEIGHT]; }
    double thickness() const { return m_font[HB_OT_MATH_CONSTANT_FRACTION_RULE_THICKNESS]; }
    double ems(double count) const { return count * m_font.em(); }

    double m_textSize;
    Size m_size;
    MathsFont m_font;
};

std::vector<MathsBox> Typesetter::pieces(const std::vector<MathsNode> &nodes, bool followsOperand) const
{
    const auto fitsRow = [](const MathsNode &node) {
        return node.kind == MathsNode::Kind::Delimiter && node.ems == 0;
    };
    std::vector<MathsBox> boxes;
    double reach = 0;
    for (const MathsNode &node : nodes) {
        boxes.push_back(fitsRow(node) ? MathsBox() : set(node));
        reach = std::max({reach, boxes.back().ascent - axis(), boxes.back().descent + axis()});
    }
    const std::vector<Role> roles = rolesOf(nodes, followsOperand);
    std::vector<MathsBox> result(1);
    Role previous = followsOperand ? Role::Ordinary : Role::None;
    bool mayBreak = false;
    for (size_t index = 0; index < nodes.size(); ++index) {
        const Role role = roles[index];
        MathsBox &box = boxes[index];
        if (fitsRow(nodes[index]))
            box = delimiter(nodes[index].text, std::max(1.8 * reach, 2 * reach - ems(0.4)));
        result.back().width += spaceBetween(previous, role);
        if (mayBreak && role != Role::Relation && role != Role::None)
            result.emplace_back();
        mayBreak = role == Role::Relation || role == Role::Binary || role == Role::Punctuation
                || (role == Role::None && (mayBreak || nodes[index].ems >= 1));
        const double x = result.back().width;
        const double advance = box.fullWidth();
        result.back().add(box, {x, 0});
        result.back().width = x + advance;
        previous = role == Role::None ? previous : role;
    }
    return result;
}

MathsBox Typesetter::set(const MathsNode &node) const
{
    MathsBox box = at(node.size.value_or(m_size)).setAtOwnSize(node);
    if (node.color)
        box.tint(*node.color);
    return box;
}

MathsBox Typesetter::setAtOwnSize(const MathsNode &node) const
{
    using enum MathsNode::Kind;
    switch (node.kind) {
    case Row:
        return row(node.children);
    case Glyphs:
        return m_font.glyphs(node.text);
    case LargeOperator:
        return largeOperator(node.text);
    case Space:
    case Rule:
        return {.width = ems(node.ems)};
    case Delimiter:
        return delimiter(node.text, ems(node.ems));
    case Scripts:
        return scripts(node);
    case Fraction:
    case Stack:
        return fraction(node);
    case Root:
        return root(node);
    case Accent:
    case WideAccent:
    case WideUnderAccent:
        return accent(node);
    case Arrow:
        return arrow(node);
    case Boxed:
        return boxed(set(node.children[0]));
    case Cancelled: {
        MathsBox box = set(node.children[0]);
        box.addStroke({0, box.descent + ems(0.1), box.fullWidth(), -box.ascent - ems(0.1)},
                      1.5 * thickness());
        return box;
    }
    case Phantom: {
        const MathsBox box = set(node.children[0]);
        return {box.fullWidth(), box.ascent, box.descent};
    }
    case Table:
        return table(node);
    }
    return {};
}

MathsBox Typesetter::row(const std::vector<MathsNode> &nodes, bool followsOperand) const
{
    // A glyph in braces takes scripts and accents as it does without them.
    if (nodes.size() == 1 && !followsOperand)
        return set(nodes[0]);
    MathsBox box;
    for (const MathsBox &piece : pieces(nodes, followsOperand))
        box.add(piece, {box.width, 0});
    return box;
}

MathsBox Typesetter::largeOperator(const QString &sign) const
{
    const double height = std::max(m_font[HB_OT_MATH_CONSTANT_DISPLAY_OPERATOR_MIN_HEIGHT], ems(1.3));
    MathsBox glyph = m_font.stretched(sign, isDisplay() ? height : 0, Qt::Vertical);
    // An integral's advance includes its lean, unlike a letter's.
    const double overhang = std::exchange(glyph.overhang, 0);
    MathsBox box = onAxis(glyph);
    box.width -= overhang;
    box.overhang = overhang;
    return box;
}

MathsBox Typesetter::delimiter(const QString &sign, double height) const
{
    return sign.isEmpty() ? MathsBox{.width = ems(0.1)}
                          : onAxis(m_font.stretched(sign, height, Qt::Vertical));
}

MathsBox Typesetter::scripts(const MathsNode &node) const
{
    MathsBox base = set(node.children[0]);
    MathsBox below = forScripts().set(node.children[1]);
    MathsBox above = forScripts().set(node.children[2]);
    const MathsNode::Limits place = node.children[0].limits;
    if (place == MathsNode::Limits::Always || (place == MathsNode::Limits::InDisplay && isDisplay()))
        return limits(base, below, above);

    const bool hasBelow = !node.children[1].isEmpty();
    const bool hasAbove = !node.children[2].isEmpty();
    double up = std::max(m_font[HB_OT_MATH_CONSTANT_SUPERSCRIPT_SHIFT_UP],
                         above.descent + m_font[HB_OT_MATH_CONSTANT_SUPERSCRIPT_BOTTOM_MIN]);
    double down = std::max(m_font[HB_OT_MATH_CONSTANT_SUBSCRIPT_SHIFT_DOWN],
                           below.ascent - m_font[HB_OT_MATH_CONSTANT_SUBSCRIPT_TOP_MAX]);
    if (!base.accentX) {
        up = std::max(up, base.ascent - m_font[HB_OT_MATH_CONSTANT_SUPERSCRIPT_BASELINE_DROP_MAX]);
        down = std::max(down, base.descent + m_font[HB_OT_MATH_CONSTANT_SUBSCRIPT_BASELINE_DROP_MIN]);
    }
    const double gap = up - above.descent + down - below.ascent;
    const double lack = m_font[HB_OT_MATH_CONSTANT_SUB_SUPERSCRIPT_GAP_MIN] - gap;
    if (hasBelow && hasAbove && lack > 0) {
        up += lack / 2;
        down += lack / 2;
    }
    const double foot = base.width;
    const double head = base.fullWidth();
    base.overhang = 0;
    base.accentX.reset();
    if (hasBelow)
        base.add(below, {foot, down});
    if (hasAbove)
        base.add(above, {head, -up});
    base.width += m_font[HB_OT_MATH_CONSTANT_SPACE_AFTER_SCRIPT];
    return base;
}

MathsBox Typesetter::limits(const MathsBox &base, const MathsBox &below, const MathsBox &above) const
{
    const double width = std::max({base.fullWidth(), below.fullWidth(), above.fullWidth()});
    const double up = base.ascent + above.descent + m_font[HB_OT_MATH_CONSTANT_UPPER_LIMIT_GAP_MIN];
    const double down = base.descent
                      + std::max(below.ascent + m_font[HB_OT_MATH_CONSTANT_LOWER_LIMIT_GAP_MIN],
                                 m_font[HB_OT_MATH_CONSTANT_LOWER_LIMIT_BASELINE_DROP_MIN]);
    MathsBox box;
    for (const auto &[part, y] : {std::pair(&base, 0.0), std::pair(&below, down), std::pair(&above, -up)}) {
        const double x = (width - part->fullWidth()) / 2;
        if (part->height() > 0)
            box.add(*part, {x, y});
    }
    return box;
}

MathsBox Typesetter::fraction(const MathsNode &node) const
{
    const Typesetter inner = isDisplay() ? at(Size::Text) : forScripts();
    MathsBox above = inner.set(node.children[0]);
    MathsBox below = inner.set(node.children[1]);
    const double gap = thickness() / 2 + ems(isDisplay() ? 0.14 : 0.09);
    const double up =
        std::max(m_font[isDisplay() ? HB_OT_MATH_CONSTANT_FRACTION_NUMERATOR_DISPLAY_STYLE_SHIFT_UP
                                    : HB_OT_MATH_CONSTANT_FRACTION_NUMERATOR_SHIFT_UP],
                 axis() + gap + above.descent);
    const double down =
        std::max(m_font[isDisplay() ? HB_OT_MATH_CONSTANT_FRACTION_DENOMINATOR_DISPLAY_STYLE_SHIFT_DOWN
                                    : HB_OT_MATH_CONSTANT_FRACTION_DENOMINATOR_SHIFT_DOWN],
                 gap + below.ascent - axis());
    const bool hasBar = node.kind == MathsNode::Kind::Fraction;
    const double margin = hasBar ? ems(0.12) : 0;
    const double width = std::max(above.fullWidth(), below.fullWidth()) + 2 * margin;
    MathsBox box{.width = width};
    for (const auto &[part, y] : {std::pair(&above, -up), std::pair(&below, down)}) {
        const double x = (width - part->fullWidth()) / 2;
        box.add(*part, {x, y});
    }
    if (hasBar)
        box.addStroke({margin, -axis(), width - margin, -axis()}, thickness());
    return box;
}

MathsBox Typesetter::root(const MathsNode &node) const
{
    MathsBox inside = set(node.children[0]);
    MathsBox index = at(Size::ScriptScript).set(node.children[1]);
    const double needed = inside.height() + thickness() + ems(isDisplay() ? 0.16 : 0.1);
    MathsBox sign = m_font.stretched("√", needed, Qt::Vertical);
    const double top = inside.descent - needed - std::max(sign.height() - needed, 0.0) / 2;
    const double signX = std::max(index.fullWidth() - ems(0.4), 0.0);
    const double insideX = signX + sign.width;
    const QPointF indexOrigin(ems(0.15), top + 0.4 * sign.height() - index.descent);
    const QPointF signOrigin(signX, top + sign.ascent);
    MathsBox box;
    box.add(sign, signOrigin);
    box.add(index, indexOrigin);
    box.add(inside, {insideX, 0});
    const double y = top + thickness() / 2;
    box.addStroke({insideX, y, box.width, y}, thickness());
    box.width += ems(0.08);
    return box;
}

MathsBox Typesetter::accent(const MathsNode &node) const
{
    MathsBox box = set(node.children[0]);
    const bool isWide = node.kind != MathsNode::Kind::Accent;
    const bool isBrace = node.limits == MathsNode::Limits::Always;
    MathsBox mark;
    if (node.text.isEmpty())
        mark.addStroke({0, 0, box.fullWidth(), 0}, thickness());
    else
        mark = m_font.stretched(node.text, isWide ? box.fullWidth() - ems(isBrace ? 0 : 0.2) : 0,
                                Qt::Horizontal);
    const double middle = isWide ? box.fullWidth() / 2 : box.accentX.value_or(box.fullWidth() / 2);
    const double gap = ems(isWide ? 0.14 : 0.09);
    const QPointF origin(middle - mark.width / 2, node.kind == MathsNode::Kind::WideUnderAccent
                                                      ? box.descent + gap + mark.ascent
                                                      : -box.ascent - gap - mark.descent);
    // Scripts stay with the letter.
    const double width = box.width;
    box.add(mark, origin);
    box.width = width;
    if (isWide)
        box.accentX.reset();
    return box;
}

MathsBox Typesetter::arrow(const MathsNode &node) const
{
    MathsBox below = forScripts().set(node.children[0]);
    MathsBox above = forScripts().set(node.children[1]);
    MathsBox shaft =
        m_font.stretched(node.text, std::max(below.width, above.width) + ems(0.8), Qt::Horizontal);
    return limits(shaft, below, above);
}

MathsBox Typesetter::boxed(const MathsBox &inside) const
{
    const double padding = ems(0.3);
    const QRectF frame(ems(0.1), -inside.ascent - padding, inside.fullWidth() + 2 * padding,
                       inside.height() + 2 * padding);
    MathsBox box{.width = frame.right() + frame.left()};
    box.add(inside, {frame.left() + padding, 0});
    for (const QLineF &side :
         {QLineF(frame.topLeft(), frame.topRight()), QLineF(frame.topLeft(), frame.bottomLeft()),
          QLineF(frame.topRight(), frame.bottomRight()), QLineF(frame.bottomLeft(), frame.bottomRight())})
        box.addStroke(side, thickness());
    return box;
}

MathsBox Typesetter::table(const MathsNode &node) const
{
    std::vector<std::vector<MathsBox>> cells;
    for (const MathsNode &line : node.children) {
        std::vector<MathsBox> &boxes = cells.emplace_back();
        for (const MathsNode &cell : line.children)
            boxes.push_back(row(cell.children, node.text == pairedColumns && boxes.size() % 2 == 1));
    }
    return arrangeTable(node, cells, m_font);
}

/// A binary operator that lacks an operand on either side is a mere sign, as in -x.
std::vector<MathsNode::Role> Typesetter::rolesOf(const std::vector<MathsNode> &nodes, bool followsOperand)
{
    using enum MathsNode::Role;
    std::vector<Role> roles(nodes.size());
    Role start = followsOperand ? Ordinary : Open;
    Role *previous = &start;
    for (size_t index = 0; index < nodes.size(); ++index) {
        Role &role = roles[index] = nodes[index].role;
        if (role == Binary && *previous != Ordinary && *previous != Close && *previous != Inner)
            role = Ordinary;
        if (*previous == Binary && (role == Relation || role == Close || role == Punctuation))
            *previous = Ordinary;
        if (role != None)
            previous = &role;
    }
    if (*previous == Binary)
        *previous = Ordinary;
    return roles;
}

double Typesetter::spaceBetween(Role left, Role right) const
{
    using enum MathsNode::Role;
    const auto either = [&](Role role) { return left == role || right == role; };
    if (either(None) || left == Open)
        return 0;
    const bool isBesideOperator = (left == Operator && (right == Ordinary || right == Operator))
                               || (right == Operator && (left == Ordinary || left == Close || left == Inner));
    if (isBesideOperator)
        return ems(3.0 / 18);
    if (m_size >= Size::Script)
        return 0;
    if (left == Punctuation)
        return ems(3.0 / 18);
    if (right == Close || right == Punctuation)
        return 0;
    if (either(Relation))
        return left == right ? 0 : ems(5.0 / 18);
    if (either(Binary))
        return ems(4.0 / 18);
    return either(Inner) ? ems(3.0 / 18) : 0;
}

MathsBox Typesetter::onAxis(const MathsBox &box) const
{
    const double shift = (box.ascent - box.descent) / 2 - axis();
    MathsBox centred;
    centred.add(box, {0, shift});
    return centred;
}

} // namespace

std::vector<MathsBox> typeset(const MathsNode &formula, const QFont &font)
{
    if (!MathsFont::isInstalled())
        return {};
    return Typesetter(MathsFont::sizeBeside(font), formula.size.value_or(MathsNode::Size::Text))
        .pieces(formula.children);
}

} // namespace sightglass
