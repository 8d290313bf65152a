#pragma once

#include "core/transcript/row.h"
#include "ui/debugger/price_book.h"

#include <QWidget>

namespace sightglass {

class DebuggerPage;
class EmptyState;
class ThreadSession;
class Workspace;

/// The window's Debugger view. It indexes one thread, and only once it is shown.
class DebuggerView : public QWidget
{
    Q_OBJECT

public:
    explicit DebuggerView(Workspace &workspace);

    /// May be null.
    void setThread(ThreadSession *thread);
    PriceBook &priceBook() const { return *m_priceBook; }
    /// Null until the view has been shown with a thread.
    DebuggerPage *page() const { return m_page; }

signals:
    void rowRequested(sightglass::RowId id);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void ensurePage();

    PriceBook *m_priceBook = new PriceBook(this);
    ThreadSession *m_thread = nullptr;
    DebuggerPage *m_page = nullptr;
    Workspace &m_workspace;
    EmptyState *m_empty;
};

} // namespace sightglass
