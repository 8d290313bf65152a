#include "ui/debugger/event_panes.h"

#include "core/json/text.h"
#include "ui/chat/problem_detail.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/json_view.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QPlainTextEdit>

namespace sightglass {
namespace {

QString describe(const Row &row)
{
    constexpr size_t longest = 200;
    const auto *tool = row.as<ToolRow>();
    const auto *approval = row.as<ApprovalRow>();
    const std::string text =
        abbreviated(approval ? approval->question.id : row.text.read(0, longest + 1), longest);
    return textOf(tool ? tool->name + ' ' + text : text).simplified();
}

} // namespace

EventPane::EventPane(DebugSession &session)
    : SessionPane(session)
    , m_heading(new Label(Type::Secondary, Color::Muted))
    , m_row(new Label(Type::Secondary, Color::Muted))
    , m_json(new JsonView)
    , m_copy(makeAction(this, tr("Copy the event"), {}, Icon::Copy))
    , m_showRow(makeAction(this, tr("Show in the chat"), {}, Icon::Message))
{
    m_json->setAccessibleName(tr("Event"));
    connect(m_copy, &QAction::triggered, this,
            [this] { copyBytes(m_json->lines().value().serialize(Json::Layout::Indented)); });
    connect(m_showRow, &QAction::triggered, this, [this] { emit rowRequested(m_rowId); });
    setLayout(column(
        {}, {row({8, {16, 2, 8, 2}}, {Grow{m_heading}, iconButton(m_copy)}), Grow{m_json}, Stretch{},
             new Pane(Color::Canvas, Qt::TopEdge,
                      row({8, {16, 2, 8, 2}}, {Grow{m_row}, textButton(m_showRow, ButtonKind::Link)}))}));
}

void EventPane::refresh()
{
    const Position number = cursorPosition();
    m_rowId = number > 0 ? timeline().rowOf(number) : 0;
    const std::optional<Row> row = timeline().rows().rowAt(m_rowId, number);
    m_row->setText(row ? tr("Row: %1").arg(describe(*row)) : tr("It fed no row."));
    m_showRow->setEnabled(row.has_value());
    if (std::exchange(m_shown, number) == number)
        return;
    m_json->reset(number > 0 ? timeline().jsonOf(number) : Json());
    m_copy->setEnabled(m_json->lines().value().exists());
    if (number == 0)
        return m_heading->setText(tr("Nothing has happened yet."));
    const EventRecord &event = timeline().event(number);
    const QString note = event.isBareFrame ? tr(" · a frame that gave no event")
                       : event.isRepaired  ? tr(" · repaired or inferred, so not quite the agent's word")
                                           : QString();
    m_heading->setText(
        tr("Event %1 · journal entry %2%3").arg(numberText(number), numberText(event.entry), note));
}

WirePane::WirePane(DebugSession &session)
    : SessionPane(session)
    , m_heading(new Label(Type::Secondary, Color::Muted))
    , m_bytes(dataBox(tr("Wire bytes")))
    , m_made(new JsonView)
    , m_madeSection(widgetOf(
          column({4}, {new Label(Type::CaptionStrong, Color::Faint, tr("What Sightglass made of it")),
                       Grow{m_made}, Stretch{}})))
    , m_copy(makeAction(this, tr("Copy the bytes"), {}, Icon::Copy))
{
    m_made->setAccessibleName(tr("Events of the frame"));
    connect(m_copy, &QAction::triggered, this, [this] { copyBytes(timeline().frameOf(cursorPosition())); });
    setLayout(column({0, {16, 2, 8, 8}}, {row({8}, {Grow{m_heading}, iconButton(m_copy)}),
                                          Grow{widgetOf(row({8}, {Grow{m_bytes}, Grow{m_madeSection}}))}}));
}

void WirePane::refresh()
{
    if (std::exchange(m_shown, cursorPosition()) == cursorPosition())
        return;
    const std::string frame = cursorPosition() > 0 ? timeline().frameOf(cursorPosition()) : std::string();
    m_heading->setText(frame.empty() ? tr("No bytes on the wire belong to this event.")
                                     : tr("%1, untouched").arg(sizeText(frame.size())));
    m_copy->setEnabled(!frame.empty());
    m_bytes->setPlainText(frameText(frame).replace('\r', "␍"));
    const Json made = frame.empty() ? Json() : eventsOfFrame();
    m_made->reset(made.size() == 1 ? made.at(0) : made);
    m_madeSection->setVisible(made.size() > 1
                              || (made.size() == 1 && made.at(0).serialize() != objectIn(frame)));
}

Json WirePane::eventsOfFrame() const
{
    constexpr size_t most = 200;
    const uint32_t frame = timeline().event(cursorPosition()).frame;
    Position number = cursorPosition();
    while (number > 1 && timeline().event(number - 1).frame == frame && cursorPosition() - number < most / 2)
        --number;
    Json events = Json::array();
    for (; number <= timeline().end() && timeline().event(number).frame == frame && events.size() < most;
         ++number) {
        if (!timeline().event(number).isBareFrame)
            events.append(timeline().jsonOf(number));
    }
    return events;
}

} // namespace sightglass
