#include "ui/chat/connection_options.h"

#include "core/clients/secrets.h"
#include "core/links/masking.h"
#include "core/links/process_request.h"
#include "core/protocols/known_commands.h"
#include "core/protocols/registry.h"
#include "core/workspace/connections.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QDir>
#include <QLineEdit>
#include <QMetaProperty>
#include <QPlainTextEdit>

#include <ranges>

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

QString variablesText(const Connection &connection)
{
    const QList<Variable> masked = withoutSecrets(connection).command.value_or(Command()).environment;
    const QList<Variable> whole = connection.command.value_or(Command()).environment;
    QStringList lines;
    for (int index = 0; index < masked.size(); ++index) {
        const auto &[name, value] = whole[index];
        const bool isShown =
            !soundsSecret(name) && !value.contains(u'\n') && maskedWords({value}) == QStringList(value);
        lines << name + '=' + (isShown ? value : masked[index].value);
    }
    return lines.join('\n');
}

QWidget *settingField(const Setting &setting)
{
    const QString name = QCoreApplication::translate("Setting", setting.label);
    if (setting.type == Setting::Type::Object || setting.type == Setting::Type::Tools)
        return codeField(name, setting.example);
    QLineEdit *field = lineField(name);
    field->setPlaceholderText(setting.example);
    return field;
}

/// The property that holds the text of either kind of field.
QMetaProperty textPropertyOf(const QWidget *field)
{
    return field->metaObject()->userProperty();
}

template <typename Item>
Result<QList<Item>> readEachLine(const QString &text, Result<Item> (*parse)(const QString &))
{
    QList<Item> items;
    const QStringList lines = text.split('\n');
    for (int index = 0; index < lines.size(); ++index) {
        if (lines[index].trimmed().isEmpty())
            continue;
        const Result<Item> item = parse(lines[index]);
        if (!item)
            return Error{ConnectionOptions::tr("Line %1: ").arg(index + 1).toStdString()
                         + item.error().message};
        items.append(*item);
    }
    return items;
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
    , m_variables(codeField(tr("Environment"), "API_KEY=${WORK_API_KEY}"))
    , m_secretsNote(new Label(Type::Secondary, Color::Faint, {}, Label::Overflow::Wrap))
    , m_caFile(lineField(tr("CA file")))
    , m_loadsImages(new QCheckBox(tr("Load the images in this agent's interfaces without a click")))
{
    m_name->setMaxLength(longestName);
    QAction *browse = makeAction(this, tr("Choose a CA file"), {}, Icon::Folder);
    connect(browse, &QAction::triggered, this, [this, browse] {
        chooseFilesToOpen(this, browse->text(), [this](const QString &path) { m_caFile->setText(path); });
    });
    QBoxLayout *fields = column(
        {14}, {column({6}, {addField(m_headers, tr("Name: value, one on each line")),
                            addField(m_variables, tr("NAME=value, one on each line")), m_secretsNote})});
    setLayout(fields);
    for (const Setting *setting : allSettings()) {
        QWidget *input = m_settings.emplace_back(setting, settingField(*setting)).second;
        fields->addWidget(addField(input, QCoreApplication::translate("Setting", setting->hint)));
    }
    fields->addWidget(
        addField(m_caFile, tr("Certificates to trust besides the system's"), iconButton(browse)));
    fields->addWidget(addField(m_name, tr("What the sidebar calls it")));
    fields->addWidget(m_loadsImages);
}

void ConnectionOptions::present(const Connection &connection)
{
    m_name->setText(connection.name == defaultNameOf(connection) ? QString() : connection.name);
    m_name->setPlaceholderText(defaultNameOf(connection));
    m_headers->setPlainText(headersText(connection));
    m_variables->setPlainText(variablesText(connection));
    const Json settings = m_connections.asShown(connection).settings;
    for (const auto &[setting, input] : std::as_const(m_settings))
        textPropertyOf(input).write(input, setting->format(setting->valueIn(settings)));
    m_caFile->setText(connection.caFile);
    m_loadsImages->setChecked(connection.loadsImages);
    for (const Field &field : std::as_const(m_fields))
        field.error->hide();
}

void ConnectionOptions::fitTo(const QString &protocolId)
{
    const bool isCommand = hasCapability({.protocol = protocolId}, Capability::StartedByCommand);
    m_fields[m_headers].whole->setVisible(protocolId != tapProtocol && !isCommand);
    m_fields[m_variables].whole->setVisible(isCommand);
    m_fields[m_caFile].whole->setVisible(!isCommand);
    m_secretsNote->setVisible(protocolId != tapProtocol);
    const Protocol *protocol =
        protocolOf(protocolId.isEmpty() ? Connection() : Connection{.protocol = protocolId});
    for (const auto &[setting, input] : std::as_const(m_settings))
        m_fields[input].whole->setVisible(
            protocol && std::ranges::count(protocol->settings, setting->key, &Setting::key) > 0);
}

void ConnectionOptions::setSetting(const Setting &setting, const QString &text)
{
    for (const auto &[each, input] : std::as_const(m_settings)) {
        if (each->key == setting.key)
            textPropertyOf(input).write(input, text);
    }
}

std::optional<Connection> ConnectionOptions::readInto(Connection connection)
{
    const auto isOffered = [this](const QWidget *input) { return !m_fields[input].whole->isHidden(); };
    connection.name = m_name->text().simplified();
    connection.loadsImages = m_loadsImages->isChecked();
    // From the bottom up, so that the focus ends on the first field at fault.
    bool isSound = take(readCaFile(isOffered(m_caFile) ? m_caFile->text().trimmed() : QString()), m_caFile,
                        connection.caFile);
    for (const auto &[setting, input] : std::views::reverse(m_settings)) {
        Json value;
        if (isOffered(input))
            isSound &=
                take(setting->parse(textPropertyOf(input).read(input).toString(), "This"), input, value);
        setting->setIn(connection.settings, value);
    }
    if (connection.command)
        isSound &= take(readEachLine(m_variables->toPlainText(), parseVariable), m_variables,
                        connection.command->environment);
    isSound &= take(readEachLine(isOffered(m_headers) ? m_headers->toPlainText() : QString(), parseHeader),
                    m_headers, connection.headers);
    return isSound ? std::optional(connection) : std::nullopt;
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
    if (connection.command)
        return agentNameOf(connection.command->words);
    return connection.agent.isEmpty() ? agentNameOf(connection.url) : connection.agent;
}

} // namespace sightglass
