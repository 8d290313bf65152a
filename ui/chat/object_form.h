#pragma once

#include "core/json/json.h"

#include <QWidget>

#include <functional>

class QBoxLayout;
class QScrollArea;

namespace sightglass {

/// Edits a JSON object under a heading: as a form or as JSON if it has a schema, and otherwise as JSON.
class ObjectForm : public QWidget
{
    Q_OBJECT

public:
    /// `button` stands at the end of the heading.
    ObjectForm(const QString &title, QWidget *button);

    void setValue(const Json &value);
    /// It may come at any time. What is being typed is left alone, and gets its form with the next value.
    void setSchema(const Json &schema);
    Result<Json> value() const;

private:
    QString m_title;
    Json m_schema;
    std::function<Result<Json>()> m_read;
    bool m_isEdited = false;
    QBoxLayout *m_heading;
    QWidget *m_switcher = nullptr;
    QScrollArea *m_area;
};

} // namespace sightglass
