#include "ui/shell/preferences.h"

#include "core/platform/private_files.h"

#include <QDir>
#include <QSettings>

namespace sightglass {
namespace {

const QString themeKey = "appearance/theme";
const QString zoomKey = "appearance/zoomPercent";
const QString foldKey = "chat/foldIntermediateText";
const QString sendKeyKey = "chat/sendsWithCtrlEnter";
const QString recentFilesKey = "files/recent";
const QString retentionKey = "threads/retentionDays";
const QString erasesDecisionsKey = "threads/retentionErasesDecisions";
const QString pricesKey = "debugger/prices";
const QString lastThreadKey = "threads/last";
const QString geometryKey = "window/geometry";
const QString panesGroup = "panes/";
const QStringList themeNames = {"system", "light", "dark"};

} // namespace

Preferences::Preferences(const QString &dataDirectory, Scheme system)
    : m_system(system)
{
    if (dataDirectory.isEmpty())
        return;
    const QString path = QDir(dataDirectory).absoluteFilePath("settings.ini");
    // The store reports a folder that cannot be written.
    std::ignore = makePrivateFile(path);
    m_file = std::make_unique<QSettings>(path, QSettings::IniFormat);
    for (const QString &key : m_file->allKeys())
        m_values.insert(key, m_file->value(key));
}

Preferences::~Preferences() = default;

ThemeChoice Preferences::themeChoice() const
{
    return ThemeChoice(std::max<qsizetype>(0, themeNames.indexOf(m_values.value(themeKey).toString())));
}

void Preferences::setThemeChoice(ThemeChoice choice)
{
    store(themeKey, themeNames[int(choice)]);
    emit themeChanged();
}

double Preferences::zoom() const
{
    const int percent = m_values.value(zoomKey).toInt();
    return percent > 0 ? std::clamp(percent / 100.0, Theme::minimumZoom, Theme::maximumZoom) : 1.0;
}

void Preferences::setZoom(double zoom)
{
    store(zoomKey, qRound(std::clamp(zoom, Theme::minimumZoom, Theme::maximumZoom) * 100));
    emit themeChanged();
}

Theme Preferences::chosenTheme() const
{
    if (themeChoice() == ThemeChoice::System)
        return Theme(m_system, zoom());
    return Theme(themeChoice() == ThemeChoice::Dark ? Scheme::Dark : Scheme::Light, zoom());
}

bool Preferences::foldsIntermediateText() const
{
    return m_values.value(foldKey).toBool();
}

void Preferences::setFoldsIntermediateText(bool folds)
{
    store(foldKey, folds);
    emit foldsIntermediateTextChanged(folds);
}

SendKey Preferences::sendKey() const
{
    return m_values.value(sendKeyKey).toBool() ? SendKey::CtrlEnter : SendKey::Enter;
}

void Preferences::setSendKey(SendKey key)
{
    store(sendKeyKey, key == SendKey::CtrlEnter);
    emit sendKeyChanged(key);
}

QStringList Preferences::recentFiles() const
{
    return m_values.value(recentFilesKey).toStringList();
}

void Preferences::addRecentFile(const QString &path)
{
    constexpr qsizetype mostFiles = 10;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    store(recentFilesKey, paths.mid(0, mostFiles));
}

void Preferences::removeRecentFile(const QString &path)
{
    QStringList paths = recentFiles();
    paths.removeAll(path);
    store(recentFilesKey, paths);
}

void Preferences::clearRecentFiles()
{
    store(recentFilesKey, QStringList());
}

int Preferences::retentionDays() const
{
    return std::max(0, m_values.value(retentionKey).toInt());
}

void Preferences::setRetentionDays(int days)
{
    store(retentionKey, days);
}

bool Preferences::retentionErasesDecisions() const
{
    return m_values.value(erasesDecisionsKey).toBool();
}

void Preferences::setRetentionErasesDecisions(bool erases)
{
    store(erasesDecisionsKey, erases);
}

QString Preferences::modelPrices() const
{
    return m_values.value(pricesKey).toString();
}

void Preferences::setModelPrices(const QString &json)
{
    store(pricesKey, json);
}

qint64 Preferences::lastThread() const
{
    return m_values.value(lastThreadKey).toLongLong();
}

void Preferences::setLastThread(qint64 key)
{
    if (key != lastThread())
        store(lastThreadKey, key);
}

QVariantMap Preferences::panes() const
{
    QVariantMap panes;
    for (const auto [key, value] : m_values.asKeyValueRange()) {
        if (key.startsWith(panesGroup))
            panes.insert(key.sliced(panesGroup.size()), value);
    }
    return panes;
}

void Preferences::setPanes(const QVariantMap &panes)
{
    for (const auto [key, value] : panes.asKeyValueRange())
        store(panesGroup + key, value);
}

QByteArray Preferences::geometry() const
{
    return m_values.value(geometryKey).toByteArray();
}

void Preferences::setGeometry(const QByteArray &geometry)
{
    store(geometryKey, geometry);
}

void Preferences::store(const QString &key, const QVariant &value)
{
    m_values.insert(key, value);
    if (m_file)
        m_file->setValue(key, value);
}

Scheme schemeOf(const QPalette &palette)
{
    const bool lightOnDark =
        palette.color(QPalette::WindowText).lightness() > palette.color(QPalette::Window).lightness();
    return lightOnDark ? Scheme::Dark : Scheme::Light;
}

} // namespace sightglass
