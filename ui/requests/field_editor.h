#pragma once

#include "core/approvals/json_schema.h"
#include "core/approvals/options.h"

#include <QWidget>

namespace sightglass {

struct EditedField {
    JsonSchema schema; ///< Where it says nothing, the value's own type decides.
    Json value;
    Json original; ///< What edits are marked against; absent marks none.
    QString name;
    bool isRequired = true;
    int depth = 0;
    std::vector<Option> options; ///< Suggested for a value that has no schema.
    bool takesOnlyOptions = false;
};

/// Edits one JSON value. Until it is touched it gives back exactly what it was given.
class FieldEditor : public QWidget
{
    Q_OBJECT

public:
    explicit FieldEditor(EditedField field);

    /// Absent for an optional value that is left out.
    Result<Json> value() const { return m_isTouched ? read() : m_field.value; }
    /// Whether it holds fields of its own, and so needs the whole width.
    virtual bool isGroup() const { return false; }

signals:
    void edited();

protected:
    virtual Result<Json> read() const = 0;
    const EditedField &field() const { return m_field; }
    void touch();
    /// Makes `control` all that it shows.
    void fillWith(QWidget *control);

private:
    EditedField m_field;
    bool m_isTouched = false;
};

FieldEditor *makeEditor(EditedField field);
/// These take a flattened schema. The first two give null if the value is not of a plain kind.
FieldEditor *makePlainEditor(const EditedField &field, std::string_view type);
/// Only for a value that may also be null.
FieldEditor *makeNullableEditor(const EditedField &field);
FieldEditor *makeJsonEditor(const EditedField &field);
/// Takes JSON if the text is that, and else the text.
FieldEditor *makeLooseEditor(const EditedField &field);
/// Offers the field's options, and a loose editor for any other answer.
FieldEditor *makeOptionsEditor(const EditedField &field);

/// Where a new value starts: defaults, constants, and the members that cannot be left empty.
Json blankValueOf(const JsonSchema &schema, int depth = 0);
/// "number, at most 129, required".
QString hintFor(const EditedField &field);
std::string typeOf(const EditedField &field);

} // namespace sightglass
