#include "ui/maths/tex_tokens.h"

#include <algorithm>

namespace sightglass {

QString TexTokens::take()
{
    skipBlanks();
    return takeEvenBlank();
}

bool TexTokens::takeIf(QStringView token)
{
    const bool isNext = peek() == token;
    if (isNext)
        take();
    return isNext;
}

QString TexTokens::takeEvenBlank()
{
    const auto isLetter = [this](qsizetype index) {
        return index < m_rest.size() && m_rest[index].unicode() < 0x80 && m_rest[index].isLetter();
    };
    if (m_rest.isEmpty())
        return {};
    const bool isCommand = m_rest.front() == u'\\';
    qsizetype length = isCommand || m_rest.front().isHighSurrogate() ? 2 : 1;
    while (isCommand && isLetter(1) && isLetter(length))
        ++length;
    const QStringView token = m_rest.left(length);
    m_rest = m_rest.mid(length);
    return token.toString();
}

QString TexTokens::takeBetween(QChar open, QChar close)
{
    if (!m_rest.startsWith(open))
        return {};
    const qsizetype end = std::ranges::find(m_rest, close) - m_rest.begin();
    const QStringView inside = m_rest.first(end).sliced(1);
    m_rest = m_rest.mid(end + 1);
    return inside.toString();
}

void TexTokens::skipBlanks()
{
    while (!m_rest.isEmpty() && m_rest.front().isSpace())
        m_rest = m_rest.sliced(1);
}

} // namespace sightglass
