#include "ui/debugger/tool_pane.h"

#include "core/debugger/call_details.h"
#include "ui/requests/document_view.h"
#include "ui/requests/text_labels.h"
#include "ui/theme/wording.h"
#include "ui/transcript/items/items.h"
#include "ui/widgets/layout.h"

#include <QScrollArea>

namespace sightglass {
namespace {

Pill stateOfTool(const Span &span, const Row &row)
{
    if (row.progress == Progress::Failed)
        return {ToolPane::tr("Failed"), Color::Danger};
    if (row.as<ToolRow>()->result)
        return {ToolPane::tr("Done"), Color::Success};
    return span.isOpen ? Pill{ToolPane::tr("Running"), Color::Accent}
                       : Pill{ToolPane::tr("No result"), span.hasFailed ? Color::Danger : Color::Warning};
}

} // namespace

ToolPane::ToolPane(DebugSession &session)
    : SessionPane(session)
    , m_name(new Label(Type::InterfaceMedium, Color::Text))
    , m_duration(new Label(Type::Data, Color::Faint))
    , m_state(new PillLabel)
    , m_call(new DocumentView(tr("Arguments and result")))
{
    setLayout(column({}, {row({8, {16, 6, 16, 6}}, {Grow{m_name}, m_duration, m_state}),
                          Grow{scrolling(widgetOf(column({0, {16, 0, 16, 8}}, {m_call, Stretch{}})))}}));
    connect(m_call, &DocumentView::partTurned, this, [this](const Block &block, int step) {
        const size_t count = std::max<size_t>(partCountOf(block.whole), 1);
        m_parts[block.label] = (block.part + (step > 0 ? 1 : count - 1)) % count;
        showCall();
    });
}

void ToolPane::refresh()
{
    const Span *span = spanAtCursor();
    const std::optional<Row> row = span ? rowOfTool(timeline(), *span) : std::nullopt;
    m_name->setText(row    ? lineOf(row->as<ToolRow>()->name)
                    : span ? lineOf(span->name)
                           : tr("No tool has been called yet"));
    m_state->setPill(row ? stateOfTool(*span, *row) : Pill());
    m_duration->setText(span && !span->isOpen && timeline().hasTimes()
                            ? durationText(timeline().placeOf(span->last) - timeline().placeOf(span->since))
                            : QString());
    if (std::exchange(m_shown, row) == row)
        return;
    m_parts.clear();
    showCall();
}

void ToolPane::showCall()
{
    m_call->setSource([this](bool showsAll) {
        return m_shown ? toolBlocks(*m_shown, {.showsAll = showsAll, .parts = m_parts})
                       : std::vector<Block>();
    });
}

const Span *ToolPane::spanAtCursor() const
{
    const auto &spans = timeline().spans();
    const auto later = std::ranges::upper_bound(spans, cursorPosition(), {}, &Span::first);
    // Results come in any order, so an event of a call means that call.
    const auto event =
        cursorPosition() > 0 ? std::optional(timeline().event(cursorPosition())) : std::nullopt;
    const uint32_t subject = event && event->family() == Family::Tools ? event->subject : 0;
    const auto found =
        std::find_if(std::make_reverse_iterator(later), spans.rend(), [subject](const Span &span) {
            return span.kind == Span::Kind::Tool && (subject == 0 || span.subject == subject);
        });
    return found == spans.rend() ? nullptr : &*found;
}

} // namespace sightglass
