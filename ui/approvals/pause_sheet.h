#pragma once

#include "core/desk/pause.h"

#include <QWidget>

class QBoxLayout;

namespace sightglass {

class CodeBox;
class RequestCard;

/// All that there is to read and fill in about one pause.
class PauseSheet : public QWidget
{
    Q_OBJECT

public:
    PauseSheet(Pause pause, const Draft &draft, std::span<const Denial> denials, double now);

    const Pause &pause() const { return m_pause; }
    const std::vector<RequestCard *> &cards() const { return m_cards; }
    Draft draft() const;
    /// Those whose responses are on show, or why there are none.
    const Result<std::vector<Answer>> &answers() const { return m_answers; }

signals:
    void changed();
    void ruleRequested(const sightglass::ApprovalRule &rule);

private:
    QLayout *makeTitle(double now) const;
    QLayout *makeSteps() const;
    void addCards(QBoxLayout &sheet, const Draft &draft, std::span<const Denial> denials, double now);
    void refresh();

    Pause m_pause;
    std::vector<RequestCard *> m_cards;
    std::vector<CodeBox *> m_responses; ///< One for each question.
    Result<std::vector<Answer>> m_answers = Error();
};

} // namespace sightglass
