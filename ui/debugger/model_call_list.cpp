#include "ui/debugger/model_call_list.h"

#include "core/debugger/call_details.h"
#include "core/threads/thread_session.h"
#include "ui/debugger/call_wording.h"
#include "ui/debugger/data_table.h"
#include "ui/debugger/model_call_model.h"
#include "ui/debugger/price_book.h"
#include "ui/debugger/prices_dialog.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace sightglass {
namespace {

class ModelCallDelegate : public QStyledItemDelegate
{
public:
    ModelCallDelegate(const DebugSession &session, QObject *parent)
        : QStyledItemDelegate(parent)
        , m_session(session)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const ModelCallRecord &call = m_session.timeline().modelCalls()[size_t(index.row())];
        const bool hasHappened = call.first <= m_session.cursor();
        const QString text = index.data().toString();
        const QRect rect = DataTable::paintCell(*painter, option);
        const Color color = hasHappened && text != "–" ? Color::Muted : Color::Faint;
        if (index.column() == ModelCallModel::ModelColumn)
            paintText(*painter, rect, text, Type::Interface,
                      call.hasFailed          ? Color::Danger
                      : color == Color::Muted ? Color::Text
                                              : color);
        else if (index.column() == ModelCallModel::StepColumn)
            paintText(*painter, rect, text, Type::Interface, color);
        else
            paintText(*painter, rect, text, Type::Data, color, Qt::AlignRight);
        if (index.column() == ModelCallModel::NumberColumn && call.hasFailed)
            paintIcon(*painter, QRect(rect.topLeft(), QSize(theme().px(13), rect.height())), Icon::CircleX,
                      Color::Danger);
    }

private:
    const DebugSession &m_session;
};

} // namespace

ModelCallList::ModelCallList(DebugSession &session, PriceBook &book)
    : SessionPane(session)
    , m_book(book)
    , m_model(new ModelCallModel(session.timeline(), book, this))
    , m_table(new DataTable(tr("Model calls"), m_model, -1))
    , m_runName(new Label(Type::Secondary, Color::Faint))
    , m_runTotal(new Label(Type::Secondary, Color::Text))
    , m_threadTotal(new Label(Type::Secondary, Color::Text))
    , m_editPrices(makeAction(this, tr("Prices"), {}, Icon::Sliders))
{
    m_table->setItemDelegate(new ModelCallDelegate(session, this));
    for (const int column : {ModelCallModel::ModelColumn, ModelCallModel::StepColumn})
        m_table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    m_runTotal->setObjectName("runTotal");
    m_threadTotal->setObjectName("threadTotal");
    auto *totals = new QGridLayout;
    totals->setColumnStretch(1, 1);
    totals->setHorizontalSpacing(theme().px(12));
    totals->setVerticalSpacing(theme().px(2));
    totals->addWidget(m_runName, 0, 0);
    totals->addWidget(m_runTotal, 0, 1);
    totals->addWidget(new Label(Type::Secondary, Color::Faint, tr("Thread")), 1, 0);
    totals->addWidget(m_threadTotal, 1, 1);
    setLayout(column({}, {Grow{m_table}, new Pane(Color::Canvas, Qt::TopEdge,
                                                  row({8, {16, 6, 12, 6}},
                                                      {Grow{widgetOf(column({}, {totals}))},
                                                       textButton(m_editPrices, ButtonKind::Outlined)}))}));
    setFocusProxy(m_table);
    connect(m_table, &DataTable::rowChosen, this, [this](int row) {
        m_shownCursor = timeline().modelCalls()[size_t(row)].first;
        this->session().seek(*m_shownCursor);
        emit callChosen();
    });
    connect(m_editPrices, &QAction::triggered, this, &ModelCallList::editPrices);
    connect(&book, &PriceBook::changed, this, &ModelCallList::refresh);
    followTheme(this, [this] { fitColumns(); });
}

void ModelCallList::refresh()
{
    m_model->catchUp();
    fitColumns();
    if (std::exchange(m_shownCursor, cursorPosition()) != cursorPosition()) {
        const ModelCallRecord *call = modelCallAt(timeline(), cursorPosition());
        m_table->showRowAsCurrent(call ? int(call->index) : 0, call != nullptr);
    }
    showTotals();
}

void ModelCallList::resizeEvent(QResizeEvent *)
{
    fitColumns();
}

void ModelCallList::showTotals()
{
    const auto show = [](Label *label, const Spending &spending) {
        const QString text = fullSpendingText(spending);
        label->setText(text.isEmpty() ? tr("No tokens are reported") : text);
        label->setColor(text.isEmpty() ? Color::Faint : Color::Text);
    };
    const Run *run = timeline().runAt(std::max<Position>(cursorPosition(), 1));
    m_runName->setText(tr("Run %1").arg(run ? run->number : 1));
    show(m_runTotal, run ? spendingOf(timeline(), *run, m_book.prices()) : Spending());
    show(m_threadTotal,
         spendingOfThread(timeline(), session().debugged().summary().threadUsage.cost, m_book.prices()));
}

void ModelCallList::fitColumns()
{
    struct Width {
        ModelCallModel::Column column;
        int own = 0;
        int needs = 0; ///< It is left out of a narrower list. The Model tab has it all the same.
    };
    using enum ModelCallModel::Column;
    for (const auto &[column, own, needs] : std::to_array<Width>({{InputColumn, 68},
                                                                  {CachedColumn, 68, 640},
                                                                  {OutputColumn, 60},
                                                                  {ReasoningColumn, 74, 720},
                                                                  {FirstTokenColumn, 76, 570},
                                                                  {DurationColumn, 76},
                                                                  {CostColumn, 92, 490}})) {
        m_table->setColumnHidden(column, width() < theme().px(needs));
        m_table->setColumnWidth(column, theme().px(own));
    }
    m_table->setColumnWidth(NumberColumn, theme().px(2 * DataTable::cellPadding + DataTable::markRoom)
                                              + textWidth(numberText(m_model->rowCount()), Type::Data));
}

void ModelCallList::editPrices()
{
    std::set<std::string> models;
    for (const Run &run : timeline().runs()) {
        for (const auto &[model, usage] : run.models)
            models.insert(model);
    }
    for (const ModelCallRecord &call : timeline().modelCalls()) {
        if (!call.model.empty())
            models.insert(call.model);
    }
    if (models.empty())
        models.emplace();
    (new PricesDialog(m_book, std::move(models), this))->open();
}

} // namespace sightglass
