#pragma once

#include "core/journal/entry.h"

#include <QUrl>

#include <functional>

// What counts as a credential, in a URL, among headers and in JSON.
namespace sightglass {

inline constexpr std::string_view maskedValue = "***";

struct Secret {
    std::string name; ///< Of the member, header or parameter that holds it; empty if none does.
    Json value; ///< A string or a number.
    std::string place; ///< Distinguishes it from the others that were found with it.
    /// What a journal holds in its place. With none it is overwritten, and can never be put back.
    std::string standIn;
};

/// Whether a header or a query parameter of that name usually holds a credential.
bool soundsSecret(const QString &name);
/// Whether a value is more likely a key than a setting, whatever its name.
bool looksLikeKey(const QString &value);
/// Whether the request header of that name (in lower case) is known never to hold a credential.
bool isHarmlessHeader(std::string_view name);

/// Those of a request that a server might repeat.
std::vector<Secret> credentialsIn(const QUrl &url, const Headers &headers);

enum class Secrecy {
    ByName, ///< A value is a credential if its name or its shape says so.
    Whole, ///< Every value is, but for those that only describe one, such as its type.
};

/// `json` with what `replace` gives in place of each credential.
Json replaceCredentials(const Json &json, const std::function<Json(const Secret &)> &replace,
                        Secrecy secrecy = Secrecy::ByName);
std::vector<Secret> credentialsIn(const Json &json, Secrecy secrecy = Secrecy::ByName);

} // namespace sightglass
