#pragma once

#include "core/clients/connection.h"

#include <QWidget>

namespace sightglass {

class ConnectionForm;
class Connections;
class Label;

/// The first thing that a new user sees, and later the place to add or edit a connection.
class ConnectPage : public QWidget
{
    Q_OBJECT

public:
    explicit ConnectPage(Connections &connections);

    void startAdding();
    void startEditing(const Connection &connection);
    /// As if `url` had been typed and Enter pressed.
    void submitUrl(const QString &url);
    void showError(const QString &text);
    /// Whether there is a thread to go back to.
    void setCancellable(bool cancellable);

signals:
    void added(const sightglass::Connection &connection);
    void edited(const sightglass::Connection &connection);
    void demoRequested();
    void cancelled();

private:
    void startAddingTap();
    void startAddingCommand(const Connection &connection);
    QLayout *makeCodingAgents();
    QWidget *makeAlternatives();

    QAction *m_cancel;
    Label *m_title;
    Label *m_explanation;
    ConnectionForm *m_form;
    QWidget *m_alternatives;
    QWidget *m_cancelButton;
};

} // namespace sightglass
