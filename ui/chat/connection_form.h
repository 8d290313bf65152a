#pragma once

#include "core/protocols/discovery.h"
#include "ui/theme/theme.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace sightglass {

class ConnectionOptions;
class Connections;
class Label;

/// A URL is all that it needs: it asks the server for its protocol and its agents. For a protocol that is
/// started by a command, the URL's field holds that.
class ConnectionForm : public QWidget
{
    Q_OBJECT

public:
    explicit ConnectionForm(Connections &connections);

    /// A connection with no endpoint leaves the protocol to be detected.
    void present(const Connection &connection, const QString &submitText);
    void setUrlText(const QString &text);
    /// Emits submitted(), now or once the server has answered; or says what is wrong or missing.
    void submit();
    void showError(const QString &text);

signals:
    void submitted(const sightglass::Connection &connection);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    enum class Then { Report, Submit };

    std::optional<Connection> read();
    std::optional<Connection> readCommand();
    bool switchToCommand();
    void refuse(QWidget *field, const Error &error);
    void ask(const Connection &connection, Then then);
    void takeAnswer(const Connection &asked, const Result<Discovery> &found, Then then);
    void offerAgents(const QList<AgentInfo> &agents);
    /// False if nothing needs to be asked.
    bool askForConsent(const Connection &connection);
    void giveConsent();
    void forgetAnswer();
    QString protocolId() const;
    bool hasAgents() const;
    bool isTap() const;
    bool isCommand() const;
    void fitToProtocol();
    void say(Color hue, const QString &text);
    void setUnfolded(bool unfolded);

    Connections &m_connections;
    Connection m_original;
    bool m_isGuess = false; ///< See Connection::isProtocolGuessed.
    QString m_detected;
    std::optional<AgentProfile> m_profile;
    std::unique_ptr<QObject> m_question; ///< Deleting it abandons the request to the server.
    QAction *m_submit;
    QAction *m_fold;
    QLineEdit *m_url;
    QWidget *m_test = nullptr;
    QLineEdit *m_folder;
    QWidget *m_folderField = nullptr;
    Label *m_verdict;
    QWidget *m_consent;
    QComboBox *m_protocol;
    QComboBox *m_agent;
    QWidget *m_agentField;
    QLineEdit *m_tapPort;
    QWidget *m_tapPortField;
    ConnectionOptions *m_options;
};

} // namespace sightglass
