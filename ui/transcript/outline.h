#pragma once

#include "ui/transcript/items/item.h"

#include <map>
#include <unordered_map>

namespace sightglass {

class TranscriptModel;

/// What the user has done to a row. It outlives the row's item and its form.
struct RowState {
    std::optional<bool> open;
    bool showsAll = false;
    Toggles toggles;
    ShownParts parts;

    // Of an approval.
    QString draft;
    bool showsField = false;
    bool isSending = false;
    QString answerError;

    int formHeight = 0; ///< Of the widgets that stand on an approval or a surface.
};

struct ViewSettings {
    bool readOnly = false;
    bool foldsIntermediateText = false;
    bool retryContinues = false;
    std::chrono::seconds retryWait{};
    bool opensAgents = false;
    bool offersReruns = true;
    QString thinkingText;
    RowId editedRow = 0;
    std::vector<Answer> heldAnswers;
    std::map<RowId, RuleNote> ruleNotes;

    bool isAtRest() const { return thinkingText.isEmpty() && editedRow == 0; }
    bool canRerun() const { return offersReruns && !readOnly && isAtRest(); }
};

/// How rows stand to one another: which are folded away, how deep they lie and how far apart.
class Outline
{
public:
    explicit Outline(const TranscriptModel &model);

    const TranscriptModel &model() const { return m_model; }
    ViewSettings &settings() { return m_settings; }
    const ViewSettings &settings() const { return m_settings; }
    RowState &stateOf(RowId id) { return m_states[id]; }
    const std::unordered_map<RowId, RowState> &states() const { return m_states; }
    /// Must be told of each row that is new or has changed.
    void note(const Row &row);

    bool hasWork(RowId id) const;
    bool isHidden(int index) const;
    /// The nearest row that is not hidden in that direction (1 or -1), or -1.
    int neighbour(int index, int direction) const;
    /// How many steps and subagents the row lies in.
    int depth(int index) const;
    /// Whether the row before it ends a turn. Two messages of the user in a row are two turns.
    bool beginsTurn(int index) const;
    int gapAbove(int index) const;
    Presentation presentationOf(int index) const;

private:
    /// The step or subagent that the row lies in directly, or null.
    const Row *groupOf(const Row &row) const;
    bool isClosed(RowId id) const;

    const TranscriptModel &m_model;
    ViewSettings m_settings;
    std::unordered_map<RowId, RowState> m_states;
    /// For each step and subagent that some row has named, the first such row. It may have left since.
    std::unordered_map<RowId, RowId> m_firstMembers;
};

} // namespace sightglass
