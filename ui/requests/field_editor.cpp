#include "ui/requests/field_editor.h"

#include "core/approvals/declared_secrets.h"
#include "core/approvals/visible_text.h"
#include "core/json/text.h"
#include "ui/requests/choosers.h"
#include "ui/requests/code_box.h"
#include "ui/requests/text_labels.h"
#include "ui/widgets/layout.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QRadioButton>

namespace sightglass {
namespace {

constexpr size_t longestLine = 80;
constexpr int deepestBlank = 4;

Error faultIn(const EditedField &field, const std::string &complaint)
{
    return {(field.name.isEmpty() ? "The answer" : inQuotes(field.name.toStdString())) + complaint};
}

/// An optional text that is emptied is left out, unless it came empty.
Json textValue(const EditedField &field, std::string text)
{
    return text.empty() && !field.value.isString() ? Json() : Json(std::move(text));
}

/// What the agent itself proposed must be read to be approved.
bool isObscured(const EditedField &field)
{
    return declaresSecret(field.schema) && !field.original.exists();
}

class LineEditor : public FieldEditor
{
public:
    LineEditor(const EditedField &field, bool takesNumber)
        : FieldEditor(field)
        , m_takesNumber(takesNumber)
    {
        m_line->setMaxLength(INT_MAX);
        m_line->setEchoMode(isObscured(field) ? QLineEdit::Password : QLineEdit::Normal);
        m_line->setText(field.value.exists() ? QString::fromStdString(field.value.toText()) : QString());
        m_line->setCursorPosition(0);
        followTheme(m_line, [this] { m_line->setFont(theme().font(Type::Data)); });
        fillWith(m_line);
        connect(m_line, &QLineEdit::textChanged, this, &LineEditor::touch);
    }

private:
    Result<Json> read() const override
    {
        const std::string text = m_line->text().toStdString();
        if (!m_takesNumber)
            return textValue(field(), text);
        const Json number = Json::parseOrAbsent(text);
        if (number.isNumber() || (trimmed(text).empty() && !field().isRequired))
            return number;
        return faultIn(field(), " must be a number, written like 1234.5.");
    }

    QLineEdit *m_line = new QLineEdit;
    bool m_takesNumber;
};

class BoxEditor : public FieldEditor
{
public:
    enum class Takes { Text, Json, Either };

    BoxEditor(const EditedField &field, Takes takes)
        : FieldEditor(field)
        , m_box(new CodeBox(takes == Takes::Json      ? CodeBox::Use::EditJson
                            : field.original.exists() ? CodeBox::Use::EditCode
                                                      : CodeBox::Use::EditText,
                            {}))
        , m_takes(takes)
    {
        if (takes != Takes::Json && field.value.isString())
            m_box->setPlainText(QString::fromStdString(field.value.string()));
        else
            m_box->setJson(field.value);
        if (takes == Takes::Either)
            m_box->setPlaceholderText(tr("Your answer, as text or JSON"));
        fillWith(m_box);
        // Highlighting counts as a change of the text too.
        connect(m_box, &CodeBox::textChanged, this, [this, last = m_box->text()]() mutable {
            if (std::exchange(last, m_box->text()) != m_box->text())
                touch();
        });
    }

private:
    Result<Json> read() const override
    {
        const std::string text = m_box->text();
        const bool meansJson =
            m_takes == Takes::Either && (Json::parse(text) || trimmed(text).find_first_of("{[") == 0);
        return m_takes == Takes::Json || meansJson ? m_box->json() : textValue(field(), text);
    }

    CodeBox *m_box;
    Takes m_takes;
};

class FlagEditor : public FieldEditor
{
public:
    explicit FlagEditor(const EditedField &field)
        : FieldEditor(field)
    {
        m_box->setChecked(field.value.isTrue());
        m_box->setText(field.value.exists() ? visibleJson(field.value) : tr("left out"));
        fillWith(m_box);
        connect(m_box, &QCheckBox::toggled, this, [this](bool isOn) {
            m_box->setText(visibleJson(isOn));
            touch();
        });
    }

private:
    Result<Json> read() const override { return Json(m_box->isChecked()); }

    QCheckBox *m_box = new QCheckBox;
};

class ListedEditor : public FieldEditor
{
public:
    ListedEditor(const EditedField &field, std::vector<Json> values)
        : FieldEditor(field)
        , m_values(std::move(values))
    {
        if (!field.isRequired)
            m_values.insert(m_values.begin(), Json());
        if (std::ranges::count(m_values, field.value) == 0)
            m_values.insert(m_values.begin(), field.value);
        for (const Json &value : m_values)
            m_list->addItem(value.exists()     ? lineOf(value.toText())
                            : field.isRequired ? tr("Choose…")
                                               : tr("Left out"));
        m_list->setCurrentIndex(int(std::ranges::find(m_values, field.value) - m_values.begin()));
        fillWith(m_list);
        connect(m_list, &QComboBox::currentIndexChanged, this, &ListedEditor::touch);
    }

private:
    Result<Json> read() const override { return m_values[m_list->currentIndex()]; }

    QComboBox *m_list = new Dropdown;
    std::vector<Json> m_values;
};

class OptionsEditor : public FieldEditor
{
public:
    explicit OptionsEditor(const EditedField &field)
        : FieldEditor(field)
    {
        setLayout(column({6}, {}));
        const auto chosen = std::ranges::find(field.options, field.value, &Option::value);
        for (const Option &option : field.options)
            addButton(lineOf(option.label).replace('&', "&&"));
        QAbstractButton *other = addButton(tr("Something else"));
        m_other = makeLooseEditor(
            {.value = chosen == field.options.end() ? field.value : Json(), .name = field.name});
        layout()->addWidget(m_other);
        if (field.value.exists())
            m_buttons.button(int(chosen - field.options.begin()))->setChecked(true);
        other->setVisible(!field.takesOnlyOptions);
        m_other->setVisible(other->isChecked() && !field.takesOnlyOptions);
        setFocusProxy(m_buttons.button(std::max(m_buttons.checkedId(), 0)));

        connect(other, &QRadioButton::toggled, m_other, &QWidget::setVisible);
        connect(other, &QRadioButton::clicked, m_other, qOverload<>(&QWidget::setFocus));
        connect(&m_buttons, &QButtonGroup::idToggled, this, &OptionsEditor::touch);
        connect(m_other, &FieldEditor::edited, this, &OptionsEditor::touch);
    }

private:
    Result<Json> read() const override
    {
        const auto index = size_t(m_buttons.checkedId());
        return index < field().options.size() ? field().options[index].value : m_other->value();
    }

    QAbstractButton *addButton(const QString &text)
    {
        auto *button = new QRadioButton(text);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_buttons.addButton(button, int(m_buttons.buttons().size()));
        layout()->addWidget(button);
        return button;
    }

    QButtonGroup m_buttons;
    FieldEditor *m_other = nullptr;
};

/// Left empty, a value that may be null is that.
class NullableEditor : public FieldEditor
{
public:
    NullableEditor(const EditedField &field, FieldEditor *editor)
        : FieldEditor(field)
        , m_editor(editor)
    {
        fillWith(editor);
        connect(editor, &FieldEditor::edited, this, &NullableEditor::touch);
    }

private:
    Result<Json> read() const override
    {
        const Result<Json> value = m_editor->value();
        const bool isNull = value && !value->exists() && (field().isRequired || field().value.exists());
        return isNull ? Result<Json>(Json(nullptr)) : value;
    }

    FieldEditor *m_editor;
};

/// The field as it is when it is not null, if it may be.
EditedField withoutNull(EditedField field)
{
    if (const JsonSchema kind = field.schema.besideNull(); kind.exists()) {
        field.schema = kind;
        field.isRequired = false;
        if (field.value.isNull())
            field.value = {};
    }
    return field;
}

std::vector<Json> listedValuesOf(const JsonSchema &schema)
{
    if (schema["const"].exists())
        return {schema["const"]};
    std::vector<Json> values(schema["enum"].items().begin(), schema["enum"].items().end());
    for (const Json &alternative : schema.alternatives()) {
        if (!alternative["const"].exists())
            return {};
        values.push_back(alternative["const"]);
    }
    return values;
}

} // namespace

FieldEditor::FieldEditor(EditedField field)
    : m_field(std::move(field))
{
}

void FieldEditor::touch()
{
    m_isTouched = true;
    emit edited();
}

void FieldEditor::fillWith(QWidget *control)
{
    control->setAccessibleName(m_field.name);
    setLayout(column({}, {control}));
    setFocusProxy(control);
}

FieldEditor *makePlainEditor(const EditedField &field, std::string_view type)
{
    const Json &value = field.value;
    if (std::vector<Json> values = listedValuesOf(field.schema); !values.empty())
        return new ListedEditor(field, std::move(values));
    if (!field.schema.alternatives().empty())
        return nullptr;
    if (type == "boolean" && (value.isBool() || !value.exists()))
        return new FlagEditor(field);
    if ((type == "number" || type == "integer") && (value.isNumber() || !value.exists()))
        return new LineEditor(field, true);
    // Only as JSON can a hidden character be both seen and kept.
    if (type != "string" || (value.exists() && !value.isString()) || hasHiddenCharacters(value.string()))
        return nullptr;
    const bool needsABox = field.depth == 0 || value.string().size() > longestLine
                        || value.string().find_first_of("\n\t") != std::string::npos;
    if (needsABox && !isObscured(field))
        return new BoxEditor(field, BoxEditor::Takes::Text);
    return new LineEditor(field, false);
}

FieldEditor *makeNullableEditor(const EditedField &field)
{
    if (!field.schema.besideNull().exists())
        return nullptr;
    const EditedField plain = withoutNull(field);
    FieldEditor *editor = makePlainEditor(plain, typeOf(plain));
    return editor ? new NullableEditor(field, editor) : nullptr;
}

FieldEditor *makeJsonEditor(const EditedField &field)
{
    return new BoxEditor(field, BoxEditor::Takes::Json);
}

FieldEditor *makeLooseEditor(const EditedField &field)
{
    return new BoxEditor(field, BoxEditor::Takes::Either);
}

FieldEditor *makeOptionsEditor(const EditedField &field)
{
    return new OptionsEditor(field);
}

std::string typeOf(const EditedField &field)
{
    if (field.schema["type"].isString())
        return field.schema["type"].string();
    if (field.schema["properties"].exists())
        return "object";
    constexpr std::array names{"", "null", "boolean", "number", "string", "array", "object"};
    return field.value.exists() ? names[size_t(field.value.type())] : field.schema["type"].at(0).string();
}

Json blankValueOf(const JsonSchema &given, int depth)
{
    const JsonSchema schema = given.flattened();
    const std::string type = typeOf({schema});
    if (schema["default"].exists() || schema["const"].exists() || depth > deepestBlank)
        return schema[schema["const"].exists() ? "const" : "default"];
    if (!schema.alternatives().empty() && listedValuesOf(schema).empty())
        return blankValueOf(schema.part(schema.alternatives().front()), depth + 1);
    if (type != "object")
        return type == "array"   ? Json::array()
             : type == "boolean" ? Json(false)
             : type == "null"    ? nullptr
                                 : Json();
    Json members = Json::object();
    for (const auto &[name, property] : schema["properties"].members()) {
        if (schema.isRequired(name) || property["default"].exists())
            members.set(name, blankValueOf(schema.part(property), depth + 1));
    }
    return members;
}

QString hintFor(const EditedField &given)
{
    const EditedField field = withoutNull(given);
    const size_t choices = listedValuesOf(field.schema).size();
    QStringList words{choices > 1 ? FieldEditor::tr("one of %1").arg(choices) : lineOf(typeOf(field))};
    const std::pair<const char *, QString> limits[] = {{"minimum", FieldEditor::tr("at least %1")},
                                                       {"maximum", FieldEditor::tr("at most %1")},
                                                       {"format", "%1"}};
    for (const auto &[keyword, sentence] : limits) {
        if (field.schema[keyword].exists())
            words << sentence.arg(lineOf(field.schema[keyword].toText()));
    }
    if (field.isRequired && field.schema.exists())
        words << FieldEditor::tr("required");
    if (hasHiddenCharacters(field.value.string()))
        words = QStringList{FieldEditor::tr("has hidden characters")};
    words.removeAll(QString());
    return words.join(", ");
}

} // namespace sightglass
