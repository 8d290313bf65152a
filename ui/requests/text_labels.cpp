#include "ui/requests/text_labels.h"

#include "core/approvals/visible_text.h"
#include "core/json/text.h"
#include "ui/markdown/parser.h"

namespace sightglass {

Label *paragraph(const QString &text, Type type, Color color)
{
    auto *label = new Label(type, color, text, Label::Overflow::Wrap);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    return label;
}

QString lineOf(std::string_view text)
{
    constexpr size_t longest = 200;
    // Blanks go first, so that a run of them does not use up the line.
    const std::string start = abbreviated(trimmed(text), 10 * longest);
    return QString::fromStdString(abbreviated(visibleText(start).simplified().toStdString(), longest));
}

QString lineOfMarkdown(std::string_view markdown)
{
    constexpr size_t enough = 2000;
    QString words;
    for (const Block &block : parseMarkdown(abbreviated(markdown, enough)).blocks)
        words += joinLines(block.texts) + u' ';
    return lineOf(words.trimmed().isEmpty() ? std::string(markdown) : words.toStdString());
}

QString denialText(std::string_view rule)
{
    return QObject::tr("The rule “%1” denies this call.").arg(lineOf(rule));
}

} // namespace sightglass
