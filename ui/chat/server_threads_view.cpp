#include "ui/chat/server_threads_view.h"

#include "ui/chat/thread_status.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/notices.h"

#include <QLocale>

namespace sightglass {
namespace {

ListEntry serverThreadEntry(const ServerThread &thread)
{
    QStringList facts{thread.agent, thread.status, thread.id};
    facts.removeAll(QString());
    return {.title = thread.title.isEmpty() ? ServerThreadsView::tr("No messages") : thread.title,
            .detail = facts.join("  ·  "),
            .trailing = QLocale().toString(thread.updatedAt.toLocalTime(), u"d MMM yyyy, HH:mm"),
            .toolTip = thread.title};
}

QString keeperText(const Connection &connection)
{
    return connection.command ? connection.name : hostText(connection);
}

} // namespace

ServerThreadsView::ServerThreadsView(QAction *goBack)
    : m_refresh(makeAction(this, tr("Refresh"), QKeySequence::Refresh, Icon::Retry))
    , m_newer(makeAction(this, tr("Newer"), {}, Icon::ChevronLeft))
    , m_older(makeAction(this, tr("Older"), {}, Icon::ChevronRight))
    , m_range(new Label(Type::Secondary, Color::Faint))
    , m_model(new EntryModel(this))
    , m_list(new EntryList(m_model))
    , m_empty(new EmptyState)
    , m_banner(new Banner)
{
    m_list->setAccessibleName(tr("Threads on the server"));
    QToolButton *back = textButton(goBack, ButtonKind::Quiet);
    setKeyHint(back, keysText(goBack));
    auto *bar = new Pane(Color::Canvas, Qt::BottomEdge,
                         row({4, {10, 6, 16, 6}}, {back, Stretch{}, m_range, iconButton(m_newer),
                                                   iconButton(m_older), iconButton(m_refresh)}));
    QWidget *content = widgetOf(column({}, {Grow{m_list}, Grow{m_empty}}));
    setLayout(
        column({}, {bar, m_banner, Grow{widgetOf(centered(content, metrics::columnWidth, {12, 8, 12, 8}))}}));
    setFocusProxy(m_list);

    connect(m_list, &EntryList::rowChosen, this, [this](int row) { emit chosen(m_page.threads.value(row)); });
    connect(m_refresh, &QAction::triggered, this, [this] { request(m_offsets); });
    connect(m_newer, &QAction::triggered, this, [this] { request(m_offsets.first(m_offsets.size() - 1)); });
    connect(m_older, &QAction::triggered, this,
            [this] { request(m_offsets + QList{m_offsets.last() + int(m_page.threads.size())}); });
}

void ServerThreadsView::present(const Connection &connection)
{
    m_connection = connection;
    m_offsets = {0};
    showPage({});
    m_empty->present(Icon::Clock, Color::Faint, tr("Asking %1 for its threads").arg(keeperText(connection)));
    request(m_offsets);
}

void ServerThreadsView::request(QList<int> offsets)
{
    m_request = std::make_unique<QObject>();
    const int offset = offsets.last();
    listServerThreads(m_connection, offset, m_request.get(),
                      [this, offsets = std::move(offsets)](const Result<ServerThreadPage> &page) {
                          if (page) {
                              m_offsets = offsets;
                              showPage(*page);
                          } else {
                              showFailure(QString::fromStdString(page.error().message));
                          }
                      });
}

void ServerThreadsView::showPage(const ServerThreadPage &page)
{
    m_page = page;
    QList<ListEntry> entries;
    std::ranges::transform(page.threads, std::back_inserter(entries), serverThreadEntry);
    m_model->setEntries(entries);
    m_list->setCurrentIndex(m_model->index(0));
    m_list->setVisible(!entries.isEmpty());
    m_empty->setVisible(entries.isEmpty());
    m_empty->present(Icon::Message, Color::Faint,
                     m_offsets.size() > 1 ? tr("There are no older threads")
                                          : tr("%1 has no threads").arg(keeperText(m_connection)));
    m_range->showText(entries.isEmpty() ? QString()
                                        : tr("%1 to %2")
                                              .arg(numberText(m_offsets.last() + 1),
                                                   numberText(m_offsets.last() + entries.size())));
    m_newer->setEnabled(m_offsets.size() > 1);
    m_older->setEnabled(page.hasMore);
    m_banner->hide();
    if (isVisible())
        setFocus();
}

void ServerThreadsView::showFailure(const QString &reason)
{
    if (m_page.threads.isEmpty())
        m_empty->present(Icon::CircleX, Color::Danger, reason);
    else
        m_banner->present(Icon::CircleX, Color::Danger, reason);
}

} // namespace sightglass
