#pragma once

#include "ui/widgets/layout.h"

class QToolButton;

namespace sightglass {

class Label;
class ThreadSession;

/// Says for as long as it holds why a thread does not hear from its source, or what it is missing.
class LinkBanner : public QWidget
{
    Q_OBJECT

public:
    explicit LinkBanner(ThreadSession &thread);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();

    const ThreadSession &m_thread;
    Label *m_sentence;
    QToolButton *m_reconnect;
};

} // namespace sightglass
