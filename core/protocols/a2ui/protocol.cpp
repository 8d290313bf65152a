#include "core/protocols/protocol.h"

#include "core/protocols/a2ui/a2ui_transformer.h"

namespace sightglass::a2ui {

std::vector<Protocol> describe()
{
    return {{.id = "a2ui", .title = "A2UI", .makeTransformer = makeTransformer, .weighFrame = weighFrame}};
}

} // namespace sightglass::a2ui
