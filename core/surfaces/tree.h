#pragma once

#include "core/surfaces/evaluator.h"
#include "core/surfaces/surface.h"

#include <functional>

namespace sightglass::a2ui {

enum class Kind {
    Text,
    Image,
    Icon,
    Video,
    AudioPlayer,
    Row,
    Column,
    List,
    Card,
    Tabs,
    Modal,
    Divider,
    Button,
    // The inputs.
    TextField,
    CheckBox,
    ChoicePicker,
    Slider,
    DateTimeInput,
    // What stands in for a component.
    Unknown, ///< Its `component` property names the type.
    Missing, ///< Referred to, and not defined so far.
    Cut, ///< By a cycle or a limit, which its `text` property explains.
};

/// One component where it appears, with its values worked out. An id may appear many times.
struct Node {
    Kind kind = Kind::Missing;
    std::string key; ///< Unique in the tree, and the same after an update.
    std::string id;
    Scope scope;
    Json properties; ///< All but its children, checks and action.
    std::optional<std::string> boundPath; ///< Where an input writes.
    std::vector<std::string> failedChecks;
    bool awaitsData = false; ///< What it shows is bound to something that is unset.
    /// Of Tabs, one for each tab. Of a Modal, the trigger and the content.
    std::vector<Node> children;

    bool isInput() const { return kind >= Kind::TextField && kind <= Kind::DateTimeInput; }
    bool isObscured() const { return kind == Kind::TextField && properties["variant"].is("obscured"); }
    std::string text(std::string_view property) const;
    /// Calls `visit` for this node and all below it, in order.
    void forEach(const std::function<void(const Node &)> &visit) const;
};

struct Tree {
    Node root;
    Faults faults;
};

Tree treeOf(const Surface &surface);

enum class Strings { Visible, All };
/// What there is to read, in order. Tabs after the first and the content of a modal are not visible.
std::vector<std::string> stringsOf(const Node &node, Strings which = Strings::Visible);

} // namespace sightglass::a2ui
