#include "ui/shell/help.h"

#include "ui/approvals/approvals_view.h"
#include "ui/chat/chat_view.h"
#include "ui/debugger/debugger_view.h"
#include "ui/search/palette_choices.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/key_names.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QDialog>
#include <QScreen>
#include <QScrollArea>

namespace sightglass {
namespace {

struct KeyLine {
    QString meaning;
    QString keys;
    bool operator==(const KeyLine &) const = default;
};

/// Every open thread has the same actions, which are listed once.
QList<KeyLine> keysOfActions(const QList<QAction *> &actions)
{
    QList<KeyLine> lines;
    for (const QAction *action : actions) {
        QStringList keys;
        for (const QKeySequence &each : action->shortcuts())
            keys << keyName(each);
        keys.removeDuplicates();
        const KeyLine line{commandName(*action), keys.join("  ·  ")};
        if (!keys.isEmpty() && !line.meaning.isEmpty() && !lines.contains(line))
            lines << line;
    }
    return lines;
}

/// Those that a widget reads itself, and that no action tells of.
QList<KeyLine> keysOfWidgets(const QWidget &view, SendKey sendKey)
{
    if (qobject_cast<const ChatView *>(&view)) {
        const bool entersLines = sendKey == SendKey::CtrlEnter;
        return {{QObject::tr("Send"),
                 entersLines ? keyName(QKeyCombination(Qt::CTRL, Qt::Key_Return)) : keyName(Qt::Key_Return)},
                {QObject::tr("New line"),
                 entersLines ? keyName(Qt::Key_Return) : keyName(QKeyCombination(Qt::SHIFT, Qt::Key_Return))},
                {QObject::tr("Edit the last message, from an empty field"), "↑"},
                {QObject::tr("Complete a /command or an @file"), keyName(Qt::Key_Tab)},
                {QObject::tr("Move between rows"), QObject::tr("↑ ↓ Home End")},
                {QObject::tr("Fold or unfold a row"), keyName(Qt::Key_Space)},
                {QObject::tr("Press a row's button, or show all of it"), keyName(Qt::Key_Return)},
                {QObject::tr("Switch attempts, or scroll wide code"), "← →"},
                {QObject::tr("Copy the selection or the row"), keyName(QKeyCombination(Qt::CTRL, Qt::Key_C))},
                {QObject::tr("Select all"), keyName(QKeyCombination(Qt::CTRL, Qt::Key_A))}};
    }
    if (qobject_cast<const ApprovalsView *>(&view))
        return {{QObject::tr("Move through the list"), QObject::tr("↑ ↓ Home End")}};
    if (qobject_cast<const DebuggerView *>(&view)) {
        return {{QObject::tr("Another event, span or line of JSON"), "↑ ↓"},
                {QObject::tr("Fold a span or a line of JSON"), keyName(Qt::Key_Space)},
                {QObject::tr("Zoom to a span"), keyName(Qt::Key_Return)}};
    }
    return {{QObject::tr("Move between rows"), "↑ ↓"},
            {QObject::tr("Show a row in full"), keyName(Qt::Key_Return)}};
}

QLayout *keySection(const QString &title, const QList<KeyLine> &lines)
{
    QBoxLayout *section = column({6}, {new Label(Type::CaptionStrong, Color::Faint, title)});
    for (const auto &[meaning, keys] : lines) {
        auto *name = new Label(Type::Interface, Color::Text, meaning);
        name->setObjectName("meaning");
        auto *key = new Label(Type::Secondary, Color::Muted, keys);
        key->setObjectName("keys");
        section->addLayout(row({12}, {Grow{name}, key}));
    }
    return section;
}

/// `content` over a line with `note` and a Close button.
QDialog *makeHelpDialog(QWidget &window, const QString &title, QWidget *content, const QString &note)
{
    auto *dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    QAction *close = makeAction(dialog, QObject::tr("Close"));
    QObject::connect(close, &QAction::triggered, dialog, &QDialog::reject);
    auto *foot = new Pane(Color::Chrome, Qt::TopEdge,
                          row({12, {24, 12, 24, 12}}, {Grow{new Label(Type::Secondary, Color::Muted, note)},
                                                       textButton(close, ButtonKind::Outlined)}));
    dialog->setLayout(column({}, {Grow{content}, foot}));
    return dialog;
}

} // namespace

void showKeySheet(QWidget &window, const QWidget &view, SendKey sendKey)
{
    constexpr QSize usualSize(840, 760);
    // A view's action that has been added to the window works in every view.
    QList<QAction *> ofViews = view.parentWidget()->findChildren<QAction *>();
    ofViews.removeIf([&](QAction *action) { return window.actions().contains(action); });
    QList<QAction *> ofWindow = window.findChildren<QAction *>();
    ofWindow.removeIf([&](QAction *action) { return ofViews.contains(action); });
    QList<QAction *> ofView = view.findChildren<QAction *>();
    ofView.removeIf([&](QAction *action) { return ofWindow.contains(action); });

    QBoxLayout *left =
        column({20}, {keySection(QObject::tr("In this view"), keysOfWidgets(view, sendKey)),
                      keySection(QObject::tr("Everywhere"), keysOfActions(ofWindow)), Stretch{}});
    QBoxLayout *right =
        column({}, {keySection(QObject::tr("Commands of this view"), keysOfActions(ofView)), Stretch{}});
    QScrollArea *sheet =
        scrolling(widgetOf(row({40, {24, 20, 24, 20}}, {Grow{widgetOf(left)}, Grow{widgetOf(right)}})));
    sheet->setFocusPolicy(Qt::StrongFocus);
    sheet->setAccessibleName(QObject::tr("Keys"));
    QDialog *dialog = makeHelpDialog(window, QObject::tr("Keys"), sheet,
                                     QObject::tr("Each view has keys of its own. Press F1 there."));
    dialog->resize((usualSize * theme().zoom()).boundedTo(window.screen()->availableSize() * 0.9));
    dialog->open();
    sheet->setFocus();
}

void showAbout(QWidget &window)
{
    constexpr int width = 440;
    QWidget *content = widgetOf(
        column({12, {24, 24, 24, 24}},
               {row({12}, {new IconLabel(logoIcon(), 32),
                           Grow{new Label(Type::PageTitle, Color::Text, "Sightglass " SIGHTGLASS_VERSION)}}),
                new Label(Type::Interface, Color::Text,
                          QObject::tr(
                              "A window onto running AI agents: a chat, an approval console and a debugger."),
                          Label::Overflow::Wrap)}));
    QDialog *dialog =
        makeHelpDialog(window, QObject::tr("About Sightglass"), content,
                       QObject::tr("MIT licence · Uses Qt %1").arg(QString::fromLatin1(qVersion())));
    dialog->setFixedSize(theme().px(width), dialog->heightForWidth(theme().px(width)));
    dialog->open();
}

} // namespace sightglass
