#include "ui/debugger/model_call_model.h"

#include "core/debugger/call_details.h"
#include "ui/debugger/call_wording.h"
#include "ui/debugger/price_book.h"
#include "ui/requests/text_labels.h"
#include "ui/theme/wording.h"

namespace sightglass {

ModelCallModel::ModelCallModel(const Timeline &timeline, const PriceBook &book, QObject *parent)
    : QAbstractTableModel(parent)
    , m_timeline(timeline)
    , m_book(book)
{
}

void ModelCallModel::catchUp()
{
    if (m_count > 0)
        emit dataChanged(index(0, 0), index(m_count - 1, ColumnCount - 1));
    if (const int count = int(m_timeline.modelCalls().size()); count > m_count) {
        beginInsertRows({}, m_count, count - 1);
        m_count = count;
        endInsertRows();
    }
}

int ModelCallModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_count;
}

int ModelCallModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ModelCallModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const QString text = cellText(m_timeline.modelCalls()[size_t(index.row())], Column(index.column()));
    if (role == Qt::ToolTipRole)
        return plainToolTip(text.isEmpty() ? tr("Not known") : text);
    return text.isEmpty() ? QString("–") : text;
}

QVariant ModelCallModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical)
        return {};
    if (role == Qt::TextAlignmentRole)
        return int(section == ModelColumn || section == StepColumn ? Qt::AlignLeft : Qt::AlignRight);
    const QStringList titles{tr("#"),   tr("Model"),     tr("Made in"),     tr("In"),       tr("Cached"),
                             tr("Out"), tr("Reasoning"), tr("First token"), tr("Duration"), tr("Cost")};
    return role == Qt::DisplayRole ? QVariant(titles.value(section)) : QVariant();
}

QString ModelCallModel::cellText(const ModelCallRecord &call, Column column) const
{
    const auto tokens = [](const std::optional<int64_t> &count) {
        return count ? numberText(*count) : QString();
    };
    switch (column) {
    case NumberColumn:
        return numberText(call.index + 1);
    case ModelColumn:
        return lineOf(call.model);
    case StepColumn: {
        const Span &span = m_timeline.spans()[call.span];
        const QString run = tr("Run %1").arg(m_timeline.runAt(call.first)->number);
        return span.kind == Span::Kind::Run ? run : lineOf(span.name) + " · " + run;
    }
    case InputColumn:
        return tokens(call.usage->inputTokens);
    case CachedColumn:
        return tokens(call.usage->cachedInputTokens);
    case OutputColumn:
        return tokens(call.usage->outputTokens);
    case ReasoningColumn:
        return tokens(call.usage->reasoningTokens);
    case FirstTokenColumn:
    case DurationColumn: {
        const CallTimes times = timesOf(m_timeline, call);
        return callTimeText(column == DurationColumn ? times.duration : times.toFirstToken, times.isEstimate);
    }
    default:
        return spentCostText(spendingOf(call, m_book.prices()));
    }
}

} // namespace sightglass
