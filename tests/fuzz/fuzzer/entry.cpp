#include "tests/fuzz/fuzzer/json_mutator.h"
#include "tests/fuzz/targets/targets.h"

#include <QtGlobal>

using namespace sightglass;

namespace {

const fuzz::Target &chosenTarget()
{
    const std::string name = qgetenv("SIGHTGLASS_FUZZ_TARGET").toStdString();
    const auto found = std::ranges::find(fuzz::targets(), name, &fuzz::Target::name);
    if (found == fuzz::targets().end())
        qFatal("SIGHTGLASS_FUZZ_TARGET names no target.");
    return *found;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer gives these names.
extern "C" {

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const fuzz::Target &target = chosenTarget();
    target.run({reinterpret_cast<const char *>(data), size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize, unsigned seed)
{
    const std::string_view input(reinterpret_cast<const char *>(data), size);
    const bool mutatesBytes = seed % 3 == 0;
    const std::string text = mutatesBytes ? "" : fuzz::JsonMutator(seed).mutatedText(input);
    if (text.empty() || text.size() > maxSize || text == input)
        return LLVMFuzzerMutate(data, size, maxSize);
    return text.copy(reinterpret_cast<char *>(data), maxSize);
}
}
// NOLINTEND(readability-identifier-naming)
