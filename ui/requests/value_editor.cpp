#include "ui/requests/value_editor.h"

#include "core/approvals/choice.h"
#include "ui/requests/choosers.h"
#include "ui/widgets/layout.h"

namespace sightglass {

ValueEditor::ValueEditor(EditedField field)
    : m_field(std::move(field))
    , m_modes(new Segments)
{
    m_modes->setParent(this);
    m_modes->hide();
    m_modes->add(Form, tr("Form"));
    m_modes->add(Text, tr("JSON"));
    setLayout(column({}, {}));
    showAs(Form);
    connect(m_modes, &Segments::chosen, this, &ValueEditor::showAs);
    connect(m_modes, &Segments::clicked, this, [this] { setFocus(); });
}

ValueEditor *ValueEditor::forAnswerTo(const Question &question, size_t part, const Json &value)
{
    const JsonSchema schema = offerOf(question, part).response;
    return new ValueEditor({.schema = schema,
                            .value = value.exists() ? value : blankValueOf(schema),
                            .name = tr("Answer"),
                            .options = optionsOf(question),
                            .takesOnlyOptions = !namedOptionsOf(question.interrupt).empty()});
}

QWidget *ValueEditor::switcher() const
{
    return m_modes;
}

void ValueEditor::showAs(int mode)
{
    if (m_editor) {
        // What cannot be read stays on screen to be mended.
        const Result<Json> current = value();
        if (!current || mode == m_mode)
            return m_modes->setCurrent(m_mode);
        m_field.value = *current;
    }
    m_mode = mode;
    const bool hasShape = m_field.schema.exists() || m_field.original.exists();
    FieldEditor *next = mode == Text             ? makeJsonEditor(m_field)
                      : !m_field.options.empty() ? makeOptionsEditor(m_field)
                      : hasShape                 ? makeEditor(m_field)
                                                 : makeLooseEditor(m_field);
    setFocusProxy(next);
    delete std::exchange(m_editor, next);
    layout()->addWidget(m_editor);
    connect(m_editor, &FieldEditor::edited, this, &ValueEditor::edited);
}

} // namespace sightglass
