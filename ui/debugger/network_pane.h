#pragma once

#include "ui/debugger/session_pane.h"

class QComboBox;

namespace sightglass {

class Label;
class Ticker;

/// One request with its response and timing: that of the event at the cursor, until another is chosen.
class NetworkPane : public SessionPane
{
    Q_OBJECT

public:
    explicit NetworkPane(DebugSession &session);

protected:
    void refresh() override;

private:
    void listExchanges();
    void present();
    Entry::Request requestOf(const Exchange &exchange) const;
    const Exchange *chosen() const;

    QComboBox *m_exchanges;
    QAction *m_copy;
    Label *m_hint;
    Label *m_quiet;
    QPlainTextEdit *m_details;
    Ticker *m_ticker;
    std::optional<Position> m_shown;
};

} // namespace sightglass
