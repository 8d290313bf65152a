#pragma once

#include "core/replay/replay.h"
#include "ui/markdown/font_loading.h"
#include "ui/models/transcript_model.h"
#include "ui/theme/style.h"
#include "ui/theme/theme.h"
#include "ui/transcript/transcript_view.h"

#include <QApplication>
#include <QScrollBar>

namespace sightglass {

inline std::unique_ptr<QApplication> offscreenApplication(int &argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    auto application = std::make_unique<QApplication>(argc, argv);
    QApplication::setStyle(new Style);
    setTheme(Theme(Scheme::Dark));
    preloadFonts();
    return application;
}

/// A replay joined to a transcript on screen, with a response open.
class TranscriptBench
{
public:
    TranscriptBench()
    {
        m_view.resize(900, 700);
        m_view.show();
        QApplication::processEvents();
        m_replay.push({.link = 1, .content = Entry::Request{.method = "POST", .url = "/agent"}});
        m_replay.push({.link = 1, .content = Entry::Response{200, {{"content-type", "text/event-stream"}}}});
    }

    const TranscriptView &view() const { return m_view; }
    void push(std::string frame) { m_replay.push({.link = 1, .content = Entry::Data{std::move(frame)}}); }
    ChangeSet takeChanges() { return m_replay.takeChanges(); }

    void show(const ChangeSet &changes)
    {
        m_rows.apply(changes);
        paint();
    }

    void scrollUp()
    {
        constexpr int distance = 120;
        m_view.verticalScrollBar()->setValue(m_view.verticalScrollBar()->value() - distance);
        paint();
    }

private:
    /// repaint() would be put off if the last one was less than a frame ago, and so time nothing.
    void paint()
    {
        m_view.viewport()->update();
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    Replay m_replay{"ag-ui"};
    RowTable m_rows;
    TranscriptModel m_model{m_rows};
    TranscriptView m_view{&m_model};
};

} // namespace sightglass
