#pragma once

#include "core/events/event.h"

#include <vector>

namespace sightglass {

struct Shape;

struct ShapeField {
    enum class Presence {
        Required,
        Optional,
        Nullable, ///< Optional, and producers before AG-UI 1.0 write null for it.
    };

    std::string_view name;
    const Shape *shape = nullptr;
    Presence presence = Presence::Required;
};

/// What a value in an AG-UI event must look like.
struct Shape {
    enum class Kind {
        Any,
        String,
        Integer,
        Count, ///< An integer that is not negative.
        Bool,
        Pointer,
        Payload, ///< An object whose members are the application's.
        Constant, ///< The one of `values`.
        Choice, ///< One of `values`; another string may come from a newer version.
        List,
        FilledList,
        Content, ///< A string, or a list.
        Record,
        OpenRecord, ///< A record that may have further members.
        Union, ///< The record of `variants` that the member `tag` names.
    };

    Kind kind = Kind::Any;
    std::vector<std::string_view> values;
    const Shape *element = nullptr;
    std::vector<ShapeField> fields;
    size_t requiredCount = 0; ///< How many of `fields` are required.
    std::optional<size_t> requiredChoice; ///< The one of `fields` that says what kind of record this is.
    std::string_view tag;
    std::vector<ShapeField> variants;
};

const Shape &shapeOf(EventType type);
const Shape &messageListShape();

} // namespace sightglass
