#pragma once

#include "core/clients/connection.h"

#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace sightglass {

class Label;

/// One field for the URL, and a fold-out for headers and client-side tools.
class ConnectionForm : public QWidget
{
    Q_OBJECT

public:
    ConnectionForm();

    /// Fills the fields. As long as the URL stays, so do the name and the protocol.
    void present(const Connection &connection, const QString &submitText);
    void setUrlText(const QString &text);
    /// Emits submitted(), or says under each field what is wrong with it.
    void submit();
    void showError(const QString &text);

signals:
    void submitted(const sightglass::Connection &connection);

private:
    void setUnfolded(bool unfolded);

    Connection m_original;
    QAction *m_submit;
    QAction *m_fold;
    QLineEdit *m_url;
    Label *m_urlError;
    QPlainTextEdit *m_headers;
    Label *m_headersError;
    QPlainTextEdit *m_tools;
    Label *m_toolsError;
    QWidget *m_foldOut = nullptr;
};

} // namespace sightglass
