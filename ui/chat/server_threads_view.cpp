#include "ui/chat/server_threads_view.h"

#include "ui/chat/thread_status.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/notices.h"

#include <QActionGroup>
#include <QLocale>

namespace sightglass {
namespace {

struct StatusLook {
    QString status;
    QString name;
    std::optional<Icon> icon;
    Color hue = Color::Faint;
};

QList<StatusLook> statusLooks()
{
    return {{thread_status::failed, ServerThreadsView::tr("Failed"), Icon::CircleX, Color::Danger},
            {thread_status::waiting, ServerThreadsView::tr("Interrupted"), Icon::Clock, Color::Warning},
            {thread_status::running, ServerThreadsView::tr("Busy"), Icon::Activity, Color::Accent},
            {thread_status::idle, ServerThreadsView::tr("Idle")}};
}

ListEntry serverThreadEntry(const ServerThread &thread)
{
    const QList<StatusLook> looks = statusLooks();
    const auto known = std::ranges::find(looks, thread.status, &StatusLook::status);
    const StatusLook look = known == looks.end() ? StatusLook{.name = thread.status} : *known;
    QStringList facts{thread.agent, look.name, thread.id};
    facts.removeAll(QString());
    return {.title = thread.title.isEmpty() ? ServerThreadsView::tr("Untitled") : thread.title,
            .detail = facts.join("  ·  "),
            .trailing = QLocale().toString(thread.updatedAt.toLocalTime(), u"d MMM yyyy, HH:mm"),
            .toolTip = thread.title,
            .icon = look.icon,
            .hue = look.hue};
}

QString keeperText(const Connection &connection)
{
    return connection.command ? connection.name : hostText(connection);
}

} // namespace

ServerThreadsView::ServerThreadsView(QAction *goBack)
    : m_filters(new QActionGroup(this))
    , m_refresh(makeAction(this, tr("Refresh"), QKeySequence::Refresh, Icon::Retry))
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
    QBoxLayout *filters = row({4}, {});
    for (const StatusLook &look : QList<StatusLook>{{.name = tr("All")}} + statusLooks()) {
        QAction *filter = m_filters->addAction(makeAction(this, look.name));
        filter->setCheckable(true);
        filter->setData(look.status);
        filters->addWidget(textButton(filter, ButtonKind::Quiet));
    }
    m_filterBar = widgetOf(filters);
    auto *bar =
        new Pane(Color::Canvas, Qt::BottomEdge,
                 row({4, {10, 6, 16, 6}}, {back, Stretch{}, m_filterBar, Stretch{}, m_range,
                                           iconButton(m_newer), iconButton(m_older), iconButton(m_refresh)}));
    QWidget *content = widgetOf(column({}, {Grow{m_list}, Grow{m_empty}}));
    setLayout(
        column({}, {bar, m_banner, Grow{widgetOf(centered(content, metrics::columnWidth, {12, 8, 12, 8}))}}));
    setFocusProxy(m_list);

    connect(m_list, &EntryList::rowChosen, this, [this](int row) { emit chosen(m_page.threads.value(row)); });
    connect(m_refresh, &QAction::triggered, this, [this] { request(m_places); });
    connect(m_newer, &QAction::triggered, this, [this] { request(m_places.first(m_places.size() - 1)); });
    connect(m_older, &QAction::triggered, this, [this] {
        const Place next{m_page.nextOffset.value_or(0),
                         m_places.last().threadsBefore + m_page.threads.size()};
        request(m_places + QList<Place>{next});
    });
    connect(m_filters, &QActionGroup::triggered, this, &ServerThreadsView::requestFirstPage);
}

void ServerThreadsView::present(const Connection &connection)
{
    m_connection = connection;
    m_filters->actions().first()->setChecked(true);
    m_filterBar->setVisible(knowsThreadStatus(connection));
    requestFirstPage();
}

QString ServerThreadsView::status() const
{
    return m_filters->checkedAction()->data().toString();
}

void ServerThreadsView::requestFirstPage()
{
    m_places = {Place()};
    showPage({});
    m_empty->present(Icon::Clock, Color::Faint,
                     tr("Asking %1 for its threads").arg(keeperText(m_connection)));
    request(m_places);
}

void ServerThreadsView::request(QList<Place> places)
{
    m_request = std::make_unique<QObject>();
    const ThreadSearch search{places.last().offset, status()};
    listServerThreads(m_connection, search, m_request.get(),
                      [this, places = std::move(places)](const Result<ServerThreadPage> &page) {
                          if (page) {
                              m_places = places;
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
                     m_places.size() > 1 ? tr("There are no older threads")
                     : status().isEmpty()
                         ? tr("%1 has no threads").arg(keeperText(m_connection))
                         : tr("%1 has no thread with this status").arg(keeperText(m_connection)));
    m_range->showText(entries.isEmpty()
                          ? QString()
                          : tr("%1 to %2")
                                .arg(numberText(m_places.last().threadsBefore + 1),
                                     numberText(m_places.last().threadsBefore + entries.size())));
    m_newer->setEnabled(m_places.size() > 1);
    m_older->setEnabled(page.nextOffset.has_value());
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
