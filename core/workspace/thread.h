#pragma once

#include "core/clients/connection.h"
#include "core/clients/user_message.h"
#include "core/replay/summary.h"
#include "core/transcript/change_set.h"
#include "core/workspace/held_answers.h"

#include <QObject>

namespace sightglass {

class Client;
class Pipeline;
struct Report;

/// One conversation, live or from a file. It lives on the GUI thread; its pipeline runs on a worker
/// and reports at most once a frame.
class Thread : public QObject
{
    Q_OBJECT

public:
    explicit Thread(Connection connection, QObject *parent = nullptr);
    /// Starts reading a recording or a capture.
    explicit Thread(const QString &path, QObject *parent = nullptr);
    ~Thread() override;

    /// The start of the first message, the file's title or name, or "New thread".
    QString title() const;
    /// Null for a file, which is read-only.
    const Connection *connection() const;
    /// Takes effect from the next request, so that a wrong URL or a missing header can be mended.
    void setConnection(Connection connection);
    const Summary &summary() const;
    /// From the moment a command is accepted until its run has ended, or while a file is loading.
    bool isBusy() const;

    /// Refused while busy, read-only or waiting for an answer; the caller then keeps the text.
    Result<> send(const UserMessage &message);
    /// Answers are held until every waiting question has one, and then go back together.
    Result<> answer(const Answer &answer);
    /// The answers that are being held.
    const std::vector<Answer> &heldAnswers() const;
    /// After a failure, or while Summary::canContinue: goes on from there, or sends the last request again.
    Result<> retry();

    // Each of these three makes another attempt at the turn that `row` lies in, and keeps the earlier ones.
    /// The message keeps its attachments.
    Result<> edit(RowId row, const QString &text);
    Result<> regenerate(RowId row);
    Result<> fork(RowId row, const CheckpointRow &checkpoint);
    /// `row` has the Attempt, and `number` counts from 1. Works on a file too, but not while busy.
    Result<> showAttempt(RowId row, size_t number);

    /// Makes a new thread the one that the server keeps under this id. See ProtocolInfo::hasThreads.
    Result<> loadFromServer(const QString &threadId);
    void stop();
    /// Writes the journal so far as a recording, then emits saved() or failed().
    void saveRecording(const QString &path);

signals:
    void rowsChanged(const sightglass::ChangeSet &changes);
    /// The summary, the title, the held answers or isBusy() has changed.
    void statusChanged();
    void saved(const QString &path);
    /// Something outside any run went wrong, such as reading or writing a file.
    void failed(const QString &message);

private:
    explicit Thread(QObject *parent);

    Result<> prepareCommand();
    Result<TurnStart> prepareAttempt(RowId row);
    Result<> openClient();
    Result<> commandGiven(Result<> result);
    Result<> sendHeldAnswers();
    bool canBeAnswered() const;
    void record(const Entry &entry);
    void apply(const Report &report);

    std::optional<Connection> m_connection;
    QString m_fileTitle;
    Summary m_summary;
    History m_history;
    HeldAnswers m_heldAnswers;
    size_t m_entriesBeforeCommand = 0; ///< A summary of no more entries predates the last command.
    std::unique_ptr<Pipeline> m_pipeline;
    std::unique_ptr<Client> m_client; ///< Made by the first command, which fixes the protocol.
};

} // namespace sightglass
