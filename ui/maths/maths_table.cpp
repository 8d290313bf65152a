#include "ui/maths/maths_table.h"

#include <algorithm>

namespace sightglass {
namespace {

struct MathsColumn {
    double left = 0;
    double width = 0;
    double alignment = 0; ///< The share of the spare room that lies left of a cell.
};

struct MathsColumns {
    std::vector<MathsColumn> columns;
    std::vector<double> rules;
    double width = 0;
};

MathsColumns columnsOf(const MathsNode &table, const std::vector<std::vector<MathsBox>> &cells, double em)
{
    MathsColumns result;
    for (const std::vector<MathsBox> &line : cells) {
        result.columns.resize(std::max(result.columns.size(), line.size()));
        for (size_t index = 0; index < line.size(); ++index)
            result.columns[index].width = std::max(result.columns[index].width, line[index].fullWidth());
    }
    const bool isPaired = table.text == pairedColumns;
    const double gap = table.ems * em;
    QStringView letters = isPaired ? QStringView() : table.text;
    const auto takeRule = [&] {
        const bool hasRule = letters.startsWith(u'|');
        while (letters.startsWith(u'|'))
            letters = letters.sliced(1);
        return hasRule;
    };
    double &x = result.width;
    if (takeRule()) {
        result.rules.push_back(0);
        x = gap / 2;
    }
    double alignment = 0;
    for (size_t index = 0; index < result.columns.size(); ++index) {
        if (isPaired) {
            alignment = index % 2 == 0 ? 1 : 0;
        } else if (!letters.isEmpty()) {
            alignment = double(QStringView(u"lcr").indexOf(letters.front())) / 2;
            letters = letters.sliced(1);
        }
        MathsColumn &column = result.columns[index];
        column = {x, column.width, alignment};
        x += column.width;
        if (takeRule())
            result.rules.push_back(x + gap / 2);
        if (index + 1 < result.columns.size() && (!isPaired || index % 2 == 1))
            x += gap;
    }
    if (!result.rules.empty())
        x = std::max(x, result.rules.back());
    return result;
}

} // namespace

MathsBox arrangeTable(const MathsNode &table, const std::vector<std::vector<MathsBox>> &cells,
                      const MathsFont &font)
{
    const MathsColumns grid = columnsOf(table, cells, font.em());
    const double thickness = font[HB_OT_MATH_CONSTANT_FRACTION_RULE_THICKNESS];
    const bool isRoomy = table.size.value_or(MathsNode::Size::Display) == MathsNode::Size::Display;
    const double gap = font.em() * (isRoomy ? 0.45 : table.size == MathsNode::Size::Text ? 0.25 : 0.05);
    MathsBox box;
    double y = 0;
    for (size_t index = 0; index < cells.size(); ++index) {
        y += index > 0 ? gap : 0;
        if (table.children[index].kind == MathsNode::Kind::Rule) {
            box.addStroke({0, y, grid.width, y}, thickness);
            continue;
        }
        MathsBox line{.ascent = 0.75 * font.em(), .descent = 0.25 * font.em()};
        for (auto column = grid.columns.begin(); const MathsBox &cell : cells[index]) {
            const double x = column->left + column->alignment * (column->width - cell.fullWidth());
            line.add(cell, {x, 0});
            ++column;
        }
        const double baseline = y + line.ascent;
        y += line.height();
        box.add(line, {0, baseline});
    }
    for (const double x : grid.rules)
        box.addStroke({x, 0, x, y}, thickness);
    MathsBox centred{.width = grid.width};
    centred.add(box, {0, -y / 2 - font[HB_OT_MATH_CONSTANT_AXIS_HEIGHT]});
    return centred;
}

} // namespace sightglass
