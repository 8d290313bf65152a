#pragma once

#include "core/protocols/protocol.h"
#include "core/regression/script.h"
#include "core/replay/replay.h"

#include <map>

namespace sightglass {

/// Replays a journal, and notes what the user gave and saw along the way that its last rows no longer show.
class UserActions : private ReplayObserver
{
public:
    struct Request {
        Json input; ///< Its RunRequested, without the history.
        Json appInput; ///< See appInputKey.
        RunSetup setup;
        StringMap<Json> surfaces; ///< The contentOf() each by its id, just before.
        std::vector<std::pair<std::string, std::string>> choices; ///< As Script::Turn has them.
        std::vector<std::string> unsafeChoices; ///< The labels of those that switch approvals off.
    };

    explicit UserActions(const Recording &recording);

    /// `lastRun` is as for scriptOf().
    Result<> read(size_t lastRun);

    const Replay &replay() const { return m_replay; }
    const std::vector<Row> &rows() const { return m_rows; }
    bool hasIntents() const { return m_hasIntents; }
    /// Empty for a run that the journal has no request of.
    Request requestOf(size_t run) const;
    /// As they were while the question in that row waited.
    std::vector<Subject> subjectsAt(const Row &approvalRow) const;
    /// Each with the number of the newest run at the time.
    const std::vector<std::pair<size_t, Entry::Edit>> &edits() const { return m_edits; }

private:
    void frameEntered(std::string_view, const Json &) override {}
    void frameLeft() override {}
    void problemReported(size_t, const CheckRule &) override {}
    void eventReduced(const Event &event, const Run &run, const Json &state, bool changedBranch) override;

    void take(const Entry &entry);
    void noteWhatIsShown();
    void noteRequest(const Event &event, const Run &run);
    void noteSettings(const Json &settings, bool isUsersDoing);

    const Protocol *m_protocol;
    SharedJournal m_journal;
    Replay m_replay;
    std::vector<Row> m_rows;
    std::map<size_t, Request> m_requests; ///< By the number of the run.
    std::map<size_t, Json> m_statesAfter;
    std::map<RowId, std::vector<Subject>> m_subjects;
    std::vector<std::pair<size_t, Entry::Edit>> m_edits;
    StringMap<std::string> m_sessionSettings;
    Request m_next;
    bool m_hasIntents = false;
};

} // namespace sightglass
