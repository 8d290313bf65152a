#pragma once

#include "ui/surfaces/component_view.h"

namespace sightglass {

/// The view for a node of any kind, still to be presented.
ComponentView *makeView(const a2ui::Node &node, SurfaceContext &surface, QWidget *parent);

ComponentView *makeTextView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeImageView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeIconView(SurfaceContext &surface, QWidget *parent);
ComponentView *makePlayerView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeBoxView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeCardView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeTabsView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeModalView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeDividerView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeButtonView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeTextFieldView(const a2ui::Node &node, SurfaceContext &surface, QWidget *parent);
ComponentView *makeCheckBoxView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeChoiceView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeSliderView(SurfaceContext &surface, QWidget *parent);
ComponentView *makeDateTimeView(SurfaceContext &surface, QWidget *parent);
ComponentView *makePlaceholderView(SurfaceContext &surface, QWidget *parent);

} // namespace sightglass
