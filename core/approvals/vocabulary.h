#pragma once

#include <string_view>

namespace sightglass {

/// What the conventions for asking, and JSON Schema, look for. A masked export keeps these words.
inline constexpr std::string_view approvalWords =
    "$defs $dynamicRef $ref accept accepted action action_request actionName actionRequests "
    "additionalItems additionalProperties allOf allow_accept allow_edit allow_ignore allow_respond "
    "allowedDecisions anyOf approve approved args argsSchema array boolean comment config confirmed const "
    "contains decisions default definitions dependencies dependentRequired dependentSchemas edit edited "
    "edited_action editedArgs else enum exclusiveMaximum exclusiveMinimum feedback format if ignore "
    "integer item items maxContains maximum maxItems maxLength maxProperties minContains minimum "
    "minItems minLength minProperties multipleOf not null nullable number object oneOf pattern "
    "patternProperties prefixItems prompt properties propertyNames question reject required respond "
    "response reviewConfigs string then tool_approval unevaluatedItems unevaluatedProperties uniqueItems "
    "wantsResult breakpoint breakpoints calls continue step";

} // namespace sightglass
