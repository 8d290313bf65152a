#include "ui/debugger/prices_dialog.h"

#include "ui/debugger/call_wording.h"
#include "ui/debugger/price_book.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollArea>

namespace sightglass {
namespace {

struct PriceColumn {
    const char *title;
    std::optional<double> Price::*amount;
};

constexpr auto priceColumns = std::to_array<PriceColumn>(
    {{QT_TRANSLATE_NOOP("sightglass::PricesDialog", "Input"), &Price::input},
     {QT_TRANSLATE_NOOP("sightglass::PricesDialog", "Cached input"), &Price::cachedInput},
     {QT_TRANSLATE_NOOP("sightglass::PricesDialog", "Cache write"), &Price::cacheWrite},
     {QT_TRANSLATE_NOOP("sightglass::PricesDialog", "Output"), &Price::output}});

} // namespace

PricesDialog::PricesDialog(PriceBook &book, std::set<std::string> models, QWidget *parent)
    : QDialog(parent)
    , m_book(book)
    , m_currency(new QLineEdit(QString::fromStdString(book.prices().currency)))
    , m_refusal(new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap))
{
    constexpr int longestCurrency = 8;
    setWindowTitle(tr("Prices"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_currency->setAccessibleName(tr("Currency"));
    m_currency->setMaxLength(longestCurrency);
    m_currency->setFixedWidth(theme().px(80));
    m_refusal->hide();

    auto *grid = new QGridLayout;
    grid->setSpacing(theme().px(8));
    grid->setColumnStretch(0, 1);
    grid->addWidget(new Label(Type::Caption, Color::Faint, tr("Model")), 0, 0);
    for (int column = 1; const PriceColumn &each : priceColumns)
        grid->addWidget(new Label(Type::Caption, Color::Faint, tr(each.title)), 0, column++);
    for (const auto &[model, price] : book.prices().models)
        models.insert(model);
    for (const std::string &model : models)
        addRow(*grid, model);

    QAction *cancel = makeAction(this, tr("Cancel"));
    QAction *save = makeAction(this, tr("Save"), tr("Ctrl+Return"));
    connect(cancel, &QAction::triggered, this, &QDialog::reject);
    connect(save, &QAction::triggered, this, &PricesDialog::save);
    setLayout(column(
        {12, {20, 20, 20, 20}},
        {new Label(Type::PaneTitle, Color::Text, windowTitle()),
         new Label(Type::Secondary, Color::Muted,
                   tr("What you pay for a million tokens. They are used in every thread whose agent reports "
                      "no cost. "
                      "Without a price of its own, cached input costs what input does."),
                   Label::Overflow::Wrap),
         Grow{scrolling(widgetOf(column({}, {grid, Stretch{}})))}, m_refusal,
         row({8}, {new Label(Type::Interface, Color::Muted, tr("Currency")), m_currency, Stretch{},
                   textButton(cancel, ButtonKind::Outlined), textButton(save, ButtonKind::Primary)})}));
    resize(theme().px(700), theme().px(360));
    if (!m_fields.empty())
        m_fields.begin()->second.front()->setFocus();
}

void PricesDialog::addRow(QGridLayout &grid, const std::string &model)
{
    const int line = grid.rowCount();
    const auto known = m_book.prices().models.find(model);
    const Price price = known == m_book.prices().models.end() ? Price() : known->second;
    grid.addWidget(new Label(Type::Interface, model.empty() ? Color::Muted : Color::Text, modelText(model)),
                   line, 0);
    for (size_t index = 0; index < priceColumns.size(); ++index) {
        const std::optional<double> &amount = price.*priceColumns[index].amount;
        auto *field =
            new QLineEdit(amount ? QString::number(*amount, 'f', QLocale::FloatingPointShortest) : QString());
        field->setAccessibleName(tr("%1 of %2").arg(tr(priceColumns[index].title), modelText(model)));
        field->setAlignment(Qt::AlignRight);
        field->setFixedWidth(theme().px(92));
        connect(field, &QLineEdit::returnPressed, this, &PricesDialog::save);
        grid.addWidget(m_fields[model][index] = field, line, int(index) + 1);
    }
}

void PricesDialog::save()
{
    // A comma could be meant in two ways, a thousandfold apart.
    static const QRegularExpression number(R"(^(\d{1,9}\.?\d*|\.\d+)$)");
    const auto refuse = [this](QLineEdit *field, const QString &reason) {
        m_refusal->showText(reason);
        field->setFocus();
    };
    Prices prices{m_currency->text().trimmed().toStdString()};
    for (const auto &[model, fields] : m_fields) {
        Price price;
        for (size_t index = 0; index < fields.size(); ++index) {
            const QString text = fields[index]->text().trimmed();
            if (number.match(text).hasMatch())
                price.*priceColumns[index].amount = text.toDouble();
            else if (!text.isEmpty())
                return refuse(fields[index],
                              tr("%1 must be a number such as 2.50.").arg(fields[index]->accessibleName()));
        }
        if (price == Price())
            continue;
        if (!price.input || !price.output)
            return refuse(price.input ? fields.back() : fields.front(),
                          tr("%1 needs a price for both input and output.").arg(modelText(model)));
        prices.models[model] = price;
    }
    m_book.setPrices(std::move(prices));
    accept();
}

} // namespace sightglass
