#pragma once

#include "core/approvals/question.h"

#include <QAbstractScrollArea>

#include <memory>

namespace sightglass {

class TranscriptModel;

/// Shows a conversation in a centred column, laying out only the rows that are on screen.
class TranscriptView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    /// `model` must outlive the view.
    explicit TranscriptView(TranscriptModel *model, QWidget *parent = nullptr);
    ~TranscriptView() override;

    /// Takes away every control that would speak to the agent.
    void setReadOnly(bool readOnly);
    /// Whether text that was said on the way to a tool call starts out as a single line.
    void setFoldsIntermediateText(bool folds);
    /// Shows "`agentName` is thinking" at the tail; an empty name shows nothing.
    void setThinking(const QString &agentName);
    /// Answers that were given, and wait for the other questions of their pause.
    void setHeldAnswers(std::vector<Answer> answers);
    /// Says on the question's card why its answer was not sent, and lets it be answered again.
    void showAnswerError(const std::string &questionId, const QString &text);

    /// Goes to the end and follows it from there.
    void jumpToLatest();
    QString selectedText() const;

signals:
    void answered(const sightglass::Answer &answer);
    void retryRequested();
};

} // namespace sightglass
