#pragma once

#include <QStringList>

#include <vector>

namespace sightglass {

enum class Token { Keyword, String, Number, Comment, Function, Key, Added, Removed };

/// As much of a language's grammar as it takes to colour it.
struct Language {
    enum class Syntax {
        Code,
        Data, ///< A word or string before a colon is a key, and words may hold hyphens.
        Markup,
        Diff,
    };
    /// A string or a comment.
    struct Region {
        QString open;
        QString close; ///< Empty for the end of the line.
        Token token = Token::String;
        bool spansLines = false;
        bool hasEscapes = true;
        bool needsSpace = false; ///< It cannot open in the middle of a word, like "#" in a URL.
    };

    QStringList names;
    Syntax syntax = Syntax::Code;
    std::vector<Region> regions; ///< The first that matches is taken.
    QStringList keywords; ///< Sorted.
    Qt::CaseSensitivity keywordCase = Qt::CaseSensitive;
};

/// The language that a code fence names, or null.
const Language *languageNamed(const QString &name);

} // namespace sightglass
