#include "core/platform/account.h"

#include <QString>

#ifdef Q_OS_WIN
#include <array>
#include <qt_windows.h>
#else
#include <pwd.h>
#include <unistd.h>
#endif

namespace sightglass {

std::string accountName()
{
#ifdef Q_OS_WIN
    std::array<wchar_t, 257> name{};
    auto size = DWORD(name.size());
    GetUserNameW(name.data(), &size);
    return QString::fromWCharArray(name.data()).toStdString();
#else
    const passwd *account = getpwuid(getuid()); // NOLINT(concurrency-mt-unsafe): only the GUI thread asks.
    return account ? account->pw_name : "uid " + std::to_string(getuid());
#endif
}

} // namespace sightglass
