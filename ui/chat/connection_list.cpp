#include "ui/chat/connection_list.h"

#include "core/clients/secrets.h"
#include "core/protocols/registry.h"
#include "core/workspace/connections.h"
#include "ui/chat/tap_address.h"
#include "ui/chat/thread_status.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/confirmation.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/labels.h"

#include <QDir>
#include <QMenu>

namespace sightglass {
namespace {

ListEntry connectionEntry(const Connection &connection, const Health &health)
{
    const QString host = hostText(connection);
    ListEntry entry{.title = connection.name,
                    .trailing = connection.isScripted ? ConnectionList::tr("Scripted")
                              : connection.command ? QDir(connection.command->folder).dirName()
                                                   : protocolTitle(connection.protocol).section(" (", 0, 0)};
    if (lacksSecrets(connection)) {
        entry.dot = Color::Warning;
        entry.trailing = ConnectionList::tr("Needs its secret");
        entry.toolTip = ConnectionList::tr("Edit the connection to enter its secret.");
    } else if (health.state == Health::State::Failing) {
        entry.dot = Color::Danger;
        entry.trailing = ConnectionList::tr("Failing");
        entry.toolTip = health.reason;
    } else if (connection.tapPort) {
        entry.dot = Color::Success;
        entry.trailing = ConnectionList::tr("Tap on %1").arg(*connection.tapPort);
        entry.toolTip = ConnectionList::tr("%1 leads to %2.").arg(tapAddressOf(connection), host);
    } else if (health.state == Health::State::Reachable) {
        entry.dot = Color::Success;
        entry.toolTip =
            connection.command ? host : ConnectionList::tr("%1 answered the last request.").arg(host);
    } else {
        entry.dot = Color::Control;
        entry.toolTip =
            connection.command ? host : ConnectionList::tr("%1 has not been contacted yet.").arg(host);
    }
    return entry;
}

} // namespace

ConnectionList::ConnectionList(Connections &connections, QAction *add)
    : Pane(Color::Chrome, Qt::TopEdge)
    , m_connections(connections)
    , m_model(new EntryModel(this))
    , m_list(new EntryList(m_model))
{
    auto *heading = new Label(Type::CaptionStrong, Color::Faint, tr("Connections"));
    setLayout(column({0, {8, 8, 8, 8}}, {row({0, {12, 0, 4, 0}}, {Grow{heading}, iconButton(add)}), m_list}));
    m_list->setAccessibleName(heading->text());
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setRowButton(Icon::Ellipsis, tr("More"));
    connect(m_list, &EntryList::rowChosen, this,
            [this](int row) { emit chosen(m_connections.all().value(row)); });
    connect(m_list, &EntryList::rowButtonClicked, this, &ConnectionList::showMenu);
    connect(m_list, &EntryList::rowMenuRequested, this, &ConnectionList::showMenu);
    connect(&connections, &Connections::changed, this, &ConnectionList::refresh);
    connect(&connections, &Connections::healthChanged, this, &ConnectionList::refresh);
    followTheme(this, [this] { refresh(); });
}

void ConnectionList::refresh()
{
    constexpr int mostVisible = 5;
    QList<ListEntry> entries;
    for (const Connection &connection : m_connections.all())
        entries.append(connectionEntry(connection, m_connections.health(connection.id)));
    m_model->setEntries(entries);
    m_list->setFixedHeight(std::min<int>(entries.size(), mostVisible) * m_list->sizeHintForRow(0));
}

void ConnectionList::showMenu(int row)
{
    const Connection connection = m_connections.all().value(row);
    auto *menu = new QMenu(this);
    const auto add = [&](const QString &text, void (ConnectionList::*act)(const Connection &)) {
        menu->addAction(text, this, [this, act, connection] { (this->*act)(connection); });
    };
    if (connection.tapPort)
        menu->addAction(tr("Copy the tap's address"), this, [connection] { copyTapAddress(connection); });
    else
        add(tr("New thread"), &ConnectionList::chosen);
    if (hasCapability(connection, Capability::ServerThreads))
        add(connection.command ? tr("Its earlier conversations") : tr("Threads on the server"),
            &ConnectionList::serverThreadsRequested);
    add(tr("Edit connection"), &ConnectionList::editRequested);
    menu->addSeparator();
    add(tr("Remove connection"), &ConnectionList::confirmRemoval);
    m_list->popUp(menu, row);
}

void ConnectionList::confirmRemoval(const Connection &connection)
{
    confirmDestruction(this, tr("Remove “%1”?").arg(connection.name),
                       tr("Its secrets are forgotten. Its threads stay."), tr("Remove"),
                       [this, id = connection.id] { m_connections.remove(id); });
}

} // namespace sightglass
