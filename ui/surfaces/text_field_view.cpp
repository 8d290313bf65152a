#include "core/surfaces/data_model.h"
#include "core/surfaces/limits.h"
#include "ui/surfaces/field_view.h"
#include "ui/surfaces/views.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpressionValidator>

namespace sightglass {
namespace {

bool isLong(const a2ui::Node &node)
{
    return node.properties["variant"].is("longText");
}

class LineView : public FieldView
{
public:
    LineView(SurfaceContext &context, QWidget *parent)
        : FieldView(context, parent)
        , m_edit(new QLineEdit(this))
        , m_number(
              new QRegularExpressionValidator(QRegularExpression(R"([-+]?\d*\.?\d*([eE][-+]?\d*)?)"), this))
    {
        watch(m_edit);
        m_edit->setMaxLength(int(a2ui::limits::textBytes));
        connect(m_edit, &QLineEdit::textEdited, this,
                [this](const QString &text) { enter(text.toStdString()); });
    }

    bool canShow(const a2ui::Node &node) const override { return FieldView::canShow(node) && !isLong(node); }

protected:
    void refreshControls() override
    {
        m_edit->setEchoMode(node().isObscured() ? QLineEdit::Password : QLineEdit::Normal);
        m_edit->setValidator(given("variant").is("number") ? m_number : nullptr);
        m_edit->setPlaceholderText(textOf("placeholder"));
        nameControl(m_edit, caption());
        if (const QString text = toQString(a2ui::displayText(value())); text != m_edit->text()) {
            const int cursor = m_edit->cursorPosition();
            m_edit->setText(text);
            m_edit->setCursorPosition(cursor);
        }
    }
    void placeControls(const QRect &rect) override { m_edit->setGeometry(rect); }

private:
    QLineEdit *m_edit;
    QValidator *m_number;
};

class AreaView : public FieldView
{
public:
    AreaView(SurfaceContext &context, QWidget *parent)
        : FieldView(context, parent)
        , m_edit(new QPlainTextEdit(this))
    {
        watch(m_edit);
        m_edit->setTabChangesFocus(true);
        connect(m_edit, &QPlainTextEdit::textChanged, this,
                [this] { enter(m_edit->toPlainText().toStdString()); });
    }

    bool canShow(const a2ui::Node &node) const override { return FieldView::canShow(node) && isLong(node); }

protected:
    void refreshControls() override
    {
        const QSignalBlocker silence(m_edit);
        m_edit->setPlaceholderText(textOf("placeholder"));
        nameControl(m_edit, caption());
        if (const QString text = toQString(a2ui::displayText(value())); text != m_edit->toPlainText()) {
            const int position = m_edit->textCursor().position();
            m_edit->setPlainText(text);
            QTextCursor cursor = m_edit->textCursor();
            cursor.setPosition(std::min(position, m_edit->document()->characterCount() - 1));
            m_edit->setTextCursor(cursor);
        }
    }
    int controlsHeight(int) override { return px(88); }
    void placeControls(const QRect &rect) override { m_edit->setGeometry(rect); }

private:
    QPlainTextEdit *m_edit;
};

} // namespace

ComponentView *makeTextFieldView(const a2ui::Node &node, SurfaceContext &surface, QWidget *parent)
{
    if (isLong(node))
        return new AreaView(surface, parent);
    return new LineView(surface, parent);
}

} // namespace sightglass
