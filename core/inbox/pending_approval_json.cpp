#include "core/clients/entered_secrets.h"
#include "core/events/call_events.h"
#include "core/inbox/pending_approval.h"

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
    const auto &[title, kind, places, changes, output] = action.facts;
    const Json facts = extension::valueOf(extension::CallDetails{{}, title, kind, places, changes, output});
    return Json::object({{"name", action.name},
                         {"facts", action.facts == CallFacts() ? Json() : facts},
                         {"arguments", action.arguments},
                         {"description", Json::unlessEmpty(action.description)}});
}

Question::Action readAction(const Json &json)
{
    Question::Action action{json["name"].string(), json["arguments"], json["description"].string()};
    action.facts.add(extension::fromValue<extension::CallDetails>(json["facts"]));
    return action;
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

Json writeStep(const PendingApproval::Step &step)
{
    return Json::object(
        {{"kind", int(step.kind)}, {"tool", step.tool}, {"text", step.text}, {"at", step.at}});
}

PendingApproval::Step readStep(const Json &json)
{
    return {numberIn<PendingApproval::Step::Kind>(json["kind"]), json["tool"].string(), json["text"].string(),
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
std::vector<Answer> storableAnswers(const PendingApproval &pending)
{
    const bool hasSecret = std::ranges::any_of(pending.answers, [&](const Answer &answer) {
        const auto question = std::ranges::find(pending.questions, answer.questionId, &Question::id);
        return question != pending.questions.end() && !secretsIn(*question, answer).empty();
    });
    return hasSecret ? std::vector<Answer>() : pending.answers;
}

/// Without the choices that hold a credential.
Draft storableDraft(const PendingApproval &pending)
{
    Draft draft = pending.draft;
    auto choice = draft.begin();
    for (const Question &question : pending.questions) {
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

Json toJson(const PendingApproval &pending)
{
    return Json::object({{"id", pending.id},
                         {"connectionId", pending.connectionId.toStdString()},
                         {"agentName", pending.agentName.toStdString()},
                         {"connection", pending.scope.connection},
                         {"agent", pending.scope.agent},
                         {"thread", pending.thread},
                         {"threadId", pending.threadId},
                         {"threadTitle", pending.threadTitle},
                         {"runId", pending.runId},
                         {"runNumber", pending.runNumber},
                         {"askedAt", pending.askedAt},
                         {"questions", listOf(pending.questions, writeQuestion)},
                         {"steps", listOf(pending.steps, writeStep)},
                         {"ownRun", pending.isOwnRun},
                         {"doubtful", pending.hasDoubtfulCall},
                         {"ruleNote", pending.ruleNote},
                         {"open", pending.isOpen},
                         {"draft", listOf(storableDraft(pending), writeChoice)},
                         {"answers", listOf(storableAnswers(pending), writeAnswer)},
                         {"decisions", listOf<Decision>(pending.decisions, toJson)},
                         {"runBeforeAnswer", pending.runBeforeAnswer},
                         {"answeringRun", pending.answeringRun}});
}

PendingApproval pendingApprovalFrom(const Json &json)
{
    return {.id = numberIn<ApprovalId>(json["id"]),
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
