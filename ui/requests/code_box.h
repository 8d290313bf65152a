#pragma once

#include "core/json/json.h"

#include <QPlainTextEdit>

namespace sightglass {

/// Text or JSON in a box that grows with it, up to a limit past which it scrolls.
class CodeBox : public QPlainTextEdit
{
    Q_OBJECT

public:
    enum class Use { ShowJson, EditJson, EditCode, EditText };

    CodeBox(Use use, const QString &name);

    /// Indented, and with its hidden characters spelled out.
    void setJson(const Json &value);
    /// Absent if the box is blank.
    Result<Json> json() const;
    /// Unlike toPlainText(), this changes no character.
    std::string text() const;

private:
    void fitHeight();

    int m_fewestLines;
};

} // namespace sightglass
