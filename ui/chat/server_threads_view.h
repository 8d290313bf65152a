#pragma once

#include "core/protocols/discovery.h"

#include <QWidget>

class QActionGroup;

namespace sightglass {

class Banner;
class EmptyState;
class EntryList;
class EntryModel;
class Label;

/// The threads that a server keeps, whichever client made them, a page at a time.
class ServerThreadsView : public QWidget
{
    Q_OBJECT

public:
    explicit ServerThreadsView(QAction *goBack);

    /// Asks for the first page.
    void present(const Connection &connection);

signals:
    void chosen(const sightglass::ServerThread &thread);

private:
    /// Where a page begins.
    struct Place {
        int offset = 0;
        qsizetype threadsBefore = 0;
    };

    /// The status that is asked for; empty for any.
    QString status() const;
    void requestFirstPage();
    void request(QList<Place> places);
    void showPage(const ServerThreadPage &page);
    void showFailure(const QString &reason);

    Connection m_connection;
    ServerThreadPage m_page;
    QList<Place> m_places; ///< Of each page up to the one that is shown.
    std::unique_ptr<QObject> m_request; ///< Replacing it drops the answer to the request before.
    QActionGroup *m_filters;
    QWidget *m_filterBar = nullptr;
    QAction *m_refresh;
    QAction *m_newer;
    QAction *m_older;
    Label *m_range;
    EntryModel *m_model;
    EntryList *m_list;
    EmptyState *m_empty;
    Banner *m_banner;
};

} // namespace sightglass
