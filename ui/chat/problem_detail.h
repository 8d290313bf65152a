#pragma once

#include "core/events/problem.h"
#include "ui/theme/painting.h"

#include <QWidget>

class QPlainTextEdit;

namespace sightglass {

class Label;
class PillLabel;

Pill pillOf(Level level);
/// Text as it is; anything else, such as protobuf, with each unprintable byte as \xNN.
QString frameText(std::string_view frame);

/// One problem in full: the rule, the repair, the advice and the bytes at fault.
class ProblemDetail : public QWidget
{
    Q_OBJECT

public:
    ProblemDetail();

    void present(const Problem &problem);

private:
    std::string m_frameBytes;
    PillLabel *m_level;
    Label *m_rule;
    Label *m_place;
    Label *m_message;
    Label *m_repair;
    Label *m_advice;
    QWidget *m_frameSection = nullptr;
    QPlainTextEdit *m_frame;
};

} // namespace sightglass
