#pragma once

#include "ui/requests/field_editor.h"

namespace sightglass {

class Segments;

/// One value as a form or as JSON, whichever is chosen. An edit made in one shows in the other.
class ValueEditor : public QWidget
{
    Q_OBJECT

public:
    explicit ValueEditor(Field field);

    Result<Json> value() const { return m_editor->value(); }
    /// The Form and JSON buttons, for the owner to place.
    QWidget *switcher() const;

signals:
    void edited();

private:
    enum Mode { Form, Text };

    void showAs(int mode);

    Field m_field;
    Segments *m_modes;
    FieldEditor *m_editor = nullptr;
    int m_mode = Form;
};

} // namespace sightglass
