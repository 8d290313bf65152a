#pragma once

#include "core/clients/connection.h"
#include "ui/widgets/layout.h"

namespace sightglass {

class Connections;
class EntryList;
class EntryModel;

/// The foot of the sidebar: each connection with how its last contact went, and a menu.
class ConnectionList : public Pane
{
    Q_OBJECT

public:
    ConnectionList(Connections &connections, QAction *add);

    void confirmRemoval(const Connection &connection);

signals:
    void chosen(const sightglass::Connection &connection);
    void editRequested(const sightglass::Connection &connection);
    void serverThreadsRequested(const sightglass::Connection &connection);

private:
    void refresh();
    void showMenu(int row);

    Connections &m_connections;
    EntryModel *m_model;
    EntryList *m_list;
};

} // namespace sightglass
