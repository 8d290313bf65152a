#pragma once

#include <QSplitter>
#include <QVariantMap>

#include <array>

namespace sightglass {

/// Content between two panes that the user can resize or put away, and that fold when room is short.
class SidePanes : public QSplitter
{
    Q_OBJECT

public:
    /// Lengths are before zoom.
    struct Side {
        QString name; ///< Its key in state().
        QWidget *widget = nullptr;
        QAction *toggle = nullptr;
        int width = 0;
        int foldsBelow = 0;
    };

    SidePanes(const Side &left, QWidget *content, const Side &right);

    /// A pane with nothing to show stays away, whatever the user wants.
    void setAvailable(const QWidget *pane, bool available);

    /// The widths and what the user has put away, for the next start.
    QVariantMap state() const;
    void restore(const QVariantMap &state);

signals:
    void stateChanged();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Place : Side {
        bool wanted = true;
        bool available = true;
        bool fits = true;
        bool forced = false; ///< Opened although it does not fit, which is not remembered.
    };

    void toggle(Place &place, bool shown);
    void arrange();
    void rememberWidths();

    std::array<Place, 2> m_places;
};

} // namespace sightglass
