#include "ui/compare/side_picker.h"

#include "core/format_message.h"
#include "core/workspace/workspace.h"
#include "ui/compare/thread_reading.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QFileInfo>

namespace sightglass {
namespace {

using Source = SidePicker::Source;

constexpr qsizetype mostThreads = 50;
constexpr qsizetype longestLabel = 60;

QComboBox *makeBox(const QString &name)
{
    auto *box = new QComboBox;
    box->setAccessibleName(name);
    box->setPlaceholderText(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return box;
}

QString labelOf(const RunChoice &choice)
{
    QStringList facts{SidePicker::tr("Run %1").arg(choice.run.number)};
    if (choice.run.outcome != Outcome::Success)
        facts << (choice.run.stoppedByUser ? QObject::tr("stopped")
                                           : QString::fromUtf8(nameOf(choice.run.outcome)));
    if (!choice.message.empty())
        facts << QString::fromStdString(choice.message).simplified();
    return facts.join(" · ");
}

Result<std::shared_ptr<const Source>> sourceOf(Result<Recording> recording)
{
    const Result<std::string> protocol = recording ? protocolOf(*recording) : recording.error();
    if (!protocol)
        return protocol.error();
    recording->protocol = *protocol;
    Result<std::vector<RunChoice>> runs = runChoicesOf(*recording);
    if (!runs)
        return runs.error();
    return std::make_shared<const Source>(Source{std::move(*recording), std::move(*runs)});
}

} // namespace

SidePicker::SidePicker(Workspace &workspace, const QString &letter)
    : m_workspace(workspace)
    , m_sources(makeBox(tr("Thread %1").arg(letter)))
    , m_runs(makeBox(tr("Run %1").arg(letter)))
{
    QAction *open = makeAction(this, tr("Open a recording as %1").arg(letter), {}, Icon::Folder);
    setLayout(row({8, {16, 8, 12, 8}}, {new Label(Type::PaneTitle, Color::Muted, letter), Grow{m_sources},
                                        Grow{m_runs}, iconButton(open)}));
    connect(open, &QAction::triggered, this, [this, open] {
        chooseFilesToOpen(this, open->text(), [this](const QString &path) {
            emit picked();
            chooseFile(path);
        });
    });
    connect(m_sources, &QComboBox::activated, this, [this] {
        if (const ThreadKey key = m_sources->currentData().toLongLong()) {
            emit picked();
            chooseThread(key);
        }
    });
    connect(m_runs, &QComboBox::activated, this, &SidePicker::picked);
    connect(m_runs, &QComboBox::activated, this, &SidePicker::changed);
}

void SidePicker::chooseThread(ThreadKey key)
{
    ThreadSession *thread = m_workspace.openThread(key, Workspace::Opening::Quietly);
    beginReading(key, thread ? thread->title() : QString());
    if (!thread)
        return index([] { return Error{formatMessage(QObject::tr("That thread has been deleted."))}; }, 0);
    connect(thread, &QObject::destroyed, m_request.get(), [this] {
        index(
            [] {
                return Error{formatMessage(QObject::tr("That thread was closed before it had been read."))};
            },
            0);
    });
    readOnceLoaded(*thread, m_request.get(), [this](const Recording &recording, size_t shownRun) {
        index([recording] { return recording; }, shownRun);
    });
}

void SidePicker::copy(const SidePicker &other, size_t run)
{
    m_work.abandon();
    m_request.reset();
    m_thread = other.m_thread;
    m_title = other.m_title;
    m_source = other.m_source;
    m_trouble.clear();
    offerSources();
    offerRuns(run);
}

size_t SidePicker::run() const
{
    return m_runs->currentData().toULongLong();
}

void SidePicker::chooseFile(const QString &path)
{
    beginReading(0, QFileInfo(path).fileName());
    index([path] { return readRecordingFile(path.toStdString()); }, 0);
}

void SidePicker::beginReading(ThreadKey thread, const QString &title)
{
    m_work.abandon();
    m_request = std::make_unique<QObject>();
    m_thread = thread;
    m_title = title;
    m_source.reset();
    m_trouble.clear();
    offerSources();
    offerRuns(0);
    emit changed();
}

void SidePicker::index(const std::function<Result<Recording>()> &read, size_t shownRun)
{
    m_work.start([read] { return sourceOf(read()); },
                 [this, shownRun](const Result<std::shared_ptr<const Source>> &source) {
                     m_request.reset();
                     m_source = source ? *source : nullptr;
                     if (!source)
                         m_trouble = QString::fromStdString(source.error().message);
                     else if (const auto warnings = m_source->recording.journal->warnings();
                              !warnings.empty())
                         m_trouble = m_title + ": " + QString::fromStdString(warnings.front());
                     offerRuns(shownRun > 0 || !m_source ? shownRun : m_source->runs.size());
                     emit changed();
                 });
}

void SidePicker::offerSources()
{
    QList<ThreadRecord> records = m_workspace.threadIndex().records().values();
    records.removeIf([this](const ThreadRecord &record) {
        return record.key == m_thread || (!record.isFile() && record.protocol.isEmpty());
    });
    std::ranges::sort(records, std::greater(), [](const ThreadRecord &record) {
        return std::pair(record.isFile(), record.updatedAt);
    });
    m_sources->clear();
    m_sources->addItem(m_title.left(longestLabel), m_thread);
    for (const ThreadRecord &record : records.mid(0, mostThreads))
        m_sources->addItem(record.title.left(longestLabel) + " · " + ageText(record.updatedAt), record.key);
    m_sources->setCurrentIndex(0);
}

void SidePicker::offerRuns(size_t chosen)
{
    m_runs->clear();
    for (const RunChoice &choice : m_source ? std::span(m_source->runs) : std::span<const RunChoice>())
        m_runs->addItem(labelOf(choice), qulonglong(choice.run.number));
    m_runs->setCurrentIndex(int(chosen) - 1);
    m_runs->setEnabled(m_runs->count() > 0);
}

} // namespace sightglass
