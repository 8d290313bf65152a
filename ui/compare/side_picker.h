#pragma once

#include "core/compare/side.h"
#include "core/store/thread_record.h"
#include "ui/widgets/background_work.h"

#include <QWidget>

class QComboBox;

namespace sightglass {

class Workspace;

/// Chooses one side of a comparison: a thread or a file, and a run of it.
class SidePicker : public QWidget
{
    Q_OBJECT

public:
    /// A journal as it stood when it was read.
    struct Source {
        Recording recording;
        std::vector<RunChoice> runs;
    };

    /// `letter` names the side.
    SidePicker(Workspace &workspace, const QString &letter);

    /// Reads the thread, and then chooses the run that its chat shows.
    void chooseThread(ThreadKey key);
    /// Takes what the other has read, and chooses the run of that number, or none for 0.
    void copy(const SidePicker &other, size_t run);

    /// 0 for a file that was chosen here.
    ThreadKey threadKey() const { return m_thread; }
    /// Null until something has been read.
    const std::shared_ptr<const Source> &source() const { return m_source; }
    /// Its number; 0 if none is chosen.
    size_t run() const;
    bool isReading() const { return m_request != nullptr; }
    /// Why what was chosen last could not be read, or not all of it.
    const QString &trouble() const { return m_trouble; }

signals:
    /// The choice has changed, or reading has begun or ended.
    void changed();
    /// Comes before changed() when it was the user who chose.
    void picked();

private:
    void chooseFile(const QString &path);
    void beginReading(ThreadKey thread, const QString &title);
    void index(const std::function<Result<Recording>()> &read, size_t shownRun);
    void offerSources();
    void offerRuns(size_t chosen);

    Workspace &m_workspace;
    QComboBox *m_sources;
    QComboBox *m_runs;
    ThreadKey m_thread = 0;
    QString m_title;
    QString m_trouble;
    std::shared_ptr<const Source> m_source;
    std::unique_ptr<QObject> m_request; ///< The context of the reading that is under way.
    BackgroundWork m_work;
};

} // namespace sightglass
