#include "ui/chat/connect_page.h"

#include "core/protocols/known_commands.h"
#include "core/protocols/registry.h"
#include "ui/chat/connection_form.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QScrollArea>

namespace sightglass {

ConnectPage::ConnectPage(Connections &connections)
    : m_cancel(makeAction(this, tr("Cancel"), Qt::Key_Escape))
    , m_title(new Label(Type::PageTitle, Color::Text))
    , m_explanation(new Label(Type::Prose, Color::Muted, {}, Label::Overflow::Wrap))
    , m_form(new ConnectionForm(connections))
    , m_alternatives(makeAlternatives())
{
    constexpr int formWidth = 520;
    QToolButton *cancel = textButton(m_cancel, ButtonKind::Quiet);
    setKeyHint(cancel, keysText(m_cancel));
    m_cancelButton = cancel;
    QWidget *content = widgetOf(column({20}, {row({}, {new IconLabel(logoIcon(), 44), Stretch{}}),
                                              column({6}, {row({8}, {Grow{m_title}, cancel}), m_explanation}),
                                              m_form, m_alternatives}));
    content->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setLayout(column({}, {scrolling(widgetOf(column(
                             {}, {Stretch{}, centered(content, formWidth, {24, 24, 24, 64}), Stretch{}})))}));
    setFocusProxy(m_form);

    connect(m_cancel, &QAction::triggered, this, &ConnectPage::cancelled);
    connect(m_form, &ConnectionForm::submitted, this, [this](const Connection &connection) {
        if (connection.id.isEmpty())
            emit added(connection);
        else
            emit edited(connection);
    });
}

void ConnectPage::startAdding()
{
    m_title->setText(tr("Connect an agent"));
    m_explanation->setText(tr("Paste your agent's URL, or a folder of %1. "
                              "Your messages go there and nowhere else.")
                               .arg(folderProtocolTitles()));
    m_form->present({}, tr("Connect"));
    m_alternatives->show();
}

void ConnectPage::startAddingTap()
{
    m_title->setText(tr("Tap your own app"));
    m_explanation->setText(
        tr("Paste your agent's URL, and point your app at the tap in its place. Every byte "
           "passes unchanged, and each conversation shows here."));
    m_form->present({.protocol = tapProtocol, .tapPort = 0}, tr("Listen"));
    m_form->setFocus();
    m_alternatives->hide();
}

void ConnectPage::startAddingCommand(const Connection &connection)
{
    m_title->setText(connection.name.isEmpty() ? tr("Start a coding agent")
                                               : tr("Start %1").arg(connection.name));
    m_explanation->setText(tr("Sightglass runs this command as you, with no shell. The agent can read and "
                              "change what you can, and decides for itself when to ask first."));
    m_form->present(connection, tr("Start"));
    m_form->setFocus();
    m_alternatives->hide();
    m_cancelButton->show();
}

void ConnectPage::startEditing(const Connection &connection)
{
    m_title->setText(tr("Edit the connection to %1").arg(connection.name));
    m_explanation->setText(
        connection.tapPort
            ? tr("Another URL or port restarts the tap, which cuts what is passing through it.")
        : connection.command ? tr("Its threads use the change from their next message on. Another command or "
                                  "folder stops a turn that is going.")
                             : tr("Its threads use the change from their next request on, Retry included."));
    m_form->present(connection, tr("Save"));
    m_alternatives->hide();
}

void ConnectPage::submitUrl(const QString &url)
{
    m_form->setUrlText(url);
    m_form->submit();
}

void ConnectPage::showError(const QString &text)
{
    m_form->showError(text);
}

void ConnectPage::setCancellable(bool cancellable)
{
    m_cancelButton->setVisible(cancellable);
}

QLayout *ConnectPage::makeCodingAgents()
{
    constexpr int columnCount = 3;
    const auto offer = [this](const QString &text, const Connection &connection, ButtonKind kind) {
        QAction *action = makeAction(this, text);
        action->setIcon(themedIcon(Icon::Terminal, Color::Accent));
        connect(action, &QAction::triggered, this, [this, connection] { startAddingCommand(connection); });
        return textButton(action, kind);
    };
    const QList<Connection> agents = installedAgents();
    QBoxLayout *lines = column(
        {8, {0, 0, 0, 8}},
        {row({8},
             {new Label(Type::Interface, Color::Muted,
                        agents.isEmpty() ? tr("Have a coding agent?") : tr("Coding agents on this computer")),
              offer(agents.isEmpty() ? tr("Start it by its command") : tr("Another command"),
                    {.protocol = commandProtocol(), .command = Command()}, ButtonKind::Link),
              Stretch{}})});
    for (int first = 0; first < agents.size(); first += columnCount) {
        QBoxLayout *line = row({8}, {});
        for (const Connection &agent : agents.mid(first, columnCount))
            line->addWidget(offer(agent.name, agent, ButtonKind::Outlined));
        line->addStretch();
        lines->addLayout(line);
    }
    return lines;
}

QWidget *ConnectPage::makeAlternatives()
{
    QAction *demo = makeAction(this, tr("Try the scripted demo"));
    demo->setIcon(themedIcon(Icon::Play, Color::Accent));
    connect(demo, &QAction::triggered, this, &ConnectPage::demoRequested);
    QAction *tap = makeAction(this, tr("Watch it through a tap"));
    tap->setIcon(themedIcon(Icon::Plug, Color::Accent));
    connect(tap, &QAction::triggered, this, &ConnectPage::startAddingTap);
    const auto hint = [](const QString &text) {
        return new Label(Type::Secondary, Color::Faint, text, Label::Overflow::Wrap);
    };
    return new Pane(Color::Canvas, Qt::TopEdge,
                    column({6, {0, 16, 0, 0}},
                           {makeCodingAgents(),
                            row({8}, {new Label(Type::Interface, Color::Muted, tr("No agent at hand?")),
                                      textButton(demo, ButtonKind::Link), Stretch{}}),
                            hint(tr("The demo follows a script on this computer; no model is involved. "
                                    "You can also drop a recording or a captured stream on this window.")),
                            row({8, {0, 8, 0, 0}},
                                {new Label(Type::Interface, Color::Muted, tr("Building your own front end?")),
                                 textButton(tap, ButtonKind::Link), Stretch{}})}));
}

} // namespace sightglass
