#include "ui/debugger/session_pane.h"

#include "core/json/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPlainTextEdit>

namespace sightglass {

SessionPane::SessionPane(DebugSession &session)
    : m_session(session)
{
    for (const auto signal : {&DebugSession::grew, &DebugSession::moved}) {
        connect(&session, signal, this, [this] {
            if (isVisible())
                refresh();
        });
    }
}

void SessionPane::showEvent(QShowEvent *)
{
    refresh();
}

Color hueOf(Family family)
{
    constexpr std::array hues{Color::Accent,  Color::Reasoning, Color::Tool,
                              Color::Success, Color::Muted,     Color::Faint};
    return hues.at(size_t(family));
}

QString textOf(std::string_view bytes)
{
    return QString::fromStdString(toValidUtf8(bytes));
}

QString sizeText(size_t bytes)
{
    constexpr double kilo = 1000;
    const auto size = double(bytes);
    if (size < kilo)
        return QString("%1 B").arg(bytes);
    return size < kilo * kilo ? QString("%1 kB").arg(size / kilo, 0, 'f', 1)
                              : QString("%1 MB").arg(size / kilo / kilo, 0, 'f', 1);
}

void appendWords(std::string &summary, const Json &object)
{
    for (const auto &[key, value] : object.members()) {
        if (summary.size() >= longestSummary || key.ends_with("id") || key.ends_with("Id")
            || key == "jsonrpc")
            continue;
        if (!value.string().empty())
            summary.append(summary.empty() ? "" : " · ").append(abbreviated(value.string(), longestSummary));
        appendWords(summary, value);
    }
}

QPlainTextEdit *dataBox(const QString &accessibleName)
{
    auto *box = new QPlainTextEdit;
    box->setAccessibleName(accessibleName);
    box->setReadOnly(true);
    box->setTabChangesFocus(true);
    box->setWordWrapMode(QTextOption::WrapAnywhere);
    followTheme(box, [box] { box->setFont(theme().font(Type::Data)); });
    return box;
}

void setBoxText(QPlainTextEdit *box, const QString &text)
{
    if (box->toPlainText() != text)
        box->setPlainText(text);
}

void copyBytes(const std::string &bytes)
{
    auto *data = new QMimeData;
    data->setData("text/plain", QByteArray::fromStdString(bytes));
    QGuiApplication::clipboard()->setMimeData(data);
}

} // namespace sightglass
