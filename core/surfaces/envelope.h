#pragma once

#include "core/json/json.h"

namespace sightglass::a2ui {

/// What an envelope of any version asks for. Components are flat and have the names of version 0.9, and
/// bindings and calls are spelled as in 1.0, which can tell them from data.
struct Operation {
    struct Write {
        std::string path; ///< Absolute.
        Json value; ///< Absent to delete.
        bool onlyIfUnset = false;
    };

    std::string surfaceId;
    std::string version; ///< As it was spelled; empty for 0.8.
    bool deletes = false;
    std::optional<std::string> root; ///< Only in the operation that opens a surface.
    bool sendsDataModel = false;
    std::vector<Json> components;
    std::vector<Write> writes;
    std::string flaw; ///< What had to be left out, if anything.
    std::vector<std::string> misnamings; ///< A sentence for each property that its version calls otherwise.
};

/// Whether a member of this name makes an object an envelope.
bool isOperationKey(std::string_view key);
bool isEnvelope(const Json &json);

/// The error completes "An envelope ...". A call between agent and client is an operation on no surface.
Result<Operation> readEnvelope(const Json &envelope);

/// The envelopes in a tool's arguments or result, in an activity or between tags, whichever of the known
/// shapes holds them. Nothing if none does.
std::optional<std::vector<Json>> envelopesIn(const Json &holder);

bool isEnvelopeType(std::string_view mediaType);
/// The list of envelopes in data that may be anything, and may have a media type; absent if it has none.
Json envelopesInData(const Json &data, std::string_view mediaType);

} // namespace sightglass::a2ui
