#pragma once

#include "core/json/json.h"

#include <QString>

namespace sightglass {

/// A value of `Connection::settings`, as a protocol declares it. The connection form, the command line and
/// the store need to know no more of it. Credentials are looked for in an object, and in text whose key
/// sounds secret, such as "apiKey".
struct Setting {
    /// In the order of the form.
    enum class Type {
        Text,
        Object, ///< Of JSON.
        Tools, ///< An array of AG-UI tools. The command line takes the name of a file.
        Interval, ///< Typed in seconds, and kept in milliseconds.
    };

    std::string_view key; ///< Protocols that use one key share one field and one option.
    Type type = Type::Text;
    // For the form. The label and the hint are translated in the context "Setting".
    const char *label = "";
    const char *hint = "";
    const char *example = "";
    // For the command line, which does not offer a setting that has no option.
    const char *option = nullptr;
    const char *help = "";
    std::string_view fallback; ///< JSON text; empty if the setting is absent by default.

    /// The value that `settings` has for it, or else its fallback.
    Json valueIn(const Json &settings) const;
    /// The fallback is left out, so that connections which mean the same are equal.
    void setIn(Json &settings, const Json &value) const;
    /// Reads what the user has typed. `what` names it in an error, as "--input".
    Result<Json> parse(const QString &text, std::string_view what) const;
    /// The text that parse() reads as `value`.
    QString format(const Json &value) const;
};

inline constexpr const char *sentWithEachRun =
    QT_TRANSLATE_NOOP("Setting", "JSON, sent with each run. Keys in it are kept as header values are");

inline constexpr Setting extraInputSetting = {
    .key = "extraInput",
    .type = Setting::Type::Object,
    .label = QT_TRANSLATE_NOOP("Setting", "Extra properties"),
    .hint = sentWithEachRun,
    .example = R"({"locale": "en"})",
    .option = "input",
    .help = "A JSON object to send beside the message.",
};

/// Tools that the agent may call, and whose results the user types.
inline constexpr Setting toolsSetting = {
    .key = "tools",
    .type = Setting::Type::Tools,
    .label = QT_TRANSLATE_NOOP("Setting", "Client-side tools"),
    .hint = QT_TRANSLATE_NOOP("Setting", "JSON. The agent calls them; you type the result"),
    .example = R"([{"name": "confirm", "description": "…", "parameters": {}}])",
    .option = "tools",
    .help = "A JSON array of client-side tools, whose results --answer gives.",
    .fallback = "[]",
};

} // namespace sightglass
