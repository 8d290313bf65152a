#include "core/desk/attempt.h"

#include "core/net/http_stream.h"

#include <QDir>

namespace sightglass {
namespace {

std::string accountName()
{
    const QString name =
        qEnvironmentVariable("USER", qEnvironmentVariable("USERNAME", QDir::home().dirName()));
    return name.isEmpty() ? "user" : name.toStdString();
}

} // namespace

void beginAttempt(Pause &pause, const std::vector<Answer> &answers, const std::vector<std::string> &rules)
{
    pause.answers = answers;
    pause.held.clear();
    pause.answeringRun = pause.runBeforeAnswer = 0;
    pause.decisions = blankDecisionsOn(pause);
    size_t index = 0;
    for (const Question &question : pause.questions) {
        const Answer &answer = *std::ranges::find(answers, question.id, &Answer::questionId);
        const std::vector<Choice> choices = choicesIn(question, answer);
        for (size_t part = 0; part < partCountOf(question); ++part, ++index) {
            Decision &decision = pause.decisions[index];
            decision.at = int64_t(currentTime());
            decision.person = rules.empty() ? accountName() : "";
            decision.rule = rules.empty() ? "" : rules[index];
            decision.choice = part < choices.size() ? choices[part] : Choice{Choice::Kind::Dismiss};
            decision.response = responseFor(question, answer);
        }
    }
    pause.setDelivery(DeliveryStage::Saved);
}

QString warningAbout(const Pause &pause)
{
    const QString detail =
        pause.decisions.empty() ? "" : QString::fromStdString(pause.decisions.front().detail);
    switch (pause.delivery()) {
    case DeliveryStage::NotSent:
        return QObject::tr("Not sent. %1").arg(detail);
    case DeliveryStage::Unknown:
        return QObject::tr("Sent, result unknown. %1 The agent may have acted on it, so find out before you "
                           "send it again.")
            .arg(detail);
    case DeliveryStage::Failed:
        return QObject::tr("Sent, and the run then failed, perhaps after acting on it. %1").arg(detail);
    default:
        return {};
    }
}

} // namespace sightglass
