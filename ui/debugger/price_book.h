#pragma once

#include "core/debugger/prices.h"

#include <QObject>

namespace sightglass {

/// The user's prices, which all threads share.
class PriceBook : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    const Prices &prices() const { return m_prices; }
    void setPrices(Prices prices)
    {
        m_prices = std::move(prices);
        emit changed();
    }

signals:
    void changed();

private:
    Prices m_prices;
};

} // namespace sightglass
