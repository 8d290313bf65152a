#include "ui/markdown/font_loading.h"

#include "ui/markdown/document.h"
#include "ui/markdown/parser.h"

#include <QImage>
#include <QPainter>

namespace sightglass {

void preloadFonts()
{
    const QString sample = QString("## %1\n\n%1 **%1** *%1* `%1`\n\n```js\n%1\n```\n")
                               .arg("The quick brown fox jumps over the lazy dog, 0123456789. 🙂");
    Document document;
    document.setBlocks(parseMarkdown(sample.toStdString()).blocks);
    QImage page(px(metrics::columnWidth), px(300), QImage::Format_RGB32);
    document.measure(0, page.height());
    QPainter painter(&page);
    document.paint(painter, {.exposed = page.rect()});
}

} // namespace sightglass
