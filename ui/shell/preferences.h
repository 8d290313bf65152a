#pragma once

#include "ui/chat/send_key.h"
#include "ui/theme/theme.h"

#include <QObject>
#include <QVariantMap>

#include <memory>

class QSettings;

namespace sightglass {

enum class ThemeChoice { System, Light, Dark };

/// What the user has chosen about the window, kept in `settings.ini` in the data directory.
class Preferences : public QObject
{
    Q_OBJECT

public:
    /// With no directory, nothing is read or written. `system` is the desktop's own scheme.
    explicit Preferences(const QString &dataDirectory = {}, Scheme system = Scheme::Light);
    ~Preferences() override;

    ThemeChoice themeChoice() const;
    void setThemeChoice(ThemeChoice choice);
    double zoom() const;
    void setZoom(double zoom);
    /// What the choice and the zoom come to.
    Theme chosenTheme() const;

    bool foldsIntermediateText() const;
    void setFoldsIntermediateText(bool folds);

    SendKey sendKey() const;
    void setSendKey(SendKey key);

    /// Absolute paths, the newest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString &path);
    void removeRecentFile(const QString &path);
    void clearRecentFiles();

    /// How long a thread is kept after its last use; 0 is for ever.
    int retentionDays() const;
    void setRetentionDays(int days);
    /// Whether the decisions of a thread that is deleted so lose their content.
    bool retentionErasesDecisions() const;
    void setRetentionErasesDecisions(bool erases);

    /// As Prices has them in JSON.
    QString modelPrices() const;
    void setModelPrices(const QString &json);

    /// The key of the thread to come back to.
    qint64 lastThread() const;
    void setLastThread(qint64 key);
    QVariantMap panes() const;
    void setPanes(const QVariantMap &panes);
    QByteArray geometry() const;
    void setGeometry(const QByteArray &geometry);

signals:
    void themeChanged();
    void foldsIntermediateTextChanged(bool folds);
    void sendKeyChanged(sightglass::SendKey key);

private:
    void store(const QString &key, const QVariant &value);

    Scheme m_system;
    QVariantMap m_values;
    std::unique_ptr<QSettings> m_file;
};

/// Qt 6.4 does not name the desktop's scheme. Its palette tells, until a theme replaces it.
Scheme schemeOf(const QPalette &palette);

} // namespace sightglass
