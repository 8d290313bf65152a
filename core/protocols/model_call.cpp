#include "core/protocols/model_call.h"

#include "core/protocols/protocol.h"

namespace sightglass {

std::optional<extension::ModelCall> modelCallIn(const Event &event)
{
    if (event.type == EventType::Raw) {
        for (const Protocol &protocol : protocols()) {
            if (protocol.modelCallInRaw && protocol.variantOf.empty()) {
                if (const Json call = protocol.modelCallInRaw(event["event"]); call.exists())
                    return extension::fromValue<extension::ModelCall>(call);
            }
        }
    }
    std::optional<extension::ModelCall> call = extension::read<extension::ModelCall>(event);
    return call && !call->id.empty() ? call : std::nullopt;
}

} // namespace sightglass
