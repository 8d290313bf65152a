#pragma once

#include <QCache>
#include <QImage>
#include <QObject>
#include <QSet>

class QNetworkAccessManager;

namespace sightglass {

/// The pictures of a thread's surfaces. It fetches only from the web, only when allowed, and sends
/// nothing of the connection along.
class ImageStore : public QObject
{
    Q_OBJECT

public:
    static constexpr qint64 largestFile = 16 * 1024 * 1024;

    struct Picture {
        enum class State { Unasked, Loading, Loaded, Failed, Refused };
        State state = State::Unasked;
        QImage image;
        QString failure;
    };

    explicit ImageStore(QObject *parent = nullptr);

    bool loadsUnasked() const { return m_loadsUnasked; }
    void setLoadsUnasked(bool loads) { m_loadsUnasked = loads; }
    /// Begins to fetch it if that is allowed.
    Picture pictureAt(const QString &address);
    /// The user has asked for it.
    void load(const QString &address);

signals:
    void changed(const QString &address);

private:
    void fetch(const QString &address);
    void keep(const QString &address, const QByteArray &bytes);

    QNetworkAccessManager *m_network = nullptr;
    QCache<QString, QImage> m_images;
    QHash<QString, QString> m_failures;
    QSet<QString> m_allowed;
    QSet<QString> m_loading;
    bool m_loadsUnasked = false;
};

} // namespace sightglass
