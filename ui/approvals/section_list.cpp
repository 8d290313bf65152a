#include "ui/approvals/section_list.h"

#include "core/inbox/approval_service.h"
#include "core/journal/clock.h"
#include "core/workspace/workspace.h"
#include "ui/approvals/parts.h"
#include "ui/theme/wording.h"
#include "ui/widgets/entry_list.h"

namespace sightglass {
namespace {

QString countOrNothing(qint64 count)
{
    return count > 0 ? numberText(count) : QString();
}

} // namespace

QString nameOf(Section section)
{
    const std::array names{SectionList::tr("Waiting"), SectionList::tr("Answered"),
                           SectionList::tr("Expired"), SectionList::tr("Rules")};
    return names[size_t(section)];
}

SectionList::SectionList(ApprovalService &approvals)
    : Pane(Color::Chrome)
    , m_approvals(approvals)
    , m_sectionModel(new EntryModel(this))
    , m_connectionModel(new EntryModel(this))
    , m_sections(new EntryList(m_sectionModel))
    , m_connections(new EntryList(m_connectionModel))
{
    m_sections->setAccessibleName(tr("Sections"));
    m_connections->setAccessibleName(tr("Connections to show"));
    setZoomedHeight(m_sections, 4 * 30 + 8);
    setLayout(
        column({8, {8, 12, 8, 8}}, {m_sections, row({.margins = {12, 0, 0, 0}}, {heading(tr("Connections"))}),
                                    Grow{m_connections}}));

    connect(m_sections, &EntryList::rowChosen, this, [this](int row) { emit sectionChosen(Section(row)); });
    connect(m_connections, &EntryList::rowChosen, this, [this](int row) {
        m_connectionId = m_connectionIds.value(row);
        emit connectionChosen();
    });
    // Counting passes over every pause, so a burst of changes is counted once.
    m_refreshTimer.setSingleShot(true);
    connect(&m_refreshTimer, &QTimer::timeout, this, &SectionList::refresh);
    const auto refreshSoon = [this] { m_refreshTimer.start(0); };
    connect(&approvals.queue(), &ApprovalQueue::changed, this, refreshSoon);
    connect(&approvals, &ApprovalService::rulesChanged, this, refreshSoon);
    connect(&approvals.workspace().connections(), &Connections::changed, this, refreshSoon);
    connect(&approvals.workspace().connections(), &Connections::healthChanged, this, refreshSoon);
    refresh();
}

void SectionList::markCurrent(Section section)
{
    m_sections->setCurrentIndex(m_sectionModel->index(int(section)));
}

void SectionList::showAllConnections()
{
    m_connectionId.clear();
    refresh();
    emit connectionChosen();
}

void SectionList::refresh()
{
    const double now = currentTime();
    QHash<QString, int> waitingOn;
    int waiting = 0;
    int expired = 0;
    for (const auto &[id, pending] : m_approvals.queue().all()) {
        if (pending.isWaiting() && pending.hasExpired(now)) {
            ++expired;
        } else if (pending.isWaiting()) {
            ++waiting;
            ++waitingOn[pending.connectionId];
        }
    }
    const auto entryFor = [](Section section, Icon icon, qint64 count) {
        return ListEntry{
            .title = nameOf(section), .trailing = countOrNothing(count), .icon = icon, .hue = Color::Muted};
    };
    m_sectionModel->setEntries(
        {entryFor(Section::Waiting, Icon::ShieldAlert, waiting),
         entryFor(Section::Answered, Icon::CircleCheck, m_approvals.queue().decisionCount()),
         entryFor(Section::Expired, Icon::Clock, expired),
         entryFor(Section::Rules, Icon::ListChecks, qint64(m_approvals.rules().size()))});

    const Connections &connections = m_approvals.workspace().connections();
    QList<ListEntry> entries{{.title = tr("All connections"), .icon = Icon::Plug}};
    m_connectionIds = QStringList{QString()};
    for (const Connection &connection : connections.all()) {
        const Health health = connections.health(connection.id);
        const bool isFailing = health.state == Health::State::Failing;
        entries.append({.title = connection.name,
                        .trailing = countOrNothing(waitingOn.value(connection.id)),
                        .toolTip = health.reason,
                        .icon = isFailing ? Icon::TriangleAlert : Icon::Bot,
                        .hue = isFailing ? Color::Danger : Color::Faint});
        m_connectionIds << connection.id;
    }
    m_connectionModel->setEntries(entries);
    if (!m_connectionIds.contains(m_connectionId))
        return showAllConnections();
    m_connections->setCurrentIndex(m_connectionModel->index(int(m_connectionIds.indexOf(m_connectionId))));
    emit waitingCountChanged(waiting);
}

} // namespace sightglass
