#include "core/clients/entered_secrets.h"
#include "core/desk/pause.h"

// How a pause is stored. The numbers of the enumerations are a part of the format.
namespace sightglass {
namespace {

template <typename T>
Json listOf(const std::vector<T> &items, Json (*write)(const T &))
{
    Json list = Json::array();
    for (const T &item : items)
        list.append(write(item));
    return list;
}

template <typename T>
std::vector<T> itemsOf(const Json &list, T (*read)(const Json &))
{
    std::vector<T> items;
    std::ranges::transform(list.items(), std::back_inserter(items), read);
    return items;
}

template <typename T>
T numberIn(const Json &json)
{
    return T(json.toInteger().value_or(0));
}

Json writeAction(const Question::Action &action)
{
    return Json::object({{"name", action.name},
                         {"arguments", action.arguments},
                         {"description", Json::unlessEmpty(action.description)}});
}

Question::Action readAction(const Json &json)
{
    return {json["name"].string(), json["arguments"], json["description"].string()};
}

Json writeQuestion(const Question &question)
{
    // Actions that were taken from the conversation, or have a doubled key, cannot be read from the interrupt
    // again.
    const bool areDerived =
        question.interrupt.exists() && questionOf(question.interrupt).actions == question.actions;
    return Json::object({{"id", question.id},
                         {"interrupt", question.interrupt},
                         {"optional", question.isOptional ? Json(true) : Json()},
                         {"actions", areDerived ? Json() : listOf(question.actions, writeAction)}});
}

Question readQuestion(const Json &json)
{
    Question question = json["interrupt"].exists()
                          ? questionOf(json["interrupt"])
                          : resultQuestion(json["id"].string(), json["optional"].isTrue());
    if (json["actions"].exists())
        question.actions = itemsOf(json["actions"], readAction);
    return question;
}

Json writeStep(const Pause::Step &step)
{
    return Json::object(
        {{"kind", int(step.kind)}, {"tool", step.tool}, {"text", step.text}, {"at", step.at}});
}

Pause::Step readStep(const Json &json)
{
    return {numberIn<Pause::Step::Kind>(json["kind"]), json["tool"].string(), json["text"].string(),
            json["at"].toDouble().value_or(0)};
}

Json writeAnswer(const Answer &answer)
{
    return Json::object({{"question", answer.questionId}, {"kind", int(answer.kind)}, {"text", answer.text}});
}

Answer readAnswer(const Json &json)
{
    return {json["question"].string(), numberIn<Answer::Kind>(json["kind"]), json["text"].string()};
}

/// A credential is not stored, and the other answers are of no use without it.
std::vector<Answer> storableAnswers(const Pause &pause)
{
    const bool hasSecret = std::ranges::any_of(pause.answers, [&](const Answer &answer) {
        const auto question = std::ranges::find(pause.questions, answer.questionId, &Question::id);
        return question != pause.questions.end() && !secretsIn(*question, answer).empty();
    });
    return hasSecret ? std::vector<Answer>() : pause.answers;
}

/// Without the choices that hold a credential.
Draft storableDraft(const Pause &pause)
{
    Draft draft = pause.draft;
    auto choice = draft.begin();
    for (const Question &question : pause.questions) {
        for (size_t part = 0; part < partCountOf(question) && choice != draft.end(); ++part, ++choice) {
            const Json value = choice->value_or(Choice()).value;
            if (value.exists() && !secretsIn(question, {.text = value.serialize()}).empty())
                choice->reset();
        }
    }
    return draft;
}

Json writeChoice(const std::optional<Choice> &choice)
{
    return choice ? Json::object(
                        {{"kind", int(choice->kind)}, {"value", choice->value}, {"reason", choice->reason}})
                  : nullptr;
}

std::optional<Choice> readChoice(const Json &json)
{
    if (json.isNull())
        return {};
    return Choice{numberIn<Choice::Kind>(json["kind"]), json["value"], json["reason"].string()};
}

} // namespace

Json toJson(const Pause &pause)
{
    return Json::object({{"id", pause.id},
                         {"connectionId", pause.connectionId.toStdString()},
                         {"agentName", pause.agentName.toStdString()},
                         {"connection", pause.scope.connection},
                         {"agent", pause.scope.agent},
                         {"thread", pause.thread},
                         {"threadId", pause.threadId},
                         {"threadTitle", pause.threadTitle},
                         {"runId", pause.runId},
                         {"runNumber", pause.runNumber},
                         {"askedAt", pause.askedAt},
                         {"questions", listOf(pause.questions, writeQuestion)},
                         {"steps", listOf(pause.steps, writeStep)},
                         {"ownRun", pause.isOwnRun},
                         {"doubtful", pause.hasDoubtfulCall},
                         {"ruleNote", pause.ruleNote},
                         {"open", pause.isOpen},
                         {"draft", listOf(storableDraft(pause), writeChoice)},
                         {"answers", listOf(storableAnswers(pause), writeAnswer)},
                         {"decisions", listOf<Decision>(pause.decisions, toJson)},
                         {"runBeforeAnswer", pause.runBeforeAnswer},
                         {"answeringRun", pause.answeringRun}});
}

Pause pauseFrom(const Json &json)
{
    return {.id = numberIn<PauseId>(json["id"]),
            .connectionId = QString::fromStdString(json["connectionId"].string()),
            .agentName = QString::fromStdString(json["agentName"].string()),
            .scope = {json["connection"].string(), json["agent"].string()},
            .thread = numberIn<ThreadKey>(json["thread"]),
            .threadId = json["threadId"].string(),
            .threadTitle = json["threadTitle"].string(),
            .runId = json["runId"].string(),
            .runNumber = numberIn<size_t>(json["runNumber"]),
            .askedAt = json["askedAt"].toDouble().value_or(0),
            .questions = itemsOf(json["questions"], readQuestion),
            .steps = itemsOf(json["steps"], readStep),
            .isOwnRun = json["ownRun"].isTrue(),
            .hasDoubtfulCall = json["doubtful"].isTrue(),
            .ruleNote = json["ruleNote"].string(),
            .isOpen = json["open"].isTrue(),
            .draft = itemsOf(json["draft"], readChoice),
            .answers = itemsOf(json["answers"], readAnswer),
            .decisions = itemsOf(json["decisions"], decisionFrom),
            .runBeforeAnswer = numberIn<size_t>(json["runBeforeAnswer"]),
            .answeringRun = numberIn<size_t>(json["answeringRun"])};
}

} // namespace sightglass
