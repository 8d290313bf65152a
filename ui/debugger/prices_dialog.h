#pragma once

#include "core/debugger/prices.h"

#include <QDialog>

#include <array>
#include <set>

class QGridLayout;
class QLineEdit;

namespace sightglass {

class Label;
class PriceBook;

/// Edits the prices of the models that have one, and of those that a thread has used.
class PricesDialog : public QDialog
{
    Q_OBJECT

public:
    PricesDialog(PriceBook &book, std::set<std::string> models, QWidget *parent);

private:
    void addRow(QGridLayout &grid, const std::string &model);
    void save();

    PriceBook &m_book;
    QLineEdit *m_currency;
    Label *m_refusal;
    std::map<std::string, std::array<QLineEdit *, 4>> m_fields;
};

} // namespace sightglass
