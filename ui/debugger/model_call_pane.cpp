#include "ui/debugger/model_call_pane.h"

#include "core/json/text.h"
#include "ui/debugger/call_wording.h"
#include "ui/debugger/price_book.h"
#include "ui/requests/text_labels.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QPlainTextEdit>
#include <QSplitter>

namespace sightglass {
namespace {

ListEntry entryOfMessage(const Json &message, bool isNew)
{
    const Json &role = message["role"];
    ListEntry entry{.title = lineOf(wordsOfMessage(message)), .trailing = lineOf(role.string())};
    entry.icon = role.is("tool")                 ? Icon::CornerDownRight
               : message["toolCalls"].size() > 0 ? Icon::Wrench
               : role.is("reasoning")            ? Icon::Brain
               : role.is("assistant")            ? Icon::Bot
               : role.is("user")                 ? Icon::Message
                                                 : Icon::Sliders;
    if (isNew) {
        entry.hue = Color::Success;
        entry.trailing = ModelCallPane::tr("new · %1").arg(entry.trailing);
    }
    return entry;
}

QString headingOfInput(const CallInput &input, bool hasPrevious)
{
    QStringList parts{ModelCallPane::tr("Input")};
    if (hasPrevious)
        parts << ModelCallPane::tr("%1 of %2 new")
                     .arg(numberText(std::ranges::count(input.isNew, true)),
                          numberText(qint64(input.messages.size())));
    if (input.droppedCount > 0)
        parts << ModelCallPane::tr("%1 dropped").arg(numberText(qint64(input.droppedCount)));
    return parts.join(" · ");
}

} // namespace

ModelCallPane::ModelCallPane(DebugSession &session, const PriceBook &book)
    : SessionPane(session)
    , m_book(book)
    , m_title(new Label(Type::InterfaceMedium, Color::Text))
    , m_figures(new Label(Type::Secondary, Color::Muted, {}, Label::Overflow::Wrap))
    , m_state(new PillLabel)
    , m_source(new PillLabel)
    , m_entries(new EntryModel(this))
    , m_list(new EntryList(m_entries))
    , m_text(dataBox(tr("Whole message")))
    , m_copy(makeAction(this, tr("Copy the input and output as JSON"), {}, Icon::Copy))
    , m_inputs(session.timeline())
{
    m_figures->setObjectName("callFigures");
    m_list->setAccessibleName(tr("Input and output"));
    m_list->setUniformItemSizes(true);
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(widgetOf(column({0, {8, 0, 8, 0}}, {m_list})));
    splitter->addWidget(widgetOf(column({0, {16, 4, 8, 8}}, {m_text})));
    splitter->setSizes({7'000, 3'000});
    setLayout(column({}, {row({8, {16, 2, 8, 0}}, {Grow{m_title}, m_state, m_source, iconButton(m_copy)}),
                          row({0, {16, 0, 8, 2}}, {Grow{m_figures}}), Grow{splitter}}));
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &ModelCallPane::refresh);
    connect(&book, &PriceBook::changed, this, [this] {
        if (isVisible())
            refresh();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ModelCallPane::showChosenMessage);
    connect(m_copy, &QAction::triggered, this, [this] {
        copyBytes(Json::object({{"input", Json::array(m_input.messages)}, {"output", Json::array(m_output)}})
                      .serialize(Json::Layout::Indented));
    });
}

void ModelCallPane::refresh()
{
    const ModelCallRecord *call = modelCallAt(timeline(), cursorPosition());
    if (call) {
        showFigures(*call);
    } else {
        m_title->setText(tr("No model has been called yet"));
        m_figures->clear();
        m_state->setPill({});
        m_source->setPill({});
    }
    const bool isAnother = !call || m_shown != std::pair(call->index, call->input);
    const bool isReady = call && (!isAnother || findInput(*call));
    m_copy->setEnabled(isReady);
    if (isReady)
        return showMessages(*call, isAnother);
    m_shown.reset();
    m_entries->setEntries(call ? QList{ListEntry{.title = tr("Reading the conversation…"), .isHeading = true}}
                               : QList<ListEntry>());
    m_text->clear();
}

void ModelCallPane::showFigures(const ModelCallRecord &call)
{
    m_title->setText(tr("Call %1 · %2").arg(numberText(call.index + 1), modelText(call.model)));
    m_state->setPill(call.hasFailed     ? Pill{tr("Broke off"), Color::Danger}
                     : !call.isReported ? Pill{tr("Inferred"), Color::Muted}
                                        : Pill());
    m_source->setPill(call.input > 0 ? Pill{tr("Input reported"), Color::Success}
                                     : Pill{tr("Input reconstructed"), Color::Warning});
    m_source->setToolTip(
        call.input > 0
            ? QString()
            : plainToolTip(tr("The agent did not say what it gave the model. This is the "
                              "conversation as it stood, without any prompt that the agent adds.")));
    const CallTimes times = timesOf(timeline(), call);
    const QString spent = fullSpendingText(spendingOf(call, m_book.prices()));
    QStringList parts{spent.isEmpty() ? tr("No tokens are reported") : spent};
    if (times.toFirstToken)
        parts << tr("first token %1").arg(callTimeText(times.toFirstToken, times.isEstimate));
    if (times.duration)
        parts << tr("took %1").arg(callTimeText(times.duration, times.isEstimate));
    m_figures->setText(parts.join(" · "));
}

bool ModelCallPane::findInput(const ModelCallRecord &call)
{
    constexpr std::chrono::milliseconds slice{12};
    std::optional<CallInput> input = m_inputs.of(call, QDeadlineTimer(slice));
    if (!input) {
        m_retry.start();
        return false;
    }
    m_shown = {call.index, call.input};
    m_input = std::move(*input);
    const bool hasPrevious = call.previous != ModelCallRecord::none;
    m_inputEntries = {ListEntry{.title = headingOfInput(m_input, hasPrevious), .isHeading = true}};
    for (size_t index = 0; index < m_input.messages.size(); ++index)
        m_inputEntries << entryOfMessage(m_input.messages[index], hasPrevious && m_input.isNew[index]);
    return true;
}

void ModelCallPane::showMessages(const ModelCallRecord &call, bool isAnother)
{
    std::vector<Json> output = outputOf(timeline(), call);
    if (!isAnother && output == m_output)
        return;
    m_output = std::move(output);
    QList<ListEntry> entries = m_inputEntries;
    entries << ListEntry{.title = m_output.empty() ? tr("No output") : tr("Output"), .isHeading = true};
    for (const Json &message : m_output)
        entries << entryOfMessage(message, false);
    m_entries->setEntries(entries);
    if (isAnother) {
        m_list->setCurrentIndex(m_entries->index(int(entries.size()) - (m_output.empty() ? 2 : 1)));
        m_list->scrollToBottom();
    }
    showChosenMessage();
}

void ModelCallPane::showChosenMessage()
{
    // Each part has a heading above it.
    const auto ofInput = size_t(m_list->currentIndex().row() - 1);
    const size_t ofOutput = ofInput - m_input.messages.size() - 1;
    const bool isListed = m_shown && m_list->currentIndex().row() > 0;
    const Json message = isListed && ofInput < m_input.messages.size() ? m_input.messages[ofInput]
                       : isListed && ofOutput < m_output.size()        ? m_output[ofOutput]
                                                                       : Json();
    constexpr size_t mostShown = 200'000;
    setBoxText(m_text, textOf(abbreviated(wordsOfMessage(message), mostShown)));
}

} // namespace sightglass
