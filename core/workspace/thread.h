#pragma once

#include "core/clients/connection.h"
#include "core/clients/user_message.h"
#include "core/replay/summary.h"
#include "core/store/thread_record.h"
#include "core/transcript/change_set.h"
#include "core/workspace/held_answers.h"
#include "core/workspace/journal_view.h"

#include <QObject>

namespace sightglass {

class AnswerLedger;
class Client;
class Pipeline;
struct Report;
struct StoredJournal;

/// One conversation, live or from a file. It lives on the GUI thread; its pipeline runs on a worker
/// and reports at most once a frame.
class Thread : public QObject
{
    Q_OBJECT

public:
    Thread(ThreadKey key, Connection connection, QObject *parent);
    /// Starts reading a recording or a capture.
    Thread(ThreadKey key, const QString &path, QObject *parent);
    ~Thread() override;

    ThreadKey key() const { return m_key; }
    /// The one it was given, the file's title or name, or "New thread".
    QString title() const;
    void setTitle(const QString &title);
    /// Null for a file, which is read-only.
    const Connection *connection() const;
    /// Takes effect from the next request, so that a wrong URL or a missing header can be mended.
    void setConnection(Connection connection);
    const Summary &summary() const;
    const std::vector<Row> &rows() const { return m_rows; }
    /// From the moment a command is accepted until its run has ended, or while loading.
    bool isBusy() const;
    ThreadStatus status() const;
    /// How much of a file that is loading has been replayed, from 0 to 1.
    double loadedShare() const { return m_loadedShare; }
    /// Whether the journal has a newer run than those shown, on another branch.
    bool showsOlderBranch() const { return m_history.isOlderBranch; }

    /// Refused while busy, read-only or waiting for an answer; the caller then keeps the text.
    Result<> send(const UserMessage &message);
    /// Answers are held until every waiting question has one, and then go back together.
    Result<> answer(const Answer &answer);
    /// One for each waiting question, in place of any that are held.
    Result<> answerAll(const std::vector<Answer> &answers);
    /// False while the summary may still list questions that have just been answered.
    bool canBeAnswered() const;
    /// It must outlive the thread, or be replaced in time. Without one, answers are not recorded.
    void setLedger(AnswerLedger *ledger) { m_ledger = ledger; }
    const AnswerLedger *ledger() const { return m_ledger; }
    /// The answers that are being held.
    const std::vector<Answer> &heldAnswers() const;
    /// After a failure, or while Summary::canContinue: goes on from there, or sends the last request again.
    Result<> retry();

    // Each of these three makes another attempt at the turn that `row` lies in, and keeps the earlier ones.
    /// The message keeps its attachments.
    Result<> edit(RowId row, const QString &text);
    Result<> regenerate(RowId row);
    Result<> fork(RowId row, const CheckpointRow &checkpoint);
    /// Regenerates, or with a `checkpoint` forks, with the state changed from `before` to `after`.
    Result<> runAgain(RowId row, const std::string &checkpoint, const Json &before, const Json &after);
    /// Null if the row is not in a turn of the branch that is shown.
    const TurnStart *turnOf(RowId row) const { return m_history.turnOf(row); }
    /// `row` has the Attempt, and `number` counts from 1. Works on a file too, but not while busy.
    Result<> showAttempt(RowId row, size_t number);

    /// Makes a new thread the one that the server keeps under this id. See ProtocolInfo::hasThreads.
    Result<> loadFromServer(const QString &threadId);
    void stop();
    /// Writes the journal so far as a recording, then emits saved() or failed().
    void saveRecording(const QString &path);
    void saveMarkdown(const QString &path);
    void readJournal(JournalJob job);

    // A stored thread comes back in three steps, and is loading from the first until it has been replayed.
    void beginRestoring();
    bool isRestoring() const { return m_isRestoring; }
    void showCachedRows(std::vector<Row> rows);
    void restore(StoredJournal journal);
    /// While held, a thread neither sends nor receives.
    void setHeld(bool held);

signals:
    /// For the journal: each entry that was not restored from it.
    void entryMade(const sightglass::Entry &entry);
    void rowsChanged(const sightglass::ChangeSet &changes);
    /// The summary, the title, the held answers or isBusy() has changed.
    void statusChanged();
    void saved(const QString &path);
    /// Something outside any run went wrong, such as reading or writing a file.
    void failed(const QString &message);

private:
    enum class Task { None, Reading, Running };

    Thread(ThreadKey key, QObject *parent);

    Result<> prepareCommand();
    Result<TurnStart> prepareAttempt(RowId row);
    Result<> openClient();
    Result<> commandGiven(Result<> result, Task task = Task::Running);
    void announceStatus();
    Result<> sendHeldAnswers();
    Result<> sendOnceRecorded(const std::vector<Answer> &answers, const std::function<Result<>()> &command);
    void record(const Entry &entry);
    void pace();
    void apply(const Report &report);
    void finishRestoring(const Report &report);
    void changeRows(const ChangeSet &changes);

    ThreadKey m_key;
    std::optional<Connection> m_connection;
    QString m_title;
    std::vector<Row> m_rows;
    Summary m_summary;
    History m_history;
    HeldAnswers m_heldAnswers;
    size_t m_entriesBeforeCommand = 0; ///< A summary of no more entries predates the last command.
    double m_loadedShare = 0;
    int64_t m_lastRestoredLink = 0;
    Result<> m_soundness; ///< Of the stored journal.
    Task m_task = Task::None; ///< Of the last command, until the thread has settled.
    bool m_hasJournal = false; ///< Its first entry fixes the protocol.
    bool m_isRestoring = false;
    bool m_isHeld = false;
    bool m_awaitsLedger = false;
    AnswerLedger *m_ledger = nullptr;
    std::unique_ptr<Pipeline> m_pipeline;
    std::unique_ptr<Client> m_client; ///< Made by the first command.
};

} // namespace sightglass
