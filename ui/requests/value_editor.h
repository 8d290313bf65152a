#pragma once

#include "ui/requests/field_editor.h"

namespace sightglass {

class Segments;

/// One value as a form or as JSON, whichever is chosen. An edit made in one shows in the other.
class ValueEditor : public QWidget
{
    Q_OBJECT

public:
    explicit ValueEditor(EditedField field);
    /// Starts from `value`, or blank if that is absent.
    static ValueEditor *forAnswerTo(const Question &question, size_t part, const Json &value);

    Result<Json> value() const { return m_editor->value(); }
    /// The Form and JSON buttons, for the owner to place and show.
    QWidget *switcher() const;

signals:
    void edited();

private:
    enum Mode { Form, Text };

    void showAs(int mode);

    EditedField m_field;
    Segments *m_modes;
    FieldEditor *m_editor = nullptr;
    int m_mode = Form;
};

} // namespace sightglass
