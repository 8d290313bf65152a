#pragma once

#include "core/clients/connection.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace sightglass {

class Connections;
class Label;
struct Setting;

/// The folded-away part of the connection form: everything but the URL, the protocol and the agent.
class ConnectionOptions : public QWidget
{
    Q_OBJECT

public:
    static constexpr int longestName = 80;

    explicit ConnectionOptions(Connections &connections);

    void present(const Connection &connection);
    /// Shows only the fields that a protocol, or the tap, has a use for. The id is empty until it is known.
    void fitTo(const QString &protocolId);
    /// As if the user had typed it.
    void setSetting(const Setting &setting, const QString &text);
    /// Nothing if a field is at fault. Each that is says why, and the first of them has the focus.
    /// A connection that is to be a command must have one already.
    std::optional<Connection> readInto(Connection connection);

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Field {
        Label *error = nullptr;
        QWidget *whole = nullptr;
    };

    QWidget *addField(QWidget *input, const QString &hint, QWidget *extra = nullptr);
    template <typename T>
    bool take(const Result<T> &result, QWidget *input, T &target);

    Connections &m_connections;
    QHash<const QWidget *, Field> m_fields;
    QLineEdit *m_name;
    QPlainTextEdit *m_headers;
    QPlainTextEdit *m_variables;
    Label *m_secretsNote;
    QList<std::pair<const Setting *, QWidget *>> m_settings;
    QLineEdit *m_caFile;
    QCheckBox *m_loadsImages;
};

/// The name that a connection has until the user gives it one.
QString defaultNameOf(const Connection &connection);

} // namespace sightglass
