#pragma once

#include "core/events/extension_format.h"

// What an agent that keeps a session says of it. These can come between runs, and before the first. Each
// takes the place of the last of its kind.
namespace sightglass::extension {

/// No event, but written and read like one. So is each struct whose layout has no name.
struct SettingChoice {
    static constexpr Layout layout{"", "id", "label", "description?", "skipsApprovals?"};
    std::string id;
    std::string label;
    std::string description;
    bool skipsApprovals = false; ///< While it is chosen, the agent does unasked what it would ask about.
};

struct Setting {
    static constexpr Layout layout{"", "id", "label", "current", "choices"};
    std::string id;
    std::string label;
    std::string current; ///< The id of a choice.
    Json choices; ///< The valueOf() each SettingChoice.
};

/// The modes, models and options that the user can pick from.
struct Settings {
    static constexpr Layout layout{"sightglass.settings", "settings"};
    Json settings; ///< The valueOf() each Setting.
};

struct SlashCommand {
    static constexpr Layout layout{"", "name", "description?", "hint?"};
    std::string name; ///< Without the slash. It may have spaces.
    std::string description;
    std::string hint; ///< What is to follow the name.
};

struct Commands {
    static constexpr Layout layout{"sightglass.commands", "commands"};
    Json commands; ///< The valueOf() each SlashCommand.
};

enum class StepStatus { Planned, Active, Done };
constexpr auto namesOf(StepStatus)
{
    return std::to_array<std::string_view>({"planned", "active", "done"});
}

struct PlanStep {
    static constexpr Layout layout{"", "title", "status"};
    std::string title;
    StepStatus status = StepStatus::Planned;
};

/// The whole plan. A step is known again by its title.
struct Plan {
    static constexpr Layout layout{"sightglass.plan", "steps"};
    Json steps; ///< The valueOf() each PlanStep.
};

/// What the agent takes. One that has not said is taken to accept any attachment.
struct Accepts {
    static constexpr Layout layout{"sightglass.accepts", "images", "audio", "otherFiles", "listing?"};
    bool images = false;
    bool audio = false;
    bool otherFiles = false;
    bool listing = false; ///< A request to list its conversations.
};

/// How many tokens the model's context holds, and what the session has cost so far.
struct ContextUse {
    static constexpr Layout layout{"sightglass.context", "used", "size", "cost", "currency?"};
    std::optional<int64_t> used;
    std::optional<int64_t> size;
    Json cost; ///< A number.
    std::string currency; ///< Its ISO 4217 code.
};

} // namespace sightglass::extension
