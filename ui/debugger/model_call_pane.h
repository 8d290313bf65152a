#pragma once

#include "core/debugger/call_details.h"
#include "ui/debugger/session_pane.h"
#include "ui/widgets/entry_model.h"

#include <QTimer>

namespace sightglass {

class EntryList;
class Label;
class PillLabel;
class PriceBook;

/// The model call at the cursor: its figures, the messages that went in and came out, and one of them in
/// full.
class ModelCallPane : public SessionPane
{
    Q_OBJECT

public:
    ModelCallPane(DebugSession &session, const PriceBook &book);

protected:
    void refresh() override;

private:
    void showFigures(const ModelCallRecord &call);
    /// Returns whether it has been found yet.
    bool findInput(const ModelCallRecord &call);
    void showMessages(const ModelCallRecord &call, bool isAnother);
    void showChosenMessage();

    const PriceBook &m_book;
    Label *m_title;
    Label *m_figures;
    PillLabel *m_state;
    PillLabel *m_source;
    EntryModel *m_entries;
    EntryList *m_list;
    QPlainTextEdit *m_text;
    QAction *m_copy;
    QTimer m_retry;
    CallInputs m_inputs;
    std::optional<std::pair<uint32_t, Position>>
        m_shown; ///< The call, and the event that reported its input.
    CallInput m_input;
    QList<ListEntry> m_inputEntries;
    std::vector<Json> m_output;
};

} // namespace sightglass
