#include "tests/fuzz/fuzzer/journal_mutator.h"
#include "tests/fuzz/fuzzer/json_mutator.h"
#include "tests/fuzz/fuzzer/markdown_mutator.h"
#include "tests/fuzz/targets/targets.h"

#include <QGuiApplication>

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

std::string structuredMutation(std::string_view input, size_t maxSize, unsigned seed)
{
    static const fuzz::Target &target = chosenTarget();
    if (const Protocol *protocol = target.protocol) {
        static const fuzz::JournalMutator mutator(*protocol, qEnvironmentVariable("SIGHTGLASS_FUZZ_SEEDS"));
        return mutator.mutated(input, maxSize, seed);
    }
    return target.name == "markdown" || target.name == "tex"
             ? fuzz::withMoreMarkdown(std::string(input), seed)
             : fuzz::JsonMutator(seed).mutatedText(input);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer gives these names.
extern "C" {

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    // Formulas need fonts. It is never destroyed, since libFuzzer ends the process where it likes.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    [[maybe_unused]] static const auto *const application = new QGuiApplication(*argc, *argv);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const fuzz::Target &target = chosenTarget();
    target.run({reinterpret_cast<const char *>(data), size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize, unsigned seed)
{
    const std::string_view input(reinterpret_cast<const char *>(data), size);
    // In a recording, a changed byte seldom gets past the parser.
    static const unsigned oneOfBytesIn = chosenTarget().protocol ? 16 : 3;
    const std::string text = seed % oneOfBytesIn == 0 ? "" : structuredMutation(input, maxSize, seed);
    if (text.empty() || text.size() > maxSize || text == input)
        return LLVMFuzzerMutate(data, size, maxSize);
    return text.copy(reinterpret_cast<char *>(data), maxSize);
}
}
// NOLINTEND(readability-identifier-naming)
