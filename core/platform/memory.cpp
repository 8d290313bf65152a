#include "core/platform/memory.h"

#include <QThreadPool>
#include <QTimer>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace sightglass {

void returnFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void returnFreeMemorySoon()
{
    QTimer::singleShot(0, [] { QThreadPool::globalInstance()->start(returnFreeMemory); });
}

void preferLargePages()
{
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    // The advice is for a range of addresses, so the heap is made to take a wide one now, and to keep it.
    // What is never written costs no memory.
    constexpr int range = 256 << 20;
    constexpr int usualPadding = 128 << 10;
    constexpr int largestInHeap = 4 << 20;
    mallopt(M_TRIM_THRESHOLD, 2 * range);
    mallopt(M_MMAP_THRESHOLD, largestInHeap);
    mallopt(M_TOP_PAD, range);
    char *const start = static_cast<char *>(sbrk(0));
    void *volatile block = malloc(largestInHeap / 2);
    free(block);
    mallopt(M_TOP_PAD, usualPadding);
    madvise(start, static_cast<char *>(sbrk(0)) - start, MADV_HUGEPAGE);
#endif
}

} // namespace sightglass
