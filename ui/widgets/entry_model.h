#pragma once

#include "ui/theme/icons.h"

#include <QAbstractListModel>

#include <optional>

namespace sightglass {

/// One row of an EntryList. All of its text is plain.
struct ListEntry {
    static constexpr int role = Qt::UserRole;
    /// Whether it has a second line. A list asks this of every row, so a long model answers it cheaply.
    static constexpr int isTallRole = role + 1;

    QString title;
    QString detail; ///< A second line, if not empty.
    QString trailing; ///< At the right of the last line.
    QString toolTip;
    std::optional<Icon> icon; ///< Before the last line.
    Color hue = Color::Faint; ///< Of the icon and the second line.
    bool isThinking = false; ///< Pulsing dots take the icon's place.
    bool isHeading = false;
    std::optional<Color> dot; ///< Takes the icon's place.
    bool isQuiet = false; ///< The title of two lines is muted.
    // A stretch of the title to highlight.
    int markStart = 0;
    int markLength = 0;

    /// What a model returns for this entry.
    QVariant data(int itemRole) const;
    bool operator==(const ListEntry &) const = default;
};

/// Entries that their owner works out afresh after each change.
class EntryModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// Changes rows in place and at the end, so that a view keeps its scroll position.
    void setEntries(const QList<ListEntry> &entries);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    QList<ListEntry> m_entries;
};

} // namespace sightglass
