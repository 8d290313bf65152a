#include "ui/surfaces/views.h"

namespace sightglass {

ComponentView *makeView(const a2ui::Node &node, SurfaceContext &surface, QWidget *parent)
{
    using enum a2ui::Kind;
    switch (node.kind) {
    case Text:
        return makeTextView(surface, parent);
    case Image:
        return makeImageView(surface, parent);
    case Icon:
        return makeIconView(surface, parent);
    case Video:
    case AudioPlayer:
        return makePlayerView(surface, parent);
    case Row:
    case Column:
    case List:
        return makeBoxView(surface, parent);
    case Card:
        return makeCardView(surface, parent);
    case Tabs:
        return makeTabsView(surface, parent);
    case Modal:
        return makeModalView(surface, parent);
    case Divider:
        return makeDividerView(surface, parent);
    case Button:
        return makeButtonView(surface, parent);
    case TextField:
        return makeTextFieldView(node, surface, parent);
    case CheckBox:
        return makeCheckBoxView(surface, parent);
    case ChoicePicker:
        return makeChoiceView(surface, parent);
    case Slider:
        return makeSliderView(surface, parent);
    case DateTimeInput:
        return makeDateTimeView(surface, parent);
    case Unknown:
    case Missing:
    case Cut:
        break;
    }
    return makePlaceholderView(surface, parent);
}

} // namespace sightglass
