#pragma once

#include "core/debugger/timeline.h"
#include "ui/widgets/entry_model.h"

namespace sightglass {

/// What a program was sent and wrote, as the rows of an EntryList.
class MessageModel : public QAbstractListModel
{
    Q_OBJECT

public:
    MessageModel(const Timeline &timeline, QObject *parent);

    void setListsNotifications(bool lists);
    /// Takes in the messages that the timeline has gained.
    void catchUp();

    const WireMessage &messageAt(int row) const { return m_timeline.messages()[m_rows[size_t(row)]]; }
    /// The first message that leads to `position` or beyond, or else the last; -1 if there is none.
    int rowAt(Position position) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

private:
    QString titleOf(const WireMessage &message) const;
    QString pairingOf(const WireMessage &message) const;

    const Timeline &m_timeline;
    std::vector<size_t> m_rows;
    size_t m_readCount = 0;
    bool m_listsNotifications = true;
};

} // namespace sightglass
