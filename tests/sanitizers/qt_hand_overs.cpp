// Debian's Qt is not instrumented, so ThreadSanitizer cannot see it order the work that it passes between
// threads. The linker puts these functions in front of Qt 6.4's, and they tell it of each such hand-over.
// That leaves no need to suppress any report about our own code.

#include <QThread>
#include <QThreadPool>

using QtPrivate::QSlotObjectBase;

void acquire(void *token) asm("__tsan_acquire");
void release(void *token) asm("__tsan_release");

namespace {

/// Stands for all that a pool's tasks have done.
void *workOf(QThreadPool *pool)
{
    return reinterpret_cast<char *>(pool) + 1;
}

class OrderedTask : public QRunnable
{
public:
    OrderedTask(QThreadPool *pool, std::function<void()> work)
        : m_pool(pool)
        , m_work(std::move(work))
    {
        release(this);
    }

    void run() override
    {
        acquire(this);
        if (m_pool->maxThreadCount() == 1)
            acquire(workOf(m_pool));
        std::exchange(m_work, {})();
        release(workOf(m_pool));
    }

private:
    QThreadPool *m_pool;
    std::function<void()> m_work;
};

class OrderedCall : public QSlotObjectBase
{
public:
    explicit OrderedCall(QSlotObjectBase *call)
        : QSlotObjectBase(perform)
        , m_call(call)
    {
        release(this);
    }

private:
    static void perform(int operation, QSlotObjectBase *base, QObject *receiver, void **arguments, bool *)
    {
        auto *self = static_cast<OrderedCall *>(base);
        acquire(self);
        if (operation == Call) {
            self->m_call->call(receiver, arguments);
            release(receiver);
            release(self); // Either thread may be the one to destroy it.
        } else if (operation == Destroy) {
            self->m_call->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase *m_call;
};

} // namespace

// The build reads the names of the wrapped functions from these lines, which must stay whole.
// clang-format off
void startTask(QThreadPool *pool, std::function<void()> work, int priority)
    asm("__wrap__ZN11QThreadPool5startESt8functionIFvvEEi");
bool waitForTasks(QThreadPool *pool, int milliseconds)
    asm("__wrap__ZN11QThreadPool11waitForDoneEi");
bool reallyWaitForTasks(QThreadPool *pool, int milliseconds)
    asm("__real__ZN11QThreadPool11waitForDoneEi");
bool invoke(QObject *receiver, QSlotObjectBase *call, Qt::ConnectionType type, void *result)
    asm("__wrap__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
bool reallyInvoke(QObject *receiver, QSlotObjectBase *call, Qt::ConnectionType type, void *result)
    asm("__real__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
void startThread(QThread *thread, QThread::Priority priority) asm("__wrap__ZN7QThread5startENS_8PriorityE");
void reallyStartThread(QThread *thread, QThread::Priority priority) asm("__real__ZN7QThread5startENS_8PriorityE");
bool waitForThread(QThread *thread, QDeadlineTimer deadline) asm("__wrap__ZN7QThread4waitE14QDeadlineTimer");
bool reallyWaitForThread(QThread *thread, QDeadlineTimer deadline) asm("__real__ZN7QThread4waitE14QDeadlineTimer");
// clang-format on

void startTask(QThreadPool *pool, std::function<void()> work, int priority)
{
    pool->start(new OrderedTask(pool, std::move(work)), priority);
}

bool waitForTasks(QThreadPool *pool, int milliseconds)
{
    const bool isDone = reallyWaitForTasks(pool, milliseconds);
    acquire(workOf(pool));
    return isDone;
}

bool invoke(QObject *receiver, QSlotObjectBase *call, Qt::ConnectionType type, void *result)
{
    const bool isInvoked = reallyInvoke(receiver, new OrderedCall(call), type, result);
    if (type == Qt::BlockingQueuedConnection)
        acquire(receiver);
    return isInvoked;
}

void startThread(QThread *thread, QThread::Priority priority)
{
    QObject::connect(
        thread, &QThread::finished, thread, [] { release(QThread::currentThread()); }, Qt::DirectConnection);
    reallyStartThread(thread, priority);
}

bool waitForThread(QThread *thread, QDeadlineTimer deadline)
{
    const bool isDone = reallyWaitForThread(thread, deadline);
    acquire(thread);
    return isDone;
}
