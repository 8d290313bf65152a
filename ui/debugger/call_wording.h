#pragma once

#include "core/debugger/spending.h"

#include <QString>

namespace sightglass {

QString modelText(const std::string &model);

// Each is empty for what is unknown. "≈" marks an estimate, and "≥" a sum that leaves something out.

QString spentCostText(const Spending &spending);
/// "1,204 in · 96 out · ≈ $0.0042".
QString spendingText(const Spending &spending);
/// The same, with the cached and reasoning tokens.
QString fullSpendingText(const Spending &spending);
QString callTimeText(const std::optional<double> &milliseconds, bool isEstimate);

} // namespace sightglass
