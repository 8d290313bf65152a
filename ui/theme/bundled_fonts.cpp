#include "ui/theme/bundled_fonts.h"

#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>

namespace sightglass {

void addBundledFonts()
{
    const QDir folder(QCoreApplication::applicationDirPath() + "/../share/sightglass/fonts");
    for (const QFileInfo &font : folder.entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(font.filePath());
}

} // namespace sightglass
