#include "ui/chat/run_controls.h"

#include "core/clients/secrets.h"
#include "core/protocols/discovery.h"
#include "core/protocols/registry.h"
#include "core/threads/thread_session.h"
#include "core/transcript/output_rows.h"
#include "core/workspace/thread_agents.h"
#include "ui/chat/composer.h"
#include "ui/chat/object_form.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QMenu>

#include <algorithm>

namespace sightglass {
namespace {

/// The first object among the protocol's settings.
const Setting *configurationSettingOf(const Connection &connection)
{
    if (!choosesAgent(connection))
        return nullptr;
    const std::vector<const Setting *> &settings = protocolOf(connection)->settings;
    const auto found = std::ranges::find(settings, Setting::Type::Object, &Setting::type);
    return found == settings.end() ? nullptr : *found;
}

} // namespace

RunControls::RunControls(const ThreadSession &thread)
    : m_thread(thread)
    , m_setting(configurationSettingOf(*thread.connection()))
    , m_configure(makeAction(this, tr("Configuration"), {}, Icon::Sliders))
    , m_giveInput(makeAction(this, tr("Input"), {}, Icon::ListChecks))
    , m_recall(makeAction(this, tr("Last inputs"), {}, Icon::Clock))
{
    QBoxLayout *buttons = row({2}, {});
    setLayout(buttons);
    for (QAction *action : {m_configure, m_giveInput}) {
        action->setCheckable(true);
        if (m_setting && (action == m_configure || takesRunInput(*thread.connection()))) {
            buttons->addWidget(textButton(action, ButtonKind::Quiet));
            addAction(action);
        }
    }
    connect(m_configure, &QAction::triggered, this, &RunControls::showConfiguration);
    connect(m_giveInput, &QAction::triggered, this, &RunControls::showInput);
    connect(m_recall, &QAction::triggered, this, &RunControls::offerLastInputs);
}

void RunControls::attachTo(Composer &composer)
{
    m_composer = &composer;
    if (!m_setting)
        return;
    QAction *done = makeAction(this, tr("Done"));
    connect(done, &QAction::triggered, m_configure, &QAction::trigger);
    m_configuration =
        new ObjectForm(tr("Configuration of this thread"), textButton(done, ButtonKind::Outlined));
    m_input = new ObjectForm(tr("Input of the run"), textButton(m_recall, ButtonKind::Quiet));
    m_note = new Label(Type::Secondary, Color::Muted, {}, Label::Overflow::Wrap);
    m_note->setIndent(4);
    m_note->hide();
    for (QWidget *part : std::initializer_list<QWidget *>{m_configuration, m_note, m_input})
        composer.addAboveField(part);
    connect(&m_thread, &ThreadSession::statusChanged, this, &RunControls::refresh);
}

Result<UserMessage> RunControls::complete(const UserMessage &message)
{
    if (const Result<> applied = m_configure->isChecked() ? applyConfiguration() : Result<>(); !applied)
        return applied.error();
    if (m_configure->isChecked())
        m_configure->trigger();
    if (m_giveInput->isChecked()) {
        if (m_thread.isBusy())
            return Error{tr("The agent is still working. Wait for it, or stop it.").toStdString()};
        const Result<Json> input = m_input->value();
        return input ? Result(UserMessage{.input = *input}) : input.error();
    }
    if (m_ignoresMessages && !std::exchange(m_hasWarned, true))
        return Error{
            tr("Nothing was sent, since it would be ignored. Choose Input, or send again to run anyway.")
                .toStdString()};
    return message;
}

void RunControls::showEvent(QShowEvent *)
{
    if (m_setting)
        refresh();
}

void RunControls::refresh()
{
    if (!isVisible())
        return;
    askForSchemas();
    if (m_thread.isBusy())
        return;
    // Only a graph without messages has an output, which a checkpoint or a notice may follow.
    const std::span<const Row> rows = m_thread.rows();
    if (std::ranges::any_of(rows.last(std::min<size_t>(rows.size(), 3)), isOutputRow))
        noteIgnoresMessages();
    if (m_giveInput->isChecked())
        m_recall->setEnabled(!lastInputs().isEmpty());
}

void RunControls::askForSchemas()
{
    const Connection &connection = *m_thread.connection();
    const std::string agent = addressOf(connection) + ' ' + connection.agent.toStdString();
    if (lacksSecrets(connection) || std::exchange(m_describedAgent, agent) == agent)
        return;
    if (m_request) {
        m_ignoresMessages = m_hasWarned = m_hasInput = false;
        emit ignoresMessagesChanged(false);
        m_note->hide();
        m_configure->setChecked(false);
        m_configuration->hide();
        showInput(false);
        m_configuration->setSchema({});
        m_input->setSchema({});
    }
    m_request = std::make_unique<QObject>();
    describeSchemas(connection, m_request.get(), [this](const Result<AgentSchemas> &schemas) {
        if (!schemas)
            return;
        m_configuration->setSchema(schemas->configuration);
        m_input->setSchema(schemas->input);
        if (schemas->ignoresMessages)
            noteIgnoresMessages();
    });
}

void RunControls::noteIgnoresMessages()
{
    if (!takesRunInput(*m_thread.connection()) || std::exchange(m_ignoresMessages, true))
        return;
    emit ignoresMessagesChanged(true);
    m_note->showText(tr("%1 does not read messages. It runs on an input.").arg(m_thread.connection()->name));
    if (m_composer->draft().isEmpty())
        showInput(true);
}

void RunControls::showConfiguration(bool shows)
{
    if (shows) {
        const Json value = m_setting->valueIn(withoutSecrets(*m_thread.connection()).settings);
        m_configuration->setValue(value.exists() ? value : Json::object());
    } else if (const Result<> applied = applyConfiguration(); !applied) {
        m_configure->setChecked(true);
        return m_composer->showRefusal(QString::fromStdString(applied.error().message));
    }
    m_composer->showRefusal({});
    m_configuration->setVisible(shows);
    shows ? m_configuration->setFocus() : m_composer->setFocus();
}

Result<> RunControls::applyConfiguration()
{
    const Result<Json> value = m_configuration->value();
    if (!value)
        return value.error();
    Connection edited = *m_thread.connection();
    m_setting->setIn(edited.settings, *value);
    emit settingsEdited(withSecretsFrom(edited, *m_thread.connection()).settings);
    return {};
}

void RunControls::showInput(bool shows)
{
    if (shows) {
        const QList<Json> inputs = lastInputs();
        m_recall->setEnabled(!inputs.isEmpty());
        if (!std::exchange(m_hasInput, true))
            m_input->setValue(inputs.value(0, Json::object()));
    }
    m_giveInput->setChecked(shows);
    m_composer->replaceField(shows ? m_input : nullptr);
}

/// The newest first.
QList<Json> RunControls::lastInputs() const
{
    constexpr qsizetype mostInputs = 10;
    QList<Json> inputs;
    const std::vector<Row> &rows = m_thread.rows();
    for (auto each = rows.rbegin(); each != rows.rend() && inputs.size() < mostInputs; ++each) {
        const Json input = each->speaker == Speaker::User ? Json::parseOrAbsent(each->text.read()) : Json();
        if (input.isObject() && !inputs.contains(input))
            inputs.append(input);
    }
    return inputs;
}

void RunControls::offerLastInputs()
{
    constexpr int longestLine = 80;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Json &input : lastInputs()) {
        const QString text = QString::fromStdString(input.serialize()).left(longestLine).replace('&', "&&");
        connect(menu->addAction(text), &QAction::triggered, this, [this, input] {
            m_input->setValue(input);
            m_input->setFocus();
        });
    }
    const QSize size = menu->sizeHint();
    menu->popup(m_input->mapToGlobal(QPoint(m_input->width() - size.width(), -size.height())));
}

} // namespace sightglass
