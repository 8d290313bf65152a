#include "core/protocols/protocol.h"

#include <algorithm>

namespace sightglass {

#define SIGHTGLASS_PROTOCOL(name)                                                                            \
    namespace name {                                                                                         \
    std::vector<Protocol> describe();                                                                        \
    }
#include "core/protocols/protocols.def"
#undef SIGHTGLASS_PROTOCOL

const std::vector<Protocol> &protocols()
{
    static const std::vector<Protocol> all = [] {
        std::vector<Protocol> list;
#define SIGHTGLASS_PROTOCOL(name) std::ranges::move(name::describe(), std::back_inserter(list));
#include "core/protocols/protocols.def"
#undef SIGHTGLASS_PROTOCOL
        return list;
    }();
    return all;
}

} // namespace sightglass
