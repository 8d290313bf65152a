#include "ui/markdown/inline_builder.h"

#include <QHash>
#include <QTextDocumentFragment>

namespace sightglass {
namespace {

QString decodeNumericEntity(QStringView digits)
{
    const bool isHex = digits.startsWith(u'x', Qt::CaseInsensitive);
    const char32_t codePoint = isHex ? digits.sliced(1).toUInt(nullptr, 16) : digits.toUInt();
    if (codePoint == 0 || codePoint > QChar::LastValidCodePoint || QChar::isSurrogate(codePoint))
        return QChar(QChar::ReplacementCharacter);
    return QString::fromUcs4(&codePoint, 1);
}

/// md4c has checked that `entity` is letters or digits between "&" and ";", so it holds no markup.
QString decodeEntity(const QString &entity)
{
    if (entity.startsWith(u"&#"))
        return decodeNumericEntity(QStringView(entity).sliced(2).chopped(1));
    static const QHash<QString, QString> common{
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&nbsp;", QChar(QChar::Nbsp)}};
    if (const auto found = common.constFind(entity); found != common.cend())
        return *found;
    const QString decoded = QTextDocumentFragment::fromHtml(entity).toPlainText();
    return decoded.isEmpty() ? entity : decoded;
}

QString decodeText(MD_TEXTTYPE type, std::string_view bytes)
{
    switch (type) {
    case MD_TEXT_NULLCHAR:
        return QChar(QChar::ReplacementCharacter);
    case MD_TEXT_ENTITY:
        return decodeEntity(toQString(bytes));
    default:
        return toQString(bytes);
    }
}

} // namespace

void InlineBuilder::enter(MD_SPANTYPE type, const void *detail)
{
    TextStyle style = m_styles.back();
    style.bold |= type == MD_SPAN_STRONG;
    style.italic |= type == MD_SPAN_EM;
    style.struck |= type == MD_SPAN_DEL;
    style.code |= type == MD_SPAN_CODE;
    if (type == MD_SPAN_A)
        style.link = decode(static_cast<const MD_SPAN_A_DETAIL *>(detail)->href);
    // An image is never fetched or opened: its description becomes a link to it.
    if (type == MD_SPAN_IMG && style.link.isEmpty())
        style.link = decode(static_cast<const MD_SPAN_IMG_DETAIL *>(detail)->src);
    m_styles.push_back(std::move(style));
    m_spanIsEmpty = true;
}

void InlineBuilder::leave(MD_SPANTYPE type)
{
    if (m_spanIsEmpty && (type == MD_SPAN_A || type == MD_SPAN_IMG))
        append(m_styles.back().link);
    // md4c can end a bare URL that it never began.
    if (m_styles.size() > 1)
        m_styles.pop_back();
}

void InlineBuilder::add(MD_TEXTTYPE type, std::string_view bytes)
{
    append(decodeText(type, bytes));
}

void InlineBuilder::addFormula(std::string_view source, TextStyle::Maths maths)
{
    const QString string = toQString(source);
    m_text.spans.push_back({int(m_text.string.size()), int(string.size()), m_styles.back()});
    m_text.spans.back().style.maths = maths;
    m_text.string += string;
    m_spanIsEmpty = false;
}

void InlineBuilder::addFootnoteReference(std::string_view reference)
{
    const TextStyle style{.mark = TextStyle::Mark::Footnote, .link = toQString(reference)};
    const bool isInLink = !m_styles.back().link.isEmpty();
    m_styles.push_back(isInLink ? m_styles.back() : style);
    append(style.link);
    m_styles.pop_back();
}

Text InlineBuilder::take()
{
    return std::exchange(m_text, {});
}

QString InlineBuilder::decode(const MD_ATTRIBUTE &attribute)
{
    QString decoded;
    for (size_t part = 0; attribute.size > 0 && attribute.substr_offsets[part] < attribute.size; ++part) {
        decoded +=
            decodeText(attribute.substr_types[part], {attribute.text + attribute.substr_offsets[part],
                                                      attribute.text + attribute.substr_offsets[part + 1]});
    }
    return decoded;
}

void InlineBuilder::append(const QString &string)
{
    const int start = int(m_text.string.size());
    m_text.string += string;
    m_spanIsEmpty = false;

    const TextStyle &style = m_styles.back();
    if (style == TextStyle() || string.isEmpty())
        return;
    std::vector<Text::Span> &spans = m_text.spans;
    if (spans.empty() || spans.back().start + spans.back().length != start || spans.back().style != style)
        spans.push_back({start, 0, style});
    spans.back().length += int(string.size());
}

} // namespace sightglass
