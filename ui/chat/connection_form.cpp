#include "ui/chat/connection_form.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace sightglass {
namespace {

Label *errorLabel()
{
    auto *label = new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap);
    label->hide();
    return label;
}

QPlainTextEdit *codeField(const QString &name, const QString &example, int height)
{
    auto *field = new QPlainTextEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(example);
    field->setTabChangesFocus(true);
    setZoomedHeight(field, height);
    followTheme(field, [field] { field->setFont(theme().font(Type::Data)); });
    return field;
}

QLayout *labelled(QWidget *field, const QString &hint, Label *error)
{
    return column({6}, {row({8}, {new Label(Type::InterfaceMedium, Color::Text, field->accessibleName()),
                                  new Label(Type::Secondary, Color::Faint, hint), Stretch{}}),
                        field, error});
}

QString headersText(const QList<Header> &headers)
{
    QStringList lines;
    for (const Header &header : headers)
        lines << header.name + ": " + header.value;
    return lines.join('\n');
}

QString toolsText(const QList<ClientTool> &tools)
{
    Json list = Json::array();
    for (const ClientTool &tool : tools) {
        list.append(Json::object({{"name", tool.name.toStdString()},
                                  {"description", tool.description.toStdString()},
                                  {"parameters", tool.parameters}}));
    }
    return tools.isEmpty() ? QString() : QString::fromStdString(list.serialize(Json::Layout::Indented));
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
            return Error{ConnectionForm::tr("Line %1: ").arg(index + 1).toStdString()
                         + header.error().message};
        headers.append(*header);
    }
    return headers;
}

Result<QList<ClientTool>> readTools(const QString &text)
{
    return text.trimmed().isEmpty() ? QList<ClientTool>() : parseClientTools(text);
}

template <typename T>
void report(const Result<T> &result, Label *error, QWidget *field)
{
    error->showText(result ? QString() : QString::fromStdString(result.error().message));
    if (!result)
        field->setFocus();
}

} // namespace

ConnectionForm::ConnectionForm()
    : m_submit(makeAction(this, {}, tr("Ctrl+Return")))
    , m_fold(makeAction(this, tr("Headers and tools")))
    , m_url(new QLineEdit)
    , m_urlError(errorLabel())
    , m_headers(codeField(tr("Headers"), "Authorization: Bearer …", 72))
    , m_headersError(errorLabel())
    , m_tools(codeField(tr("Client-side tools"),
                        R"([{"name": "confirm", "description": "…", "parameters": {}}])", 104))
    , m_toolsError(errorLabel())
{
    m_url->setAccessibleName(tr("Agent URL"));
    m_url->setPlaceholderText("http://localhost:8000/agent");
    QToolButton *submitButton = textButton(m_submit, ButtonKind::Primary);
    setZoomedHeight(submitButton, metrics::inputHeight);
    m_foldOut = widgetOf(column(
        {16}, {labelled(m_headers, tr("Name: value, one on each line"), m_headersError),
               labelled(m_tools, tr("JSON. The agent calls them; you type the result"), m_toolsError)}));
    setLayout(column({8}, {row({8}, {Grow{m_url}, submitButton}), m_urlError,
                           row({}, {textButton(m_fold, ButtonKind::Quiet), Stretch{}}), m_foldOut}));
    setFocusProxy(m_url);
    setUnfolded(false);

    connect(m_url, &QLineEdit::returnPressed, this, &ConnectionForm::submit);
    connect(m_url, &QLineEdit::textEdited, m_urlError, &QWidget::hide);
    connect(m_submit, &QAction::triggered, this, &ConnectionForm::submit);
    connect(m_fold, &QAction::triggered, this, [this] { setUnfolded(m_foldOut->isHidden()); });
}

void ConnectionForm::present(const Connection &connection, const QString &submitText)
{
    m_original = connection;
    m_submit->setText(submitText);
    m_url->setText(connection.url.toString());
    m_headers->setPlainText(headersText(connection.headers));
    m_tools->setPlainText(toolsText(connection.tools));
    for (Label *error : {m_urlError, m_headersError, m_toolsError})
        error->hide();
    setUnfolded(!connection.url.isEmpty());
}

void ConnectionForm::setUrlText(const QString &text)
{
    m_url->setText(text);
}

void ConnectionForm::submit()
{
    const Result<QUrl> url = parseAgentUrl(m_url->text());
    const Result<QList<Header>> headers = readHeaders(m_headers->toPlainText());
    const Result<QList<ClientTool>> tools = readTools(m_tools->toPlainText());
    if (!headers || !tools)
        setUnfolded(true);
    // From the bottom up, so that the focus ends on the first field at fault.
    report(tools, m_toolsError, m_tools);
    report(headers, m_headersError, m_headers);
    report(url, m_urlError, m_url);
    if (!url || !headers || !tools)
        return;

    Connection connection = *url == m_original.url ? m_original : Connection{agentNameOf(*url), *url};
    connection.id = m_original.id;
    connection.headers = *headers;
    connection.tools = *tools;
    emit submitted(connection);
}

void ConnectionForm::showError(const QString &text)
{
    m_urlError->showText(text);
}

void ConnectionForm::setUnfolded(bool unfolded)
{
    m_foldOut->setVisible(unfolded);
    m_fold->setIcon(themedIcon(unfolded ? Icon::ChevronDown : Icon::ChevronRight));
}

} // namespace sightglass
