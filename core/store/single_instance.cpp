#include "core/store/single_instance.h"

#include <QCryptographicHash>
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

QString socketName(const QString &directory)
{
#ifdef Q_OS_UNIX
    // A socket's path holds about 100 bytes, and Qt makes it in a temporary folder beside its place.
    constexpr int longestDirectory = 80;
    if (QFile::encodeName(directory).size() <= longestDirectory)
        return directory + "/sightglass.socket";
#endif
    return "sightglass-"
         + QCryptographicHash::hash(directory.toUtf8(), QCryptographicHash::Sha256).toHex().first(16);
}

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
    if (!m_lock.tryLock()) {
        // The lock that a crash left in a folder that is now read-only cannot be removed.
        return m_lock.error() != QLockFile::LockFailedError || !QFileInfo(m_directory).isWritable();
    }
    QFile::setPermissions(QDir(m_directory).filePath(lockName), QFile::ReadOwner | QFile::WriteOwner);
    QLocalServer::removeServer(socketName(m_directory));
    m_server.listen(socketName(m_directory));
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
    const auto call = [socket, name = socketName(m_directory)] { socket->connectToServer(name); };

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
