#pragma once

#include <QString>

namespace sightglass {

/// What follows a delimiter that may begin a formula, or be part of a price, a variable or an escape.
struct FormulaCandidate {
    QString opener;
    QString content;
    QString before; ///< The two characters on either side.
    QString after;
    bool beginsLine = false;
    bool isClosed = false;
    bool endsMessage = false;
};

bool isMeantAsFormula(const FormulaCandidate &candidate);
/// Whether it has words in a row outside braces.
bool readsAsProse(QString text);

} // namespace sightglass
