#pragma once

#include "ui/chat/completions.h"
#include "ui/widgets/background_work.h"

#include <QWidget>

class QPlainTextEdit;

namespace sightglass {

class EntryList;
class ThreadSession;

/// Offers the agent's commands and the working folder's files while a message is typed. It lies over whatever
/// is above `anchor`, and takes from `field` only the keys that choose.
class CompletionList : public QWidget
{
    Q_OBJECT

public:
    CompletionList(const ThreadSession &thread, QPlainTextEdit &field, QWidget &anchor, QWidget *parent);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QString typed() const;
    QString folder() const;
    void refresh();
    void listFiles();
    void place();
    bool takeKey(int key);
    void complete(int row);

    const ThreadSession &m_thread;
    QPlainTextEdit &m_field;
    QWidget &m_anchor;
    EntryModel *m_model;
    EntryList *m_list;
    Completions m_completions;
    QStringList m_paths;
    BackgroundWork m_listing;
    QString m_dismissed; ///< What had been typed when Escape was pressed.
    bool m_isInMention = false;
};

} // namespace sightglass
