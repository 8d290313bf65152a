#include "core/approvals/declared_secrets.h"
#include "core/approvals/difference.h"
#include "core/approvals/visible_text.h"
#include "ui/requests/choosers.h"
#include "ui/requests/document_view.h"
#include "ui/requests/field_editor.h"
#include "ui/requests/marked_text.h"
#include "ui/requests/text_labels.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

// The editors that hold other editors: objects, arrays, and values that may take several forms.
namespace sightglass {
namespace {

// Past these a form is no easier to read than JSON, and takes long to build.
constexpr int deepestForm = 6;
constexpr size_t mostFields = 60;
constexpr int labelWidth = 150;

/// Holds an editor that can be swapped for another.
class Slot : public FieldEditor
{
public:
    explicit Slot(const EditedField &field)
        : FieldEditor(field)
    {
        setLayout(column({8}, {}));
    }

    bool isGroup() const override { return m_editor && m_editor->isGroup(); }

    void hold(const EditedField &next)
    {
        const bool replaces = m_editor != nullptr;
        delete std::exchange(m_editor, makeEditor(next));
        layout()->addWidget(m_editor);
        setFocusProxy(m_editor);
        connect(m_editor, &FieldEditor::edited, this, &Slot::touch);
        if (replaces)
            touch();
    }

protected:
    Result<Json> read() const override { return m_editor->value(); }

private:
    FieldEditor *m_editor = nullptr;
};

QToolButton *linkButton(QWidget *owner, const QString &text, Icon icon, const std::function<void()> &act)
{
    QAction *action = makeAction(owner, text, {}, icon);
    QObject::connect(action, &QAction::triggered, owner, act);
    return textButton(action, ButtonKind::Link);
}

class ObjectEditor : public FieldEditor
{
public:
    explicit ObjectEditor(const EditedField &field)
        : FieldEditor(field)
    {
        setLayout(column({12}, {}));
        for (const Json::Member &property : field.schema["properties"].members())
            addMember(property.key);
        for (const Json::Member &member : field.value.members()) {
            if (!field.schema["properties"][member.key].exists())
                addMember(member.key);
        }
        if (m_members.empty())
            layout()->addWidget(new Label(Type::Secondary, Color::Faint, tr("Nothing")));
    }

    bool isGroup() const override { return true; }

private:
    Result<Json> read() const override
    {
        // Edited arguments keep their order, and a new answer takes the schema's.
        Json object = field().original.isObject() ? field().value : Json::object();
        for (const auto &[key, editor] : m_members) {
            const Result<Json> member = editor->value();
            if (!member)
                return member.error();
            object.set(key, *member);
        }
        return object;
    }

    void addMember(const std::string &key)
    {
        const JsonSchema &parent = field().schema;
        const JsonSchema described = parent.property(key);
        const JsonSchema schema = parent.member(key).flattened();
        // The title of what it refers to would name a type, and not this field.
        const Json &title = described["title"];
        const EditedField member{schema,
                                 field().value[key],
                                 field().original[key],
                                 lineOf(title.isString() ? title.string() : key),
                                 parent.isRequired(key) || !described.exists(),
                                 field().depth + 1};
        auto *editor = new Slot(member);
        editor->hold(member);
        connect(editor, &FieldEditor::edited, this, &ObjectEditor::touch);
        if (m_members.empty())
            setFocusProxy(editor);
        m_members.emplace_back(key, editor);

        const Color hintColor = hasHiddenCharacters(member.value.string()) ? Color::Danger : Color::Faint;
        QWidget *name =
            widgetOf(column({}, {new Label(Type::InterfaceMedium, Color::Text, member.name),
                                 new Label(Type::Caption, hintColor, hintFor(member)), Stretch{}}));
        QBoxLayout *content = column({4, {editor->isGroup() ? 16 : 0, 0, 0, 0}}, {editor});
        if (const std::string &help = schema["description"].string(); !help.empty())
            content->addWidget(descriptionOf(member, help));
        if (field().original.exists() && !editor->isGroup())
            content->addWidget(editMark(*editor, member));
        if (editor->isGroup())
            return layout()->addWidget(widgetOf(column({6}, {name, content})));
        followTheme(name, [name] { name->setFixedWidth(theme().px(labelWidth)); });
        content->addStretch();
        layout()->addWidget(widgetOf(row({12}, {name, Grow{widgetOf(content)}})));
    }

    static QWidget *descriptionOf(const EditedField &member, const std::string &markdown)
    {
        auto *view = new DocumentView(
            tr("About %1").arg(member.name), [markdown](bool) { return markedMarkdown(markdown); },
            Type::Secondary, Color::Faint);
        // Tab goes from field to field.
        view->setFocusPolicy(Qt::ClickFocus);
        return view;
    }

    static QWidget *editMark(Slot &editor, const EditedField &member)
    {
        EditedField restored = member;
        restored.value = member.original;
        auto *pill = new PillLabel;
        auto *was = new Label(Type::Secondary, Color::Faint,
                              member.original.exists() ? tr("was %1").arg(lineOf(member.original.serialize()))
                                                       : tr("was left out"));
        QToolButton *reset = linkButton(&editor, tr("Reset"), Icon::Retry, [&editor, restored] {
            editor.hold(restored);
            editor.setFocus();
        });
        QWidget *mark = widgetOf(row({8}, {pill, Grow{was}, reset}));
        pill->setPill({tr("Edited"), Color::Accent, Icon::Pencil});
        const auto isEdited = [&editor, original = member.original] {
            const Result<Json> now = editor.value();
            return !now || !editsBetween(original, *now).empty();
        };
        connect(&editor, &FieldEditor::edited, mark, [mark, isEdited] { mark->setVisible(isEdited()); });
        if (!isEdited())
            mark->hide();
        return mark;
    }

    std::vector<std::pair<std::string, FieldEditor *>> m_members;
};

class ArrayEditor : public FieldEditor
{
public:
    explicit ArrayEditor(const EditedField &field)
        : FieldEditor(field)
    {
        QToolButton *add = linkButton(this, tr("Add an item"), Icon::Plus, [this] {
            addItem(blankValueOf(schemaAt(m_items.size())))->setFocus();
            touch();
        });
        setLayout(column({6}, {m_rows, row({}, {add, Stretch{}})}));
        setFocusProxy(add);
        for (const Json &item : field.value.items())
            addItem(item);
    }

    bool isGroup() const override { return true; }

private:
    Result<Json> read() const override
    {
        Json items = Json::array();
        for (const FieldEditor *editor : m_items) {
            const Result<Json> item = editor->value();
            if (!item)
                return item.error();
            if (item->exists())
                items.append(*item);
        }
        return items;
    }

    JsonSchema schemaAt(size_t index) const
    {
        if (JsonSchema described = field().schema.item(index); described.exists())
            return described;
        // With nothing said of them, new items are like the first.
        return JsonSchema(
            Json::object({{"type", Json::unlessEmpty(typeOf({.value = field().value.at(0)}))}}));
    }

    FieldEditor *addItem(const Json &value)
    {
        const QString name = QString("%1 %2").arg(field().name).arg(m_items.size() + 1);
        FieldEditor *editor =
            makeEditor({schemaAt(m_items.size()), value, {}, name, true, field().depth + 1});
        QAction *remove = makeAction(editor, tr("Remove this item"), {}, Icon::X);
        QWidget *line = widgetOf(row({6}, {Grow{editor}, column({}, {iconButton(remove), Stretch{}})}));
        m_rows->addWidget(line);
        m_items.push_back(editor);
        connect(editor, &FieldEditor::edited, this, &ArrayEditor::touch);
        connect(remove, &QAction::triggered, this, [this, editor, line] {
            std::erase(m_items, editor);
            setFocus();
            line->hide();
            line->deleteLater();
            touch();
        });
        return editor;
    }

    QBoxLayout *m_rows = column({6}, {});
    std::vector<FieldEditor *> m_items;
};

QString nameOfForm(const JsonSchema &form)
{
    if (form["title"].isString())
        return lineOf(form["title"].string());
    for (const Json::Member &property : form["properties"].members()) {
        if (property.value["const"].exists())
            return lineOf(property.value["const"].toText());
    }
    return form["const"].exists() ? lineOf(form["const"].toText()) : lineOf(typeOf({form}));
}

class AlternativesEditor : public Slot
{
public:
    explicit AlternativesEditor(const EditedField &field)
        : Slot(field)
    {
        auto *list = new Dropdown;
        list->setAccessibleName(tr("Kind of %1").arg(field.name));
        layout()->addWidget(list);
        for (const Json &alternative : field.schema.alternatives()) {
            Json form = field.schema.part(alternative).flattened().json();
            // What is said beside the alternatives holds for each of them.
            if (declaresSecret(field.schema) && form.isObject())
                form.set("writeOnly", true);
            m_forms.push_back(field.schema.part(form));
            list->addItem(nameOfForm(m_forms.back()));
        }
        const auto fitting =
            std::ranges::find_if(m_forms, [&](const JsonSchema &form) { return fits(form); });
        const int first = fitting == m_forms.end() ? 0 : int(fitting - m_forms.begin());
        list->setCurrentIndex(first);
        showForm(first, field.value);
        connect(list, &QComboBox::currentIndexChanged, this, [this, first](int index) {
            showForm(index, index == first ? this->field().value : blankValueOf(m_forms[index]));
        });
    }

private:
    bool fits(const JsonSchema &form) const { return field().value.exists() && form.check(field().value); }

    void showForm(int index, const Json &value)
    {
        hold({m_forms[index], value, {}, field().name, field().isRequired, field().depth + 1});
    }

    std::vector<JsonSchema> m_forms;
};

/// An optional object waits to be asked for, which also ends a schema that refers to itself.
class OptionalEditor : public FieldEditor
{
public:
    explicit OptionalEditor(const EditedField &field)
        : FieldEditor(field)
    {
        QToolButton *add = linkButton(this, tr("Fill in"), Icon::Plus, [this] { open(); });
        setLayout(row({}, {add, Stretch{}}));
        setFocusProxy(add);
    }

    bool isGroup() const override { return true; }

private:
    Result<Json> read() const override { return m_editor->value(); }

    void open()
    {
        EditedField filled = field();
        filled.value = blankValueOf(filled.schema);
        filled.isRequired = true;
        m_editor = makeEditor(filled);
        focusProxy()->hide();
        static_cast<QBoxLayout *>(layout())->insertWidget(0, m_editor, 1);
        setFocusProxy(m_editor);
        setFocus();
        connect(m_editor, &FieldEditor::edited, this, &OptionalEditor::touch);
        touch();
    }

    FieldEditor *m_editor = nullptr;
};

size_t fieldCountOf(const Json &value)
{
    size_t count = 1;
    for (const Json &item : value.items())
        count += fieldCountOf(item);
    for (const Json::Member &member : value.members())
        count += fieldCountOf(member.value);
    return count;
}

} // namespace

FieldEditor *makeEditor(EditedField field)
{
    field.schema = field.schema.flattened();
    if (FieldEditor *nullable = makeNullableEditor(field))
        return nullable;
    const std::string type = typeOf(field);
    if (FieldEditor *plain = makePlainEditor(field, type))
        return plain;
    if (field.depth > deepestForm || fieldCountOf(field.value) > mostFields
        || field.schema["properties"].size() > mostFields)
        return makeJsonEditor(field);
    if (!field.schema.alternatives().empty() && !field.schema["properties"].exists())
        return new AlternativesEditor(field);
    if (type == "array" && (field.value.isArray() || !field.value.exists()))
        return new ArrayEditor(field);
    const bool hasMembers = field.schema["properties"].size() > 0 || field.value.size() > 0;
    if (type != "object" || !hasMembers || (field.value.exists() && !field.value.isObject()))
        return makeJsonEditor(field);
    if (field.value.exists())
        return new ObjectEditor(field);
    return new OptionalEditor(field);
}

} // namespace sightglass
