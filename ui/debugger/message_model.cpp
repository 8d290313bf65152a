#include "ui/debugger/message_model.h"

#include "core/json/text.h"
#include "ui/debugger/session_pane.h"
#include "ui/theme/wording.h"

namespace sightglass {

MessageModel::MessageModel(const Timeline &timeline, QObject *parent)
    : QAbstractListModel(parent)
    , m_timeline(timeline)
{
}

void MessageModel::setListsNotifications(bool lists)
{
    beginResetModel();
    m_listsNotifications = lists;
    m_rows.clear();
    m_readCount = 0;
    endResetModel();
    catchUp();
}

void MessageModel::catchUp()
{
    std::vector<size_t> more;
    for (; m_readCount < m_timeline.messages().size(); ++m_readCount) {
        const WireMessage &message = m_timeline.messages()[m_readCount];
        if (m_listsNotifications || message.kind != WireMessage::Kind::Notification)
            more.push_back(m_readCount);
        if (const auto request =
                message.partner ? std::ranges::lower_bound(m_rows, *message.partner) : m_rows.end();
            request != m_rows.end()) {
            const QModelIndex answered = index(int(request - m_rows.begin()));
            emit dataChanged(answered, answered);
        }
    }
    if (more.empty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + int(more.size()) - 1);
    m_rows.insert(m_rows.end(), more.begin(), more.end());
    endInsertRows();
}

int MessageModel::rowAt(Position position) const
{
    const auto found = std::ranges::lower_bound(
        m_rows, position, {}, [this](size_t index) { return m_timeline.messages()[index].position; });
    return std::min(int(found - m_rows.begin()), rowCount() - 1);
}

int MessageModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant MessageModel::data(const QModelIndex &index, int role) const
{
    using Kind = WireMessage::Kind;
    if (!index.isValid() || role == ListEntry::isTallRole)
        return index.isValid() ? QVariant(false) : QVariant();
    const WireMessage &message = messageAt(index.row());
    ListEntry entry{.title = titleOf(message), .trailing = pairingOf(message)};
    const bool isOurs = message.sender == WireMessage::Sender::Client;
    entry.toolTip = isOurs ? tr("To the agent") : tr("From the agent");
    entry.icon = message.kind == Kind::StandardError ? Icon::Terminal
               : isOurs                              ? Icon::ArrowUp
                                                     : Icon::ArrowDown;
    entry.hue = message.kind == Kind::Error         ? Color::Danger
              : message.kind == Kind::Text          ? Color::Warning
              : message.kind == Kind::StandardError ? Color::Faint
              : isOurs                              ? Color::Accent
                                                    : Color::Success;
    return entry.data(role);
}

QString MessageModel::titleOf(const WireMessage &message) const
{
    const auto shortened = [](std::string_view text) {
        return textOf(abbreviated(text, longestSummary)).simplified();
    };
    switch (message.kind) {
    case WireMessage::Kind::Request:
        return shortened(message.method);
    case WireMessage::Kind::Notification: {
        // Most have the same method.
        std::string summary = message.method;
        appendWords(summary, Json::parseOrAbsent(m_timeline.textOf(message))["params"]);
        return shortened(summary);
    }
    case WireMessage::Kind::Result:
        return message.partner ? tr("Result of %1").arg(shortened(message.method)) : tr("Result");
    case WireMessage::Kind::Error:
        return message.partner ? tr("Error of %1").arg(shortened(message.method)) : tr("Error");
    case WireMessage::Kind::Start:
        return tr("%1 starts")
            .arg(shortened(Json::parseOrAbsent(m_timeline.textOf(message))["program"].string()));
    case WireMessage::Kind::End:
        if (m_timeline.textOf(message).empty())
            return message.sender == WireMessage::Sender::Client ? tr("The program is told to end")
                                                                 : tr("The program ends");
        break;
    case WireMessage::Kind::Text:
    case WireMessage::Kind::StandardError:
        break;
    }
    return shortened(m_timeline.textOf(message));
}

QString MessageModel::pairingOf(const WireMessage &message) const
{
    constexpr size_t longestId = 16;
    if (message.kind == WireMessage::Kind::StandardError)
        return tr("stderr");
    if (message.kind == WireMessage::Kind::Text)
        return tr("not JSON-RPC");
    if (message.id.empty())
        return {};
    const QString id = '#' + textOf(abbreviated(message.id, longestId));
    if (!message.partner)
        return (message.kind == WireMessage::Kind::Request ? tr("%1 · no response") : tr("%1 · no request"))
            .arg(id);
    const double wait = std::abs(m_timeline.messages()[*message.partner].at - message.at);
    return message.at > 0 ? id + " · " + durationText(wait) : id;
}

} // namespace sightglass
