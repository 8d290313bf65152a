#pragma once

#include "core/events/checker.h"

namespace sightglass::aisdk {

/// The data of the frame that ends a stream.
inline constexpr std::string_view doneMarker = "[DONE]";
/// What the type of a chunk or a part with application data begins with.
inline constexpr std::string_view dataPrefix = "data-";

/// One frame of a UI message stream. Its members are known to be as the table in chunk.cpp says.
struct Chunk {
    enum class Type {
        Start,
        StartStep,
        FinishStep,
        ResetStep,
        BlockStart, ///< Of text or of reasoning, as are the next two.
        BlockDelta,
        BlockEnd,
        InputStart,
        InputDelta,
        Input,
        InputError,
        ApprovalRequest,
        ApprovalResponse,
        Output,
        OutputError,
        OutputDenied,
        Source,
        File,
        Data,
        Custom,
        Steering,
        Metadata,
        Error,
        Abort,
        Finish,
        Done,
    };

    Type type = Type::Done;
    Json json;

    /// Repairs what it can, and names each fault. Nothing if the frame must be skipped.
    static std::optional<Chunk> read(Json frame, Checker &checker);

    const Json &operator[](std::string_view key) const { return json[key]; }
    const std::string &name() const { return json["type"].string(); }
    const std::string &toolCallId() const { return json["toolCallId"].string(); }
};

std::optional<Chunk::Type> chunkTypeNamed(std::string_view name);

} // namespace sightglass::aisdk
