#include "ui/debugger/debugger_page.h"

#include "core/threads/thread_session.h"
#include "ui/chat/problem_detail.h"
#include "ui/debugger/axis.h"
#include "ui/debugger/breakpoint_bar.h"
#include "ui/debugger/debugger_header.h"
#include "ui/debugger/event_list.h"
#include "ui/debugger/event_panes.h"
#include "ui/debugger/graph_pane.h"
#include "ui/debugger/message_pane.h"
#include "ui/debugger/model_call_list.h"
#include "ui/debugger/model_call_pane.h"
#include "ui/debugger/network_pane.h"
#include "ui/debugger/problem_list.h"
#include "ui/debugger/scrubber.h"
#include "ui/debugger/state_pane.h"
#include "ui/debugger/surface_pane.h"
#include "ui/debugger/tool_pane.h"
#include "ui/debugger/transcript_pane.h"
#include "ui/debugger/waterfall.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace sightglass {
namespace {

QSplitter *split(Qt::Orientation orientation, QWidget *first, int firstShare, QWidget *second)
{
    constexpr int scale = 100; // Sizes below the panes' least would be ignored.
    auto *splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes({firstShare * scale, (100 - firstShare) * scale});
    return splitter;
}

} // namespace

DebuggerPage::DebuggerPage(ThreadSession &thread, PriceBook &priceBook)
    : m_session(std::make_unique<DebugSession>(thread))
    , m_breakpointBar(new BreakpointBar(*m_session))
    , m_events(new EventList(*m_session))
    , m_problems(new ProblemList(*m_session))
    , m_tabs(new QTabWidget)
{
    auto *axis = new Axis(*m_session, m_session.get());
    m_header = new DebuggerHeader(*m_session, *axis);
    auto *graph = new GraphPane(*m_session);
    auto *waterfall = new Waterfall(*m_session, *axis, priceBook);
    connect(waterfall, &Waterfall::toolChosen, this, [this] { m_tabs->setCurrentWidget(m_toolPane); });
    QWidget *timeline = widgetOf(column({}, {new Scrubber(*m_session, *axis), Grow{waterfall}}));
    QSplitter *above = split(Qt::Horizontal, timeline, 68, graph);
    graph->hide();
    connect(graph, &GraphPane::hasContent, graph, &QWidget::show);
    connect(graph, &GraphPane::settingsEdited, this, &DebuggerPage::settingsEdited);
    QSplitter *below = split(Qt::Horizontal, makeLists(priceBook), 58, makeDetails(priceBook));
    m_content =
        new Pane(Color::Canvas, {},
                 column({}, {m_header, m_breakpointBar, Grow{split(Qt::Vertical, above, 40, below)}}));
    setLayout(column({}, {m_content}));
    setFocusProxy(m_events);
    addTabCommands();
    connect(m_session.get(), &DebugSession::grew, this, [this] {
        if (m_pending && m_session->hasCaughtUp())
            std::exchange(m_pending, {})();
    });
}

DebuggerPage::~DebuggerPage()
{
    // The panes refer to the session, which as a member would go first.
    delete m_content;
}

void DebuggerPage::showRow(RowId id)
{
    onceCaughtUp([this, id] {
        const std::vector<Position> positions = m_session->timeline().rows().positionsOf(id);
        if (positions.empty())
            return m_header->showFailure(tr("No event of that row is left in the journal."));
        m_session->seek(positions.front());
        m_lists->setCurrentIndex(0);
        m_events->narrowToRow(id);
        m_tabs->setCurrentWidget(m_eventPane);
    });
}

void DebuggerPage::showProblem(size_t index)
{
    onceCaughtUp([this, index] {
        m_events->narrowToRow(0);
        m_problems->goToProblem(index);
    });
}

void DebuggerPage::editState()
{
    m_breakpointBar->editState();
}

QWidget *DebuggerPage::makeDetails(const PriceBook &priceBook)
{
    auto *event = new EventPane(*m_session);
    auto *transcript = new TranscriptPane(*m_session);
    auto *problem = new ProblemDetail;
    m_eventPane = event;
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setExpanding(false);
    m_tabs->addTab(new StatePane(*m_session), tr("State"));
    m_tabs->addTab(event, tr("Event"));
    m_tabs->addTab(new WirePane(*m_session), tr("Wire"));
    m_tabs->addTab(transcript, tr("Transcript"));
    const int surfaceTab = m_tabs->addTab(new SurfacePane(*m_session), tr("Surface"));
    m_tabs->addTab(new NetworkPane(*m_session), tr("Network"));
    const int messageTab = m_tabs->addTab(new MessagePane(*m_session), tr("Messages"));
    const int modelTab = m_tabs->addTab(m_modelPane = new ModelCallPane(*m_session, priceBook), tr("Model"));
    const int toolTab = m_tabs->addTab(m_toolPane = new ToolPane(*m_session), tr("Tool"));
    const auto offerTabs = [this, surfaceTab, messageTab, modelTab, toolTab] {
        const auto &spans = m_session->timeline().spans();
        m_tabs->setTabVisible(modelTab, !m_session->timeline().modelCalls().empty());
        m_tabs->setTabVisible(toolTab,
                              std::ranges::find(spans, Span::Kind::Tool, &Span::kind) != spans.end());
        m_tabs->setTabVisible(surfaceTab, m_session->timeline().rows().hasSurfaces());
        m_tabs->setTabVisible(messageTab, !m_session->timeline().messages().empty());
    };
    offerTabs();
    connect(m_session.get(), &DebugSession::grew, this, offerTabs);
    const int problemTab = m_tabs->addTab(scrolling(problem), tr("Problem"));
    m_tabs->setTabVisible(problemTab, false);
    connect(event, &EventPane::rowRequested, this, &DebuggerPage::rowRequested);
    connect(transcript, &TranscriptPane::eventsRequested, this, &DebuggerPage::showRow);
    connect(m_problems, &ProblemList::problemChosen, this,
            [this, problem, problemTab](const Problem &chosen) {
                problem->present(chosen);
                m_tabs->setTabVisible(problemTab, true);
                m_tabs->setCurrentIndex(problemTab);
            });
    return widgetOf(column({}, {Grow{m_tabs}, m_problems}));
}

QWidget *DebuggerPage::makeLists(PriceBook &priceBook)
{
    auto *calls = new ModelCallList(*m_session, priceBook);
    auto *lists = new QStackedWidget;
    lists->addWidget(m_events);
    lists->addWidget(calls);
    m_lists = new QTabBar;
    m_lists->setAccessibleName(tr("Lists"));
    m_lists->setDocumentMode(true);
    m_lists->setExpanding(false);
    m_lists->addTab(tr("Events"));
    m_lists->addTab(tr("Model calls"));
    connect(m_lists, &QTabBar::currentChanged, lists, [this, lists](int index) {
        lists->setCurrentIndex(index);
        setFocusProxy(lists->currentWidget());
    });
    connect(calls, &ModelCallList::callChosen, this, [this] { m_tabs->setCurrentWidget(m_modelPane); });
    QAction *turn = makeAction(this, tr("List the model calls, or the events"), Qt::Key_M);
    lists->addAction(turn);
    connect(turn, &QAction::triggered, this, [this] {
        m_lists->setCurrentIndex(1 - m_lists->currentIndex());
        if (m_lists->currentIndex() == 1 && !m_session->timeline().modelCalls().empty())
            m_tabs->setCurrentWidget(m_modelPane);
        setFocus();
    });
    return widgetOf(column({}, {m_lists, Grow{lists}}));
}

void DebuggerPage::addTabCommands()
{
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (!m_tabs->isTabVisible(tab))
            continue;
        QAction *show = makeAction(this, tr("Show the %1 tab").arg(m_tabs->tabText(tab)),
                                   tr("Alt+%1").arg(actions().size() + 1));
        addAction(show);
        connect(show, &QAction::triggered, m_tabs, [this, tab] { m_tabs->setCurrentIndex(tab); });
    }
}

void DebuggerPage::onceCaughtUp(std::function<void()> action)
{
    if (m_session->hasCaughtUp())
        action();
    else
        m_pending = std::move(action);
}

} // namespace sightglass
