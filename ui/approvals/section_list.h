#pragma once

#include "ui/widgets/layout.h"

#include <QTimer>

namespace sightglass {

class ApprovalService;
class EntryList;
class EntryModel;

enum class Section { Waiting, Answered, Expired, Rules };

QString nameOf(Section section);

/// The left-hand pane: the sections with their counts, and the connections to narrow them to.
class SectionList : public Pane
{
    Q_OBJECT

public:
    explicit SectionList(ApprovalService &approvals);

    void markCurrent(Section section);
    /// Empty for all.
    QString connectionId() const { return m_connectionId; }
    void showAllConnections();

signals:
    void sectionChosen(sightglass::Section section);
    void connectionChosen();
    void waitingCountChanged(int count);

private:
    void refresh();

    ApprovalService &m_approvals;
    EntryModel *m_sectionModel;
    EntryModel *m_connectionModel;
    EntryList *m_sections;
    EntryList *m_connections;
    QStringList m_connectionIds; ///< By row.
    QString m_connectionId;
    QTimer m_refreshTimer;
};

} // namespace sightglass
