#pragma once

#include "ui/debugger/session_pane.h"

namespace sightglass {

class EntryList;
class JsonView;
class MessageModel;

/// Both directions and the standard error of a program. A request is shown together with its response.
class MessagePane : public SessionPane
{
    Q_OBJECT

public:
    explicit MessagePane(DebugSession &session);

protected:
    void refresh() override;

private:
    void choose(int row);
    void present();

    MessageModel *m_model;
    EntryList *m_list;
    JsonView *m_json;
    QPlainTextEdit *m_text;
    QAction *m_copy;
    std::optional<Position> m_shownCursor;
    std::optional<std::pair<size_t, bool>> m_shown; ///< The message, and whether it had its partner.
    bool m_isSelecting = false;
};

} // namespace sightglass
