#include "ui/chat/problem_detail.h"

#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPlainTextEdit>

namespace sightglass {
namespace {

Label *paragraph(Type type, Color color)
{
    auto *label = new Label(type, color, {}, Label::Overflow::Wrap);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

Label *caption(const QString &text)
{
    return new Label(Type::CaptionStrong, Color::Faint, text);
}

QString toText(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

} // namespace

QString frameText(std::string_view frame)
{
    constexpr size_t mostShown = 32 * 1024;
    const auto isControl = [](unsigned char byte) {
        return byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t';
    };
    const bool isText = QByteArrayView(frame).isValidUtf8() && std::ranges::none_of(frame, isControl);
    const std::string_view shown = frame.substr(0, mostShown);
    QString text;
    if (isText) {
        text = toText(shown);
    } else {
        for (const unsigned char byte : shown)
            text += isControl(byte) || byte > '~' ? QString::asprintf("\\x%02x", byte)
                                                  : QString(QLatin1Char(char(byte)));
    }
    if (const qint64 rest = qint64(frame.size() - shown.size()); rest > 0)
        text += ProblemDetail::tr("\n… and %1, which Copy includes").arg(countText(rest, Noun::MoreByte));
    return text;
}

Pill pillOf(Level level)
{
    switch (level) {
    case Level::Fatal:
        return {ProblemDetail::tr("Fatal"), Color::Danger, Icon::CircleX};
    case Level::Warn:
        return {ProblemDetail::tr("Warning"), Color::Warning, Icon::TriangleAlert};
    case Level::Lint:
        break;
    }
    return {ProblemDetail::tr("Lint"), Color::Muted, Icon::Info};
}

ProblemDetail::ProblemDetail()
    : m_level(new PillLabel)
    , m_rule(new Label(Type::Data, Color::Muted))
    , m_place(new Label(Type::Secondary, Color::Faint))
    , m_message(paragraph(Type::PaneTitle, Color::Text))
    , m_repair(paragraph(Type::Interface, Color::Text))
    , m_advice(paragraph(Type::Interface, Color::Text))
    , m_frame(new QPlainTextEdit)
{
    QAction *copy = makeAction(this, tr("Copy the frame"), {}, Icon::Copy);
    connect(copy, &QAction::triggered, this, [this] {
        auto *data = new QMimeData;
        data->setData("text/plain", QByteArray::fromStdString(m_frameBytes));
        QGuiApplication::clipboard()->setMimeData(data);
    });
    m_frame->setAccessibleName(tr("The frame as it was received"));
    m_frame->setReadOnly(true);
    m_frame->setWordWrapMode(QTextOption::WrapAnywhere);
    followTheme(this, [this] { m_frame->setFont(theme().font(Type::Data)); });
    m_frameSection = widgetOf(
        column({}, {row({}, {Grow{caption(m_frame->accessibleName())}, iconButton(copy)}), m_frame}));
    setLayout(
        column({16, {24, 20, 24, 20}}, {column({8}, {row({8}, {m_level, Grow{m_rule}}), m_message, m_place}),
                                        column({4}, {caption(tr("What Sightglass did")), m_repair}),
                                        column({4}, {caption(tr("What the producer should send")), m_advice}),
                                        Grow{m_frameSection}, Stretch{}}));
}

void ProblemDetail::present(const Problem &problem)
{
    m_level->setPill(pillOf(problem.rule->level));
    m_rule->setText(toText(problem.rule->id));
    m_message->showText(toText(problem.message));
    const QString entry = QString::number(problem.entry);
    m_place->setText(problem.count == 1
                         ? tr("Journal entry %1").arg(entry)
                         : tr("%1 times, first in journal entry %2").arg(numberText(problem.count), entry));
    m_repair->setText(toText(problem.rule->repair));
    m_advice->setText(toText(problem.rule->advice));
    m_frameSection->setVisible(!problem.frame.empty());
    // A rising count must not take away the reader's selection.
    if (std::exchange(m_frameBytes, problem.frame) != problem.frame)
        m_frame->setPlainText(frameText(problem.frame));
}

} // namespace sightglass
