#include "core/store/single_instance.h"

#include "core/platform/local_socket.h"

#include <QDataStream>
#include <QDir>
#include <QLocalSocket>
#include <QTimer>

namespace sightglass {
namespace {

using namespace std::chrono_literals;

constexpr auto lockName = "sightglass.lock";
constexpr auto patience = 10s;
constexpr auto streamVersion = QDataStream::Qt_6_0;

} // namespace

SingleInstance::SingleInstance(const QString &directory)
    : m_directory(QDir(directory).canonicalPath())
    , m_lock(QDir(m_directory).filePath(lockName))
{
    // A lock is stale when its process has died, and never by age.
    m_lock.setStaleLockTime(0);
    m_server.setSocketOptions(QLocalServer::UserAccessOption);
    connect(&m_server, &QLocalServer::newConnection, this, &SingleInstance::receive);
}

bool SingleInstance::claim()
{
    // A dead owner may seem alive by its process id, as in a container, or have had another host name. Qt
    // removes no lock that the system still holds for a process, which it does once the owner is named.
    const auto removeLeftOver = [this] {
        return m_lock.getLockInfo(nullptr, nullptr, nullptr) && m_lock.removeStaleLockFile();
    };
    if (!m_lock.tryLock() && !(removeLeftOver() && m_lock.tryLock())) {
        // The lock that a crash left in a folder that is now read-only cannot be removed.
        return m_lock.error() != QLockFile::LockFailedError || !QFileInfo(m_directory).isWritable();
    }
    QFile::setPermissions(QDir(m_directory).filePath(lockName), QFile::ReadOwner | QFile::WriteOwner);
    QLocalServer::removeServer(localSocketNameFor(m_directory));
    m_server.listen(localSocketNameFor(m_directory));
    return true;
}

void SingleInstance::handOver(const QStringList &arguments, const std::function<void(const Result<> &)> &done)
{
    auto *socket = new QLocalSocket(this);
    const auto finish = [socket, done](const Result<> &result) {
        if (socket->blockSignals(true))
            return;
        socket->deleteLater();
        done(result);
    };
    const auto call = [socket, name = localSocketNameFor(m_directory)] { socket->connectToServer(name); };

    connect(socket, &QLocalSocket::connected, socket, [socket, arguments] {
        QDataStream stream(socket);
        stream.setVersion(streamVersion);
        stream << arguments;
    });
    connect(socket, &QLocalSocket::readyRead, socket, [finish] { finish({}); });
    // The other process may have the lock and not be listening yet.
    connect(socket, &QLocalSocket::errorOccurred, socket,
            [socket, call] { QTimer::singleShot(50ms, socket, call); });
    QTimer::singleShot(patience, socket, [finish, folder = QDir::toNativeSeparators(m_directory)] {
        finish(Error{"Another Sightglass is using " + folder.toStdString()
                     + " and does not answer. Close it, or choose another folder with --data-dir."});
    });
    QTimer::singleShot(0, socket, call);
}

void SingleInstance::receive()
{
    while (QLocalSocket *socket = m_server.nextPendingConnection()) {
        connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QLocalSocket::readyRead, this, [this, socket] {
            QDataStream stream(socket);
            stream.setVersion(streamVersion);
            QStringList arguments;
            stream.startTransaction();
            stream >> arguments;
            if (!stream.commitTransaction())
                return;
            socket->write("\n");
            socket->flush();
            emit argumentsReceived(arguments);
        });
    }
}

} // namespace sightglass
