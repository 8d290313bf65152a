#include "ui/chat/connection_form.h"

#include "core/clients/client.h"
#include "core/clients/endpoint.h"
#include "core/clients/other_origin.h"
#include "core/clients/secrets.h"
#include "core/links/process_request.h"
#include "core/protocols/registry.h"
#include "core/workspace/connections.h"
#include "ui/chat/connection_options.h"
#include "ui/chat/tap_address.h"
#include "ui/chat/thread_status.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>

namespace sightglass {
namespace {

QWidget *labelled(QWidget *input, const QString &name, QWidget *button = nullptr)
{
    input->setAccessibleName(name);
    if (auto *box = qobject_cast<QComboBox *>(input))
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QBoxLayout *line = row({4}, {Grow{input}});
    if (button)
        line->addWidget(button);
    return widgetOf(column({6}, {new Label(Type::InterfaceMedium, Color::Text, name), line}));
}

QToolButton *tallButton(QAction *action, ButtonKind kind)
{
    QToolButton *button = textButton(action, kind);
    setZoomedHeight(button, metrics::inputHeight);
    return button;
}

/// Servers that want the slash redirect to it, but many that do not want it answer 404.
QUrl withoutFinalSlash(const QUrl &url)
{
    return url.path() == u"/" ? url.adjusted(QUrl::RemovePath) : url.adjusted(QUrl::StripTrailingSlash);
}

/// A desktop starts programs in the home folder or the root, neither of which an agent should get unasked.
QString likelyFolder(const Connections &connections)
{
    if (QDir::current() != QDir::home() && !QDir::current().isRoot())
        return QDir::currentPath();
    QString last;
    for (const Connection &connection : connections.all())
        last = connection.command ? connection.command->folder : last;
    return last;
}

} // namespace

ConnectionForm::ConnectionForm(Connections &connections)
    : m_connections(connections)
    , m_submit(makeAction(this, {}, tr("Ctrl+Return")))
    , m_fold(makeAction(this, tr("Headers and more")))
    , m_url(new QLineEdit)
    , m_folder(new QLineEdit)
    , m_verdict(new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap))
    , m_consent(new QWidget)
    , m_protocol(new QComboBox)
    , m_agent(new QComboBox)
    , m_agentField(labelled(m_agent, tr("Agent")))
    , m_tapPort(new QLineEdit)
    , m_tapPortField(labelled(m_tapPort, tr("Port for your app")))
    , m_options(new ConnectionOptions(connections))
{
    QAction *browse = makeAction(this, tr("Choose a folder"), {}, Icon::Folder);
    m_folder->setPlaceholderText(tr("The project that the agent reads and edits"));
    m_folderField = labelled(m_folder, tr("Working folder"), iconButton(browse));
    m_protocol->addItem({});
    for (const Protocol &each : protocols()) {
        if (each.makeClient)
            m_protocol->addItem(QString::fromUtf8(each.title), QString::fromUtf8(each.id));
    }
    m_protocol->addItem(protocolTitle(tapProtocol), tapProtocol);
    m_agent->setEditable(true);
    m_agent->setInsertPolicy(QComboBox::NoInsert);
    m_agent->setCompleter(nullptr);
    m_tapPort->setPlaceholderText(tr("Any that is free"));
    QAction *test = makeAction(this, tr("Test"));
    QAction *allow = makeAction(this, tr("Send the headers there"));
    QAction *decline = makeAction(this, tr("Cancel"));
    m_consent->setLayout(row(
        {8}, {textButton(allow, ButtonKind::Outlined), textButton(decline, ButtonKind::Quiet), Stretch{}}));
    m_test = tallButton(test, ButtonKind::Outlined);
    setLayout(column({10}, {row({8}, {Grow{m_url}, m_test, tallButton(m_submit, ButtonKind::Primary)}),
                            m_verdict, m_consent, m_folderField,
                            row({8, {0, 4, 0, 0}}, {Grow{labelled(m_protocol, tr("Protocol"))},
                                                    Grow{m_agentField}, Grow{m_tapPortField}}),
                            row({}, {textButton(m_fold, ButtonKind::Quiet), Stretch{}}), m_options}));
    setFocusProxy(m_url);
    present({}, {});

    connect(m_url, &QLineEdit::returnPressed, this, &ConnectionForm::submit);
    connect(m_folder, &QLineEdit::returnPressed, this, &ConnectionForm::submit);
    connect(browse, &QAction::triggered, this, [this, browse] {
        chooseFolder(this, browse->text(), [this](const QString &path) { m_folder->setText(path); });
    });
    connect(m_tapPort, &QLineEdit::returnPressed, this, &ConnectionForm::submit);
    // The box hands Enter to its field more than once.
    connect(m_agent->lineEdit(), &QLineEdit::returnPressed, this, [this] {
        if (isVisible())
            submit();
    });
    connect(m_url, &QLineEdit::textEdited, this, &ConnectionForm::forgetAnswer);
    connect(m_protocol, &QComboBox::currentIndexChanged, this, &ConnectionForm::fitToProtocol);
    connect(m_submit, &QAction::triggered, this, &ConnectionForm::submit);
    connect(allow, &QAction::triggered, this, &ConnectionForm::giveConsent);
    connect(decline, &QAction::triggered, this, &ConnectionForm::forgetAnswer);
    connect(m_fold, &QAction::triggered, this, [this] { setUnfolded(m_options->isHidden()); });
    connect(test, &QAction::triggered, this, [this] {
        if (const std::optional<Connection> connection = read())
            ask(*connection, Then::Report);
    });
}

void ConnectionForm::present(const Connection &connection, const QString &submitText)
{
    m_original = connection;
    m_submit->setText(submitText);
    const Connection shown = m_connections.asShown(connection);
    m_url->setText(shown.command ? commandLineOf(shown.command->words)
                                 : shown.url.toString(QUrl::PreferLocalFile));
    const QString folder = shown.command ? shown.command->folder : QString();
    m_folder->setText(folder.isEmpty() ? likelyFolder(m_connections) : folder);
    // A known agent lacks only its folder.
    setFocusProxy(shown.command && folder.isEmpty() && !m_url->text().isEmpty() ? m_folder : m_url);
    m_protocol->setCurrentIndex(connection.url.isEmpty() && !connection.tapPort && !connection.command
                                    ? 0
                                    : std::max(0, m_protocol->findData(connection.protocol)));
    // The threads of a tap are another app's, and those of an agent ours, for good.
    m_protocol->setEnabled(connection.id.isEmpty() || !connection.tapPort);
    m_agent->clear();
    m_agent->setEditText(connection.agent);
    m_tapPort->setText(connection.tapPort > 0 ? QString::number(*connection.tapPort) : QString());
    m_options->present(connection);
    forgetAnswer();
    setUnfolded(!connection.url.isEmpty() || !folder.isEmpty());
}

void ConnectionForm::setUrlText(const QString &text)
{
    m_url->setText(text);
}

void ConnectionForm::submit()
{
    if (switchToCommand())
        return;
    const std::optional<Connection> connection = isCommand() ? readCommand() : read();
    if (!connection)
        return;
    if (protocolId().isEmpty() || (hasAgents() && connection->agent.isEmpty()))
        ask(*connection, Then::Submit);
    else if (!askForConsent(*connection))
        emit submitted(*connection);
}

void ConnectionForm::showError(const QString &text)
{
    say(Color::Danger, text);
}

void ConnectionForm::hideEvent(QHideEvent *event)
{
    if (!event->spontaneous() && m_question)
        forgetAnswer();
}

std::optional<Connection> ConnectionForm::read()
{
    Connection blank = m_original;
    blank.command.reset();
    std::optional<Connection> connection = m_options->readInto(blank);
    if (!connection)
        setUnfolded(true);
    const Result<QUrl> url = parseEndpoint(m_url->text());
    if (!url)
        refuse(m_url, url.error());
    if (!connection || !url)
        return std::nullopt;

    // Editing keeps a URL as it is typed, for the rare server that insists on the slash.
    connection->url = m_original.url.isEmpty() ? withoutFinalSlash(*url) : *url;
    const QString typedAgent = hasAgents() ? m_agent->currentText().trimmed() : QString();
    const int listed = m_agent->findText(typedAgent);
    connection->agent = listed < 0 ? typedAgent : m_agent->itemData(listed).toString();
    if (!protocolId().isEmpty())
        connection->protocol = protocolId();
    connection->isProtocolGuessed = m_protocol->currentIndex() == 0
                                      ? m_isGuess
                                      : m_original.isProtocolGuessed && protocolId() == m_original.protocol;
    if (connection->name.isEmpty() && m_profile)
        connection->name = m_profile->name.left(ConnectionOptions::longestName);
    if (connection->name.isEmpty())
        connection->name = typedAgent.isEmpty() ? defaultNameOf(*connection) : typedAgent;
    connection = withSecretsFrom(*connection, m_original);
    if (const Result<> fits = protocolId().isEmpty() ? Result<>() : checkEndpoint(*connection); !fits) {
        showError(QString::fromStdString(fits.error().message));
        return std::nullopt;
    }
    if (lacksSecrets({.url = connection->url})) {
        showError(tr("Enter the URL's secret in place of ***."));
        return std::nullopt;
    }
    if (!isTap()) {
        connection->tapPort.reset();
        return connection;
    }
    if (!m_original.tapPort)
        connection->id.clear();
    const Result<quint16> port = chooseTapPort(*connection, m_tapPort->text());
    if (!port) {
        refuse(m_tapPort, port.error());
        return std::nullopt;
    }
    connection->tapPort = *port;
    return connection;
}

std::optional<Connection> ConnectionForm::readCommand()
{
    const Result<Command> typed = parseCommand(m_url->text());
    const Result<QString> folder = parseFolder(m_folder->text());
    if (!typed || !folder) {
        refuse(typed ? m_folder : m_url, typed ? folder.error() : typed.error());
        return std::nullopt;
    }
    std::optional<Connection> connection = m_options->readInto({.protocol = protocolId(),
                                                                .idleTimeout = m_original.idleTimeout,
                                                                .id = m_original.id,
                                                                .command = Command{typed->words, *folder}});
    if (!connection || !connection->command) {
        setUnfolded(true);
        return std::nullopt;
    }
    connection->command->environment += typed->environment;
    if (connection->name.isEmpty())
        connection->name = defaultNameOf(*connection);
    connection = withSecretsFrom(*connection, m_original);
    const ProcessRequest request = processRequestOf(*connection);
    const Result<QString> program = lacksSecrets({.command = Command{request.arguments}})
                                      ? Error{tr("Enter the command's secret in place of ***.").toStdString()}
                                      : findProgram(request);
    if (program)
        return connection;
    refuse(m_url, program.error());
    return std::nullopt;
}

/// For a command that was typed where a URL is expected. It takes another Enter to run it.
bool ConnectionForm::switchToCommand()
{
    if (m_protocol->currentIndex() > 0 || commandProtocol().isEmpty() || parseEndpoint(m_url->text()))
        return false;
    const Result<Command> command = parseCommand(m_url->text());
    if (!command || !findProgram({command->words.first()}) || command->words.size() < 2)
        return false;
    m_protocol->setCurrentIndex(m_protocol->findData(commandProtocol()));
    say(Color::Faint, tr("This looks like a command. Choose its working folder."));
    m_folder->setFocus();
    return true;
}

void ConnectionForm::refuse(QWidget *field, const Error &error)
{
    showError(QString::fromStdString(error.message));
    field->setFocus();
}

void ConnectionForm::ask(const Connection &connection, Then then)
{
    say(Color::Faint, tr("Asking %1…").arg(hostText(connection)));
    m_question = std::make_unique<QObject>();
    discover(connection, m_question.get(), [this, connection, then](const Result<Discovery> &found) {
        m_question.release()->deleteLater();
        takeAnswer(connection, found, then);
    });
}

void ConnectionForm::takeAnswer(const Connection &asked, const Result<Discovery> &found, Then then)
{
    const std::optional<Error> failure = found ? found->refusal : found.error();
    const QString reason = failure ? QString::fromStdString(failure->message) : QString();
    if (!asked.id.isEmpty() && asked.url == m_original.url)
        m_connections.setHealth(asked.id,
                                {failure ? Health::State::Failing : Health::State::Reachable, reason});
    if (!found) {
        const bool needsProtocol = then == Then::Submit && protocolId().isEmpty();
        showError(needsProtocol ? tr("%1 To add it all the same, choose its protocol.").arg(reason) : reason);
        return;
    }

    m_detected = found->protocol;
    m_isGuess = found->isGuess;
    m_profile = found->profile;
    fitToProtocol();
    if (m_agent->currentText().isEmpty())
        m_agent->setEditText(found->defaultAgent);
    offerAgents(found->agents);
    const QString title = protocolTitle(m_detected);
    if (failure) {
        showError(tr("This is a %1 server, but it does not list its agents. %2").arg(title, reason));
        setUnfolded(true);
    } else if (m_profile) {
        say(Color::Success, tr("This is %1, which speaks %2.")
                                .arg(m_profile->name.left(ConnectionOptions::longestName), title));
    } else if (!m_isGuess) {
        const QString sentence = asked.url.isLocalFile() ? tr("This is a folder of %1 with %2.")
                                                         : tr("This is a %1 server with %2.");
        say(Color::Success,
            sentence.arg(title.section(" (", 0, 0), countText(found->agents.size(), Noun::Agent)));
    } else {
        say(Color::Success, tr("%1 answers, and is taken for %2. Only a first message can confirm that.")
                                .arg(hostText(asked), protocolTitle(isTap() ? m_detected : protocolId())));
    }

    if (then == Then::Report || failure)
        return;
    if (!hasAgents() || found->agents.size() == 1)
        submit();
    else
        m_agent->setFocus();
}

void ConnectionForm::offerAgents(const QList<AgentInfo> &agents)
{
    const QString typed = m_agent->currentText();
    m_agent->clear();
    for (const AgentInfo &agent : agents) {
        const bool isNameTaken = m_agent->findText(agent.name) >= 0;
        m_agent->addItem(isNameTaken ? agent.name + " (" + agent.id + ')' : agent.name, agent.id);
        m_agent->setItemData(m_agent->count() - 1, plainToolTip(agent.description), Qt::ToolTipRole);
    }
    if (const int listed = std::max(m_agent->findData(typed), m_agent->findText(typed)); listed >= 0)
        m_agent->setCurrentIndex(listed);
    else if (!typed.isEmpty())
        m_agent->setEditText(typed);
    m_agent->lineEdit()->selectAll();
}

bool ConnectionForm::askForConsent(const Connection &connection)
{
    if (!m_profile || m_profile->endpoint.isEmpty() || connection.protocol != m_detected
        || !needsConsent(connection, m_profile->endpoint))
        return false;
    say(Color::Warning, tr("This agent wants its messages at %1, which is not the address that you entered. "
                           "Your headers would go there too.")
                            .arg(originOf(m_profile->endpoint)));
    m_consent->show();
    return true;
}

void ConnectionForm::giveConsent()
{
    m_options->setSetting(headersToSetting, originOf(m_profile->endpoint));
    m_consent->hide();
    submit();
}

void ConnectionForm::forgetAnswer()
{
    m_profile.reset();
    m_question.reset();
    m_detected.clear();
    m_verdict->hide();
    m_consent->hide();
    fitToProtocol();
}

/// The one that is chosen, or else detected; empty if neither.
QString ConnectionForm::protocolId() const
{
    return m_protocol->currentIndex() > 0 ? m_protocol->currentData().toString() : m_detected;
}

bool ConnectionForm::hasAgents() const
{
    return hasCapability({.protocol = protocolId()}, Capability::Agents);
}

bool ConnectionForm::isTap() const
{
    return m_protocol->currentData() == tapProtocol;
}

bool ConnectionForm::isCommand() const
{
    return hasCapability({.protocol = protocolId()}, Capability::StartedByCommand);
}

void ConnectionForm::fitToProtocol()
{
    m_protocol->setItemText(0, m_detected.isEmpty() ? tr("Detect from the URL")
                                                    : tr("Detected: %1").arg(protocolTitle(m_detected)));
    m_agentField->setVisible(hasAgents());
    m_tapPortField->setVisible(isTap());
    m_url->setAccessibleName(isCommand() ? tr("Command") : tr("Agent URL"));
    m_url->setPlaceholderText(isCommand() ? tr("The program and its arguments")
                                          : "http://localhost:8000/agent");
    m_test->setVisible(!isCommand());
    m_folderField->setVisible(isCommand());
    m_fold->setText(isTap() ? tr("More") : isCommand() ? tr("Environment and more") : tr("Headers and more"));
    m_options->fitTo(protocolId());
}

void ConnectionForm::say(Color hue, const QString &text)
{
    m_consent->hide();
    m_verdict->setColor(hue);
    m_verdict->showText(text);
}

void ConnectionForm::setUnfolded(bool unfolded)
{
    m_options->setVisible(unfolded);
    m_fold->setIcon(themedIcon(unfolded ? Icon::ChevronDown : Icon::ChevronRight));
}

} // namespace sightglass
