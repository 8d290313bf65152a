#include "ui/chat/connection_options.h"

#include "core/clients/secrets.h"
#include "core/clients/tap_protocol.h"
#include "core/links/masking.h"
#include "core/workspace/connection_json.h"
#include "core/workspace/connections.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace sightglass {
namespace {

QLineEdit *lineField(const QString &name)
{
    auto *field = new QLineEdit;
    field->setAccessibleName(name);
    return field;
}

QPlainTextEdit *codeField(const QString &name, const QString &example)
{
    constexpr int height = 64;
    auto *field = new QPlainTextEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(example);
    field->setTabChangesFocus(true);
    setZoomedHeight(field, height);
    followTheme(field, [field] { field->setFont(theme().font(Type::Data)); });
    return field;
}

/// A saved credential is never shown again. Its asterisks stand for it when the form is read.
QString headersText(const Connection &connection)
{
    const QList<Header> masked = withoutSecrets(connection).headers;
    QStringList lines;
    for (int index = 0; index < masked.size(); ++index) {
        const Header &header = soundsSecret(masked[index].name) ? masked[index] : connection.headers[index];
        lines << header.name + ": " + header.value;
    }
    return lines.join('\n');
}

QString jsonText(const Json &json)
{
    return json.size() > 0 ? QString::fromStdString(json.serialize(Json::Layout::Indented)) : QString();
}

Result<QList<Header>> readHeaders(const QString &text)
{
    QList<Header> headers;
    const QStringList lines = text.split('\n');
    for (int index = 0; index < lines.size(); ++index) {
        if (lines[index].trimmed().isEmpty())
            continue;
        const Result<Header> header = parseHeader(lines[index]);
        if (!header)
            return Error{ConnectionOptions::tr("Line %1: ").arg(index + 1).toStdString()
                         + header.error().message};
        headers.append(*header);
    }
    return headers;
}

QString secondsText(std::chrono::duration<double> time)
{
    return QString::number(time.count());
}

Result<std::chrono::milliseconds> readInterval(QString text)
{
    constexpr double shortest = 0.1;
    constexpr double longest = 3600;
    bool isNumber = false;
    const double seconds = text.replace(',', '.').toDouble(&isNumber);
    if (isNumber && (seconds == 0 || (seconds >= shortest && seconds <= longest)))
        return std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
    return Error{ConnectionOptions::tr("Enter 0, or a number of seconds from 0.1 to 3600.").toStdString()};
}

Result<QString> readCaFile(QString path)
{
    if (path.startsWith("~/"))
        path.replace(0, 1, QDir::homePath());
    const QString absolute = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    const Result<> readable = checkCredentials({.caFile = absolute});
    return readable ? Result(absolute) : readable.error();
}

} // namespace

ConnectionOptions::ConnectionOptions(Connections &connections)
    : m_connections(connections)
    , m_name(lineField(tr("Name")))
    , m_headers(codeField(tr("Headers"), "Authorization: Bearer ${AGENT_TOKEN}"))
    , m_secretsNote(new Label(Type::Secondary, Color::Faint, {}, Label::Overflow::Wrap))
    , m_user(lineField(tr("User")))
    , m_configurable(codeField(tr("Configurable"), R"({"model": "small"})"))
    , m_extraInput(codeField(tr("Extra properties"), R"({"locale": "en"})"))
    , m_tools(codeField(tr("Client-side tools"),
                        R"([{"name": "confirm", "description": "…", "parameters": {}}])"))
    , m_previewOnScreen(lineField(tr("Previews on screen")))
    , m_previewOtherwise(lineField(tr("Previews otherwise")))
    , m_caFile(lineField(tr("CA file")))
    , m_loadsImages(new QCheckBox(tr("Load the images in this agent's interfaces without a click")))
{
    constexpr int longestName = 80;
    m_name->setMaxLength(longestName);
    QAction *browse = makeAction(this, tr("Choose a CA file"), {}, Icon::Folder);
    connect(browse, &QAction::triggered, this, [this, browse] {
        chooseFilesToOpen(this, browse->text(), [this](const QString &path) { m_caFile->setText(path); });
    });
    const QString sentAlong = tr("JSON, sent with each run. Keys in it are kept as header values are");
    setLayout(column(
        {14}, {column({6}, {addField(m_headers, tr("Name: value, one on each line")), m_secretsNote}),
               addField(m_user, tr("Whose threads the server lists and keeps")),
               addField(m_configurable, sentAlong), addField(m_extraInput, sentAlong),
               addField(m_tools, tr("JSON. The agent calls them; you type the result")),
               addField(m_previewOnScreen, tr("Seconds between two readings; 0 turns previews off")),
               addField(m_previewOtherwise, tr("The same, while another thread is shown")),
               addField(m_caFile, tr("Certificates to trust besides the system's"), iconButton(browse)),
               addField(m_name, tr("What the sidebar calls it")), m_loadsImages}));
}

void ConnectionOptions::present(const Connection &connection)
{
    m_name->setText(connection.name == defaultNameOf(connection) ? QString() : connection.name);
    m_name->setPlaceholderText(defaultNameOf(connection));
    m_headers->setPlainText(headersText(connection));
    m_user->setText(connection.user);
    const Connection masked = m_connections.asShown(connection);
    m_configurable->setPlainText(jsonText(masked.configurable));
    m_extraInput->setPlainText(jsonText(masked.extraInput));
    m_tools->setPlainText(jsonText(toJson(connection)["tools"]));
    m_previewOnScreen->setText(secondsText(connection.previewRate.onScreen));
    m_previewOtherwise->setText(secondsText(connection.previewRate.otherwise));
    m_caFile->setText(connection.caFile);
    m_loadsImages->setChecked(connection.loadsImages);
    for (const Field &field : std::as_const(m_fields))
        field.error->hide();
}

void ConnectionOptions::fitTo(const ProtocolInfo *protocol)
{
    const bool sendsHeaders = !protocol || protocol->id != tapProtocol;
    m_fields[m_headers].whole->setVisible(sendsHeaders);
    m_secretsNote->setVisible(sendsHeaders);
    m_fields[m_user].whole->setVisible(protocol && protocol->takesUser);
    m_fields[m_configurable].whole->setVisible(protocol && protocol->takesConfigurable);
    m_fields[m_extraInput].whole->setVisible(!protocol || protocol->takesExtraInput);
    m_fields[m_tools].whole->setVisible(!protocol || protocol->takesTools);
    for (const QLineEdit *input : {m_previewOnScreen, m_previewOtherwise})
        m_fields[input].whole->setVisible(protocol && protocol->takesPreviewRate);
}

std::optional<Connection> ConnectionOptions::readInto(Connection connection)
{
    const auto isOffered = [this](const QWidget *input) { return !m_fields[input].whole->isHidden(); };
    const auto textIn = [&](const QPlainTextEdit *input) {
        return isOffered(input) ? input->toPlainText() : QString();
    };
    connection.user = isOffered(m_user) ? m_user->text().trimmed() : QString();
    connection.name = m_name->text().simplified();
    connection.loadsImages = m_loadsImages->isChecked();
    // From the bottom up, so that the focus ends on the first field at fault.
    const std::array isSound{
        take(readCaFile(m_caFile->text().trimmed()), m_caFile, connection.caFile),
        take(readInterval(m_previewOtherwise->text()), m_previewOtherwise, connection.previewRate.otherwise),
        take(readInterval(m_previewOnScreen->text()), m_previewOnScreen, connection.previewRate.onScreen),
        take(parseClientTools(textIn(m_tools)), m_tools, connection.tools),
        take(parseJsonObject(textIn(m_extraInput), "This"), m_extraInput, connection.extraInput),
        take(parseJsonObject(textIn(m_configurable), "This"), m_configurable, connection.configurable),
        take(readHeaders(textIn(m_headers)), m_headers, connection.headers)};
    return std::ranges::count(isSound, false) == 0 ? std::optional(connection) : std::nullopt;
}

void ConnectionOptions::showEvent(QShowEvent *)
{
    m_connections.askForKeychain(this, [this](bool isThere) {
        m_secretsNote->setColor(isThere ? Color::Faint : Color::Warning);
        m_secretsNote->setText(
            (isThere ? tr("Values are kept in the system keychain.")
                     : tr("There is no system keychain, so values are kept for this run only."))
            + tr(" Write ${NAME} to take one from the environment."));
    });
}

QWidget *ConnectionOptions::addField(QWidget *input, const QString &hint, QWidget *extra)
{
    auto *error = new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap);
    error->hide();
    QBoxLayout *line = row({4}, {Grow{input}});
    if (extra)
        line->addWidget(extra);
    QWidget *whole = widgetOf(
        column({6}, {row({8}, {new Label(Type::InterfaceMedium, Color::Text, input->accessibleName()),
                               new Label(Type::Secondary, Color::Faint, hint), Stretch{}}),
                     line, error}));
    m_fields.insert(input, {error, whole});
    return whole;
}

template <typename T>
bool ConnectionOptions::take(const Result<T> &result, QWidget *input, T &target)
{
    m_fields[input].error->showText(result ? QString() : QString::fromStdString(result.error().message));
    if (result)
        target = *result;
    else
        input->setFocus();
    return bool(result);
}

QString defaultNameOf(const Connection &connection)
{
    return connection.agent.isEmpty() ? agentNameOf(connection.url) : connection.agent;
}

} // namespace sightglass
