#pragma once

#include "ui/search/palette_choices.h"

#include <QWidget>

namespace sightglass {

class EntryList;
class Label;
class SearchField;

/// One field that finds commands, threads by their titles, and anything that was said in them.
/// While it is open it covers its window.
class CommandPalette : public QWidget
{
    Q_OBJECT

public:
    CommandPalette(Workspace &workspace, QWidget *window);

    QAction *toggle() const { return m_toggle; }

signals:
    void threadChosen(sightglass::ThreadKey key);
    void hitChosen(const sightglass::SearchHit &hit);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void open();
    void dismiss();
    void search();
    void present(const QList<SearchHit> &hits);
    void arrange();
    void step(int steps);
    void choose(int row);

    Workspace &m_workspace;
    QAction *m_toggle;
    SearchField *m_field;
    EntryModel *m_model;
    EntryList *m_list;
    Label *m_note;
    QWidget *m_card;
    QList<QPointer<QAction>> m_commands;
    QList<PaletteChoice> m_choices;
    QPointer<QWidget> m_formerFocus;
    bool m_isSearching = false;
    bool m_choosesFirstHit = false; ///< Enter came before there was anything to choose.
};

} // namespace sightglass
