#pragma once

#include "core/inbox/tables.h"
#include "ui/theme/painting.h"

#include <QListView>

namespace sightglass {

/// One row of a CardList. All of its text is plain.
struct CardEntry {
    QString title;
    QString detail;
    QString tool;
    QString source;
    QString time;
    Pill pill;
    Icon icon = Icon::ShieldAlert;
    Color hue = Color::Warning;
};

/// Rows that have ids, none of which is 0, and that can be filtered.
class CardModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    virtual CardEntry entryAt(int row) const = 0;
    virtual qint64 idAt(int row) const = 0;
    virtual void setFilter(const LogFilter &filter) = 0;
    /// -1 if it is not listed.
    int rowOf(qint64 id) const;

    QVariant data(const QModelIndex &index, int role) const override;
};

/// The chosen row changes only when the user or the owner says so, never because rows come or go.
class CardList : public QListView
{
    Q_OBJECT

public:
    CardList();

    void showModel(CardModel *model);
    CardModel &cards() const { return *m_model; }
    /// 0 for none. It stays while a filter hides its row.
    qint64 chosenId() const { return m_chosenId; }
    void choose(qint64 id);
    /// Chooses the row that lies `rows` further down.
    void step(int rows);

signals:
    void chosen(qint64 id);

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    CardModel *m_model = nullptr;
    qint64 m_chosenId = 0;
};

} // namespace sightglass
