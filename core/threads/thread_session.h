#pragma once

#include "core/clients/capabilities.h"
#include "core/clients/connection.h"
#include "core/clients/user_message.h"
#include "core/threads/entry_source.h"
#include "core/threads/held_answers.h"
#include "core/threads/journal_view.h"
#include "core/threads/new_attempt.h"
#include "core/threads/row_table.h"
#include "core/transcript/change_set.h"
#include "core/transcript/summary.h"

#include <QHash>
#include <QObject>

namespace sightglass {

class AnswerLedger;
class Client;
class ClientSource;
class Replay;
class ReplayRunner;
class ThreadJournal;
struct ActivityChange;
struct Report;
struct StoredJournal;
namespace a2ui {
struct Action;
}

/// For a session with nobody at the keyboard.
struct Unattended {
    bool isStrict = false; ///< See ReplayOptions::strict.
};

/// One open conversation: a source of entries, their replay, and the questions that wait. It lives on the GUI
/// thread. The replay runs on a worker, and reports at most once a frame.
class ThreadSession : public QObject
{
    Q_OBJECT

public:
    enum class State {
        Restoring, ///< Its stored journal is being replayed.
        Loading, ///< So is a file, a server's thread or another attempt.
        Idle,
        Running,
        Waiting, ///< For answers, after a run or within one.
    };

    ThreadSession(ThreadKey key, Connection connection, QObject *parent,
                  std::optional<Unattended> unattended = {});
    /// Starts reading a recording or a capture.
    ThreadSession(ThreadKey key, const QString &path, QObject *parent);
    ~ThreadSession() override;

    ThreadKey key() const { return m_key; }
    /// The one it was given, the file's title or name, or "New thread".
    QString title() const;
    void setTitle(const QString &title);
    /// Null for a file, which is read-only.
    const Connection *connection() const { return m_connection ? &*m_connection : nullptr; }
    /// Takes effect from the next request, so that a wrong URL or a missing header can be mended.
    void setConnection(Connection connection);
    /// Why nothing can be sent or answered; empty if it can.
    QString whyReadOnly() const;
    /// Its conversation is another app's, and reaches it through appendTapEntry().
    bool isTapped() const { return m_connection && m_connection->tapPort; }
    /// False for a file.
    bool has(Capability capability) const;
    State state() const { return m_state; }
    const Summary &summary() const { return m_summary; }
    const std::vector<Row> &rows() const { return m_rows.rows(); }
    const RowTable &rowTable() const { return m_rows; }
    /// From the moment a command is accepted until its run has ended, or while loading. With
    /// Capability::UnaskedRuns, it takes messages whatever its agents are doing.
    bool isBusy() const;
    ThreadStatus status() const;
    /// It has lost its run or its source, and is trying to get back to it.
    bool isReconnecting() const;
    /// Those that have work in flight, as agentActivityChanged() has named them.
    QStringList activeAgents() const;
    bool hasActiveAgents() const { return !m_activeAgents.isEmpty(); }
    /// How much of a file that is loading has been replayed, from 0 to 1.
    double loadedShare() const { return m_loadedShare; }
    /// Whether the journal has a newer run than those shown, on another branch.
    bool showsOlderBranch() const { return m_history.isOlderBranch; }

    /// Refused while busy, read-only or waiting for an answer; the caller then keeps the text.
    Result<> send(const UserMessage &message);
    /// The same for a button of a surface.
    Result<> act(const a2ui::Action &action);
    /// Journals what the user entered in the surface of that row. It is allowed at any time.
    void editSurface(RowId row, const std::string &path, const Json &value);
    /// An answer within a run leaves at once. Others are held until every waiting question has one.
    Result<> answer(const Answer &answer);
    /// One for each waiting question, in place of any that are held.
    Result<> answerAll(const std::vector<Answer> &answers);
    /// False while the summary may still list questions that have just been answered.
    bool canBeAnswered() const;
    /// It must outlive the thread, or be replaced in time. Without one, answers are not recorded.
    void setLedger(AnswerLedger *ledger) { m_ledger = ledger; }
    AnswerLedger *ledger() const { return m_ledger; }
    /// The answers that are being held.
    const std::vector<Answer> &heldAnswers() const { return m_heldAnswers.all(); }
    /// After a failure, or while Summary::canContinue: goes on from there, or sends the last request again.
    Result<> retry();
    /// How much longer retry() is refused, because the server has asked for a wait.
    std::chrono::seconds retryWait() const;

    Result<> attempt(const NewAttempt &wanted);
    /// Null if the row is not in a turn of the branch that is shown.
    const TurnStart *turnOf(RowId row) const { return m_history.turnOf(row); }
    /// `row` has the Attempt, and `number` counts from 1. Works on a file too, but not while busy.
    /// With the number 0, `row` is any row of the attempt that is wanted.
    Result<> showAttempt(RowId row, size_t number);

    /// Makes a new thread the one that the server keeps under this id. See Capability::ServerThreads.
    Result<> loadFromServer(const QString &threadId);
    /// Starts the agent, so that it says what it offers. It is tried once, and only with Capability::Wakes.
    void wake();
    /// Its journal holds only what waking and choosing have brought, which is not worth keeping.
    bool isOnlyAwake() const { return m_isOnlyAwake; }
    /// For one of SessionInfo::settings. It is allowed during a run.
    Result<> choose(const std::string &setting, const std::string &choice);
    /// Starts watching the source, or starts again. Does nothing without Capability::LastingLink.
    void attach();
    void setOnScreen(bool isOnScreen);
    void appendTapEntry(const std::string &protocol, const Entry &entry);
    /// Stops its run. With Capability::UnaskedRuns it stops watching, and the agents work on.
    void stop();
    /// Whether there is work going on that stopAgent() can end.
    bool canStopAgent() const;
    /// What the user means by Stop: it stops a run, and interrupts an agent that is watched.
    void stopAgent();
    /// Writes the journal so far as a recording, then emits saved() or failed().
    void saveRecording(const QString &path);
    void saveMarkdown(const QString &path);
    /// For whoever stores what entryMade() gives. A file has no use for it.
    ThreadJournal &journal();
    void readJournal(JournalJob job);
    /// Waits for the worker. For when the event loop has ended, so that no entry can follow.
    Replay &finishedReplay();

    // A stored thread comes back in three steps, and is loading from the first until it has been replayed.
    void beginRestoring();
    void showCachedRows(std::vector<Row> rows);
    void restore(StoredJournal journal, std::vector<Secret> secrets = {});
    /// While blocked, a thread neither sends nor receives.
    void setBlocked(bool isBlocked);

signals:
    /// For the journal: each entry that was not restored from it.
    void entryMade(const sightglass::Entry &entry);
    /// For the keychain: the journal has only its stand-in.
    void secretEntered(const sightglass::Secret &secret);
    /// The connection's protocol was a guess, and the server has shown what it speaks.
    void protocolFound(const QString &protocol);
    void rowsChanged(const sightglass::ChangeSet &changes);
    /// The state, the summary, the title, the held answers or isBusy() has changed.
    void statusChanged();
    /// An agent has got work in flight, or has none left: it is emitted only when `active` flips. The name is
    /// empty for the agent that the thread is about, and `eventId` where the cause has none.
    void agentActivityChanged(const QString &name, bool active, int pendingDeliveries, const QString &reason,
                              const QString &eventId);
    /// Its file has `count` conversations, of which this is the newest.
    void olderConversationsFound(size_t count);
    void saved(const QString &path);
    /// Something outside any run went wrong, such as reading or writing a file.
    void failed(const QString &message);

private:
    ThreadSession(ThreadKey key, QObject *parent, std::optional<Unattended> unattended);

    void makeSource();
    /// Null unless the source is a client.
    ClientSource *clientSource() const;
    /// Null until the source has made one.
    Client *currentClient() const;
    Result<Client *> prepareCommand();
    Result<> sendHeldAnswers();
    /// For a command that has just been given, whether or not it was accepted.
    Result<> enter(State state, Result<> command);
    State nextState() const;
    void updateState();
    void record(const Entry &entry);
    void apply(const Report &report);
    void announce(const ActivityChange &change);
    void finishRestoring(const Report &report);
    void changeRows(const ChangeSet &changes);

    ThreadKey m_key;
    std::optional<Connection> m_connection;
    std::optional<Unattended> m_unattended;
    State m_state = State::Idle;
    QString m_title;
    RowTable m_rows;
    Summary m_summary;
    History m_history;
    JournalEnd m_journal;
    HeldAnswers m_heldAnswers;
    std::vector<Entry> m_earlyEdits; ///< Made in the cached rows, while the journal was being restored.
    QHash<QString, size_t> m_activeAgents; ///< With the order in which they began.
    size_t m_activationCount = 0;
    size_t m_entriesBeforeCommand = 0; ///< A summary of no more entries predates the last command.
    double m_loadedShare = 0;
    bool m_hasWoken = false;
    bool m_isOnlyAwake = false;
    AnswerLedger *m_ledger = nullptr;
    std::unique_ptr<ReplayRunner> m_runner;
    std::unique_ptr<EntrySource> m_source;
};

} // namespace sightglass
