#include "ui/maths/maths_font.h"

#include <QFontMetricsF>
#include <QHash>
#include <QRawFont>
#include <QTextLayout>
#include <QtMath>
#include <qapplicationstatic.h>

#include <algorithm>
#include <array>
#include <memory>

namespace sightglass {
namespace {

QRawFont rawMathsFont(int pixelSize)
{
    QFont font({"Latin Modern Math", "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre"});
    font.setPixelSize(pixelSize);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return QRawFont::fromFont(font);
}

hb_blob_t *mathsFontTable(hb_face_t *, hb_tag_t tag, void *)
{
    std::array<char, 5> name{};
    hb_tag_to_string(tag, name.data());
    const QByteArray table = rawMathsFont(16).fontTable(name.data());
    return hb_blob_create(table.constData(), unsigned(table.size()), HB_MEMORY_MODE_DUPLICATE, nullptr,
                          nullptr);
}

struct MathsFace {
    std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)> face{
        hb_face_create_for_tables(mathsFontTable, nullptr, nullptr), hb_face_destroy};
    std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> font{hb_font_create(face.get()), hb_font_destroy};
    QHash<int, QRawFont> sizes;
};

// Qt's fonts must not outlive the application.
Q_APPLICATION_STATIC(MathsFace, mathsFace)

hb_font_t *harfBuzzFont()
{
    return mathsFace->font.get();
}

hb_glyph_extents_t extentsOf(hb_codepoint_t index)
{
    hb_glyph_extents_t extents{};
    hb_font_get_glyph_extents(harfBuzzFont(), index, &extents);
    return extents;
}

} // namespace

MathsFont::MathsFont(double pixelSize, int scriptLevel)
    : m_pixelSize(std::max(qRound(pixelSize), 1))
    , m_scriptLevel(scriptLevel)
{
}

bool MathsFont::isInstalled()
{
    return hb_ot_math_has_data(mathsFace->face.get());
}

double MathsFont::sizeBeside(const QFont &text)
{
    constexpr int sample = 100;
    const double xHeight = MathsFont(sample, 0)[HB_OT_MATH_CONSTANT_ACCENT_BASE_HEIGHT] / sample;
    return text.pixelSize() * std::clamp(0.55 / xHeight, 1.0, 1.25);
}

double MathsFont::operator[](hb_ot_math_constant_t constant) const
{
    return pixels(hb_ot_math_get_constant(harfBuzzFont(), constant));
}

MathsBox MathsFont::glyphs(const QString &text) const
{
    const std::vector<hb_codepoint_t> indexes = shape(text, m_scriptLevel);
    if (std::ranges::count(indexes, 0U) > 0)
        return inTextFont(text);
    if (indexes.size() == 1) {
        MathsBox sign = glyph(indexes[0]);
        // Upright letters make words, which would fall apart.
        if (text.front().unicode() < 0x80)
            sign.overhang = 0;
        return sign;
    }
    MathsBox word;
    for (const hb_codepoint_t index : indexes) {
        MathsBox letter = glyph(index);
        letter.overhang = 0;
        word.add(letter, {word.width, 0});
    }
    return word;
}

MathsBox MathsFont::stretched(const QString &sign, double length, Qt::Orientation orientation) const
{
    const std::vector<hb_codepoint_t> indexes = shape(sign, 0);
    if (indexes.size() != 1 || indexes[0] == 0)
        return glyphs(sign);
    const hb_direction_t direction = orientation == Qt::Vertical ? HB_DIRECTION_BTT : HB_DIRECTION_LTR;
    std::array<hb_ot_math_glyph_variant_t, 16> variants{};
    auto count = unsigned(variants.size());
    hb_ot_math_get_glyph_variants(harfBuzzFont(), indexes[0], direction, 0, &count, variants.data());
    hb_codepoint_t best = indexes[0];
    bool isEnough = length <= 0;
    for (unsigned index = 0; index < count && !isEnough; ++index) {
        best = variants.at(index).glyph;
        isEnough = pixels(variants.at(index).advance) >= length;
    }
    if (std::optional<MathsBox> parts = isEnough ? std::nullopt : assembled(indexes[0], length, direction))
        return std::move(*parts);
    return orientation == Qt::Vertical ? glyph(best) : trimmedGlyph(best);
}

double MathsFont::pixels(hb_position_t units) const
{
    return double(units) * m_pixelSize / hb_face_get_upem(mathsFace->face.get());
}

std::vector<hb_codepoint_t> MathsFont::shape(const QString &text, int scriptLevel) const
{
    const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer(hb_buffer_create(),
                                                                            hb_buffer_destroy);
    hb_buffer_add_utf16(buffer.get(), text.utf16(), int(text.size()), 0, -1);
    hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer.get(), HB_SCRIPT_MATH);
    const hb_feature_t scriptStyle{HB_TAG('s', 's', 't', 'y'), unsigned(scriptLevel), HB_FEATURE_GLOBAL_START,
                                   HB_FEATURE_GLOBAL_END};
    hb_shape(harfBuzzFont(), buffer.get(), &scriptStyle, 1);
    unsigned count = 0;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(buffer.get(), &count);
    std::vector<hb_codepoint_t> indexes(count);
    std::ranges::transform(shaped, shaped + count, indexes.begin(), &hb_glyph_info_t::codepoint);
    return indexes;
}

MathsBox MathsFont::glyph(hb_codepoint_t index) const
{
    QRawFont &font = mathsFace->sizes[m_pixelSize];
    if (!font.isValid())
        font = rawMathsFont(m_pixelSize);
    QGlyphRun run;
    run.setRawFont(font);
    run.setGlyphIndexes({index});
    run.setPositions({QPointF()});
    const hb_glyph_extents_t extents = extentsOf(index);
    return {.width = pixels(hb_font_get_glyph_h_advance(harfBuzzFont(), index)),
            .ascent = pixels(extents.y_bearing),
            .descent = -pixels(extents.y_bearing + extents.height),
            .overhang = pixels(hb_ot_math_get_glyph_italics_correction(harfBuzzFont(), index)),
            .accentX = pixels(hb_ot_math_get_glyph_top_accent_attachment(harfBuzzFont(), index)),
            .runs = {{run}}};
}

MathsBox MathsFont::trimmedGlyph(hb_codepoint_t index) const
{
    const hb_glyph_extents_t extents = extentsOf(index);
    MathsBox box;
    box.add(glyph(index), {-pixels(extents.x_bearing), 0});
    box.width = pixels(extents.width);
    return box;
}

std::optional<MathsBox> MathsFont::assembled(hb_codepoint_t index, double length,
                                             hb_direction_t direction) const
{
    std::vector<hb_ot_math_glyph_part_t> parts(8);
    auto count = unsigned(parts.size());
    hb_ot_math_get_glyph_assembly(harfBuzzFont(), index, direction, 0, &count, parts.data(), nullptr);
    parts.resize(count);
    const auto extends = [](const auto &part) {
        return (part.flags & HB_OT_MATH_GLYPH_PART_FLAG_EXTENDER) != 0;
    };
    // Hinting moves the end of a part by up to a pixel, which must not open a gap.
    const double leastOverlap =
        std::max(pixels(hb_ot_math_get_min_connector_overlap(harfBuzzFont(), direction)), 1.0);
    double fixed = leastOverlap;
    double repeated = 0;
    for (const hb_ot_math_glyph_part_t &part : parts)
        (extends(part) ? repeated : fixed) += pixels(part.full_advance) - leastOverlap;
    if (repeated <= 0)
        return {};
    const int repeats = std::max(qCeil((length - fixed) / repeated), 1);
    std::vector<hb_ot_math_glyph_part_t> chain;
    for (const hb_ot_math_glyph_part_t &part : parts)
        chain.insert(chain.end(), extends(part) ? repeats : 1, part);
    const double excess = (fixed + repeats * repeated - length) / std::max(double(chain.size()) - 1, 1.0);

    MathsBox box;
    double along = 0;
    for (size_t link = 0; link < chain.size(); ++link) {
        if (link > 0) {
            const double most =
                pixels(std::min(chain[link - 1].end_connector_length, chain[link].start_connector_length));
            along -= std::max(std::min(leastOverlap + excess, most), leastOverlap);
        }
        MathsBox part = glyph(chain[link].glyph);
        const QPointF origin =
            direction == HB_DIRECTION_LTR ? QPointF(along, 0) : QPointF(0, -along - part.descent);
        box.add(part, origin);
        along += pixels(chain[link].full_advance);
    }
    return box;
}

/// For what the maths font lacks, such as Chinese or Cyrillic.
MathsBox MathsFont::inTextFont(const QString &text) const
{
    QFont font = theme().font(Type::Prose);
    font.setPixelSize(std::max(qRound(m_pixelSize * 0.85), 1));
    QTextLayout layout(text, font);
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();
    MathsBox box{.width = QFontMetricsF(font).horizontalAdvance(layout.text()),
                 .ascent = 0.75 * em(),
                 .descent = 0.2 * em()};
    for (const QGlyphRun &run : layout.glyphRuns())
        box.runs.push_back({run, {0, -line.ascent()}});
    return box;
}

} // namespace sightglass
