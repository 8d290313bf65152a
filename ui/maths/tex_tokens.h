#pragma once

#include <QString>

namespace sightglass {

/// Reads TeX as commands, with their backslash, and single characters. Past the end, each is empty.
class TexTokens
{
public:
    explicit TexTokens(QStringView source)
        : m_rest(source)
    {
    }

    /// These three pass over blanks.
    QString peek() const { return TexTokens(*this).take(); }
    QString take();
    bool takeIf(QStringView token);

    QString takeEvenBlank();
    /// What lies between `open`, if that is the very next character, and `close` or the end.
    QString takeBetween(QChar open, QChar close);
    QStringView rest() const { return m_rest; }
    void skipBlanks();

private:
    QStringView m_rest;
};

} // namespace sightglass
