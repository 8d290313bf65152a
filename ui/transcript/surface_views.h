#pragma once

#include "core/transcript/row.h"
#include "ui/surfaces/image_store.h"
#include "ui/surfaces/surface_state.h"

#include <map>

class QWidget;

namespace sightglass {

class Scene;
class SurfaceView;
namespace a2ui {
struct Action;
}

/// Gives real widgets to the surfaces that are on screen, and to the one that has the focus.
class SurfaceViews : public QObject
{
    Q_OBJECT

public:
    SurfaceViews(Scene &scene, QWidget &viewport);
    ~SurfaceViews() override;

    void setLoadsImages(bool loads);

signals:
    void edited(sightglass::RowId id, const std::string &path, const sightglass::Json &value);
    void actionGiven(const sightglass::a2ui::Action &action);

private:
    struct Entry {
        SurfaceView *view = nullptr;
        uint64_t lastUse = 0;
    };

    int measure(const Row &row, int width);
    void arrange();
    void dropSpareViews();
    void reveal(QWidget *focused);

    Scene &m_scene;
    QWidget &m_viewport;
    ImageStore m_images;
    std::map<RowId, SurfaceState> m_states;
    std::map<RowId, Entry> m_entries;
    uint64_t m_round = 0;
};

} // namespace sightglass
