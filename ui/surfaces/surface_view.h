#pragma once

#include "core/surfaces/action.h"
#include "core/transcript/row.h"
#include "ui/surfaces/component_view.h"

namespace sightglass {

/// The card of one surface. An update changes only the widgets that it concerns, and keeps the rest.
class SurfaceView : public QWidget, private SurfaceContext
{
    Q_OBJECT

public:
    /// `state` and `images` must outlive it.
    SurfaceView(SurfaceState &state, ImageStore &images, QWidget *parent = nullptr);
    ~SurfaceView() override;

    /// `row` must be a surface's. Does nothing if it has not changed.
    void present(const Row &row);
    /// Disables the buttons that would speak to the agent. Inputs still work, and send nothing.
    void setReadOnly(bool readOnly);
    /// For when the theme or a setting has changed.
    void restyle();

    int heightForWidth(int width) const override;
    /// Takes that width, and the height that it needs there.
    void placeAt(QPoint topLeft, int width);
    /// Puts its controls behind `previous` in the order of the Tab key, and returns the last.
    QWidget *chainFocusAfter(QWidget *previous);
    /// It has the focus, or a dialog open.
    bool isInUse() const;

signals:
    /// Never for an obscured field.
    void edited(const std::string &path, const sightglass::Json &value);
    void actionGiven(const sightglass::a2ui::Action &action);
    /// placeAt() is due, because of something that the user did.
    void rearranged();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    using Views = StringMap<ComponentView *>;

    SurfaceState &state() override { return m_state; }
    ImageStore &images() override { return m_images; }
    void enter(const a2ui::Node &input, const Json &value) override;
    bool canPress(const a2ui::Node &button) const override;
    void press(const a2ui::Node &button) override;
    void noteRearrangement() override { emit rearranged(); }

    void rebuild();
    ComponentView *viewFor(const a2ui::Node &node, QWidget *holder, Views &unused);
    int rootWidth(int width) const;

    SurfaceState &m_state;
    ImageStore &m_images;
    SurfaceRow m_row;
    QString m_note;
    a2ui::Surface m_surface; ///< The row's, with all that the user has entered.
    Views m_views;
    ComponentView *m_root = nullptr;
    bool m_isLive = false;
    bool m_isReadOnly = false;
};

} // namespace sightglass
