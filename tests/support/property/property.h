#pragma once

#include <QtGlobal>

#include <rapidcheck.h>

#include <sstream>

namespace sightglass::test {

/// Tries a RapidCheck property on generated inputs. Returns the smallest input that breaks it, or nothing.
/// The inputs are the same each time, unless SIGHTGLASS_SEED asks for others.
template <typename Property>
std::string counterexampleOf(Property property, int tries = 200)
{
    const rc::detail::TestParams parameters{.seed = uint64_t(qEnvironmentVariableIntValue("SIGHTGLASS_SEED")),
                                            .maxSuccess = tries};
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
    if (result.template is<rc::detail::SuccessResult>())
        return {};
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    return report.str();
}

} // namespace sightglass::test

/// Fails the test, with the counterexample in full, unless the property holds.
#define VERIFY_PROPERTY(...)                                                                                 \
    do {                                                                                                     \
        const std::string counterexample = sightglass::test::counterexampleOf(__VA_ARGS__);                  \
        QVERIFY2(counterexample.empty(), counterexample.c_str());                                            \
    } while (false)
