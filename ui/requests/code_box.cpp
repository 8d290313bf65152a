#include "ui/requests/code_box.h"

#include "core/approvals/visible_text.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "ui/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QtMath>

namespace sightglass {
namespace {

constexpr int mostLines = 24;

class JsonHighlighter : public QSyntaxHighlighter
{
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &line) override
    {
        static const QRegularExpression token(R"(("(?:[^"\\]++|\\.)*+")(\s*:)?|[-\w.+]+)");
        static const QRegularExpression escape(R"(\\(?:(u[0-9a-fA-F]{4})|.))");
        for (const QRegularExpressionMatch &match : token.globalMatch(line)) {
            const Color color = match.hasCaptured(2) ? Color::Muted
                              : match.hasCaptured(1) ? Color::Success
                                                     : Color::Warning;
            setFormat(int(match.capturedStart()), int(match.capturedLength()), theme().color(color));
        }
        QTextCharFormat hidden;
        hidden.setForeground(theme().color(Color::Danger));
        hidden.setBackground(theme().tint(Color::Danger));
        for (const QRegularExpressionMatch &match : escape.globalMatch(line)) {
            if (match.hasCaptured(1))
                setFormat(int(match.capturedStart()), int(match.capturedLength()), hidden);
        }
    }
};

} // namespace

CodeBox::CodeBox(Use use, const QString &name)
    : m_fewestLines(use == Use::EditText ? 2 : 1)
{
    setAccessibleName(name);
    setTabChangesFocus(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setReadOnly(use == Use::ShowJson);
    if (use == Use::ShowJson)
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    auto *highlighter =
        use == Use::EditText || use == Use::EditCode ? nullptr : new JsonHighlighter(document());
    followTheme(this, [this, use, highlighter] {
        setFont(theme().font(use == Use::EditText ? Type::Interface : Type::Data));
        document()->setDocumentMargin(theme().px(6));
        if (highlighter)
            highlighter->rehighlight();
        fitHeight();
    });
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &CodeBox::fitHeight, Qt::QueuedConnection);
}

void CodeBox::setJson(const Json &value)
{
    if (const QString next = visibleJson(value, Json::Layout::Indented); next != toPlainText())
        setPlainText(next);
    fitHeight();
}

Result<Json> CodeBox::json() const
{
    const std::string typed = text();
    const Result<Json> parsed = trimmed(typed).empty() ? Json() : Json::parse(typed);
    return parsed ? parsed
                  : Error{formatMessage(QObject::tr("This is not valid JSON: %1."), parsed.error().message)};
}

std::string CodeBox::text() const
{
    return document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, u'\n')
        .replace(QChar::LineSeparator, u'\n')
        .toStdString();
}

// A plain text document measures its height in lines.
void CodeBox::fitHeight()
{
    const int lines = std::clamp(int(document()->size().height()), m_fewestLines, mostLines);
    setFixedHeight(lines * qCeil(QFontMetricsF(font()).lineSpacing())
                   + 2 * (frameWidth() + int(document()->documentMargin())) + 2);
}

} // namespace sightglass
