#include "core/platform/account.h"

#include <pwd.h>
#include <unistd.h>

namespace sightglass {

std::string accountName()
{
    const passwd *account = getpwuid(getuid()); // NOLINT(concurrency-mt-unsafe): only the GUI thread asks.
    return account ? account->pw_name : "uid " + std::to_string(getuid());
}

} // namespace sightglass
