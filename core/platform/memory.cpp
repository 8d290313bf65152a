#include "core/platform/memory.h"

#include <QThreadPool>
#include <QTimer>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sightglass {

void returnFreeMemorySoon()
{
#ifdef __GLIBC__
    QTimer::singleShot(0, [] { QThreadPool::globalInstance()->start([] { malloc_trim(0); }); });
#endif
}

} // namespace sightglass
