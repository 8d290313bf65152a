#pragma once

#include <array>
#include <string_view>

// What gives a surface its shape, and so stays in a masked export.
namespace sightglass::a2ui {

inline constexpr std::string_view words =
    "@call @default @index @path a2ui_json a2uiClientDataModel accessibility action agentFunctionResponse "
    "align alignment altText and args AudioPlayer beginRendering Button call callRendererFunction "
    "capitalize caption Card catalogId center CheckBox checked checks child children chips ChoicePicker "
    "Column component componentId components contentChild contents createSurface currency dataBinding "
    "dataModel dataModelUpdate DateTimeInput decimals deleteSurface displayStyle distribution Divider "
    "email end entryPointChild envelope envelopes explicitList false fit format formatCurrency formatDate "
    "formatNumber formatString functionCall grouping h1 h2 h3 h4 h5 horizontal Icon item justify label "
    "length List literalArray literalBoolean literalNumber literalString longText max maxAllowedSelections "
    "maxValue min minValue Modal MultipleChoice multipleSelection mutuallyExclusive not numeric offset one "
    "openUrl operations options or other pattern pluralize primary regex required root route Row "
    "scale-down scaleDown selections sendDataModel shortText Slider sourceComponentId spaceBetween start "
    "stretch surfaces surfaceUpdate tabItems tabs template TextField textFieldType trigger two "
    "updateComponents updateDataModel usageHint userAction userMessage v0.8 v0.9 v0.9.1 v1.0 valid "
    "validated_a2ui_json validationRegexp valueArray valueBoolean valueMap valueNumber values valueString "
    "variant version vertical weight zero";

inline constexpr auto phrases = std::to_array<std::string_view>(
    {"<a2ui-json>", "</a2ui-json>", "---a2ui_json---", "```json", "```jsonl", "a2ui-surface-"});

} // namespace sightglass::a2ui
