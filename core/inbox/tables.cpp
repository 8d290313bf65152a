#include "core/inbox/tables.h"

#include "core/approvals/rule_file.h"
#include "core/store/database.h"

namespace sightglass {
namespace {

constexpr qsizetype mostWords = 8;

QString recordOf(const Json &json)
{
    return QString::fromStdString(json.serialize());
}

Json recordIn(const QSqlQuery &row)
{
    return Json::parseOrAbsent(row.value(0).toString().toStdString());
}

/// The values without their names, with the decision and the result also as the window words them.
QString wordsOf(const Json &decision)
{
    std::string words = decision["rule"].exists()          ? "rule "
                      : decision["overruledRule"].exists() ? "overruled "
                                                           : "";
    for (const std::string_view key :
         {"time", "person", "rule", "overruledRule", "tool", "prompt", "argumentsAsked", "value", "reason",
          "result", "agent", "threadTitle", "threadId", "runId"}) {
        if (decision[key].exists())
            words += decision[key].toText() + '\n';
    }
    if (const std::string &verb = decision["decision"].string(); !verb.empty())
        words += verb == "respond" ? "respond answered" : verb + (verb.ends_with('e') ? "d" : "ed");
    return QString::fromStdString(words).toCaseFolded();
}

} // namespace

InboxContents readInbox(Database &database)
{
    InboxContents contents{.lastDecision = database.value("SELECT max(id) FROM decisions").toLongLong()};
    database.each("SELECT record FROM pauses ORDER BY id", {}, [&](const QSqlQuery &row) {
        if (PendingApproval pending = pendingApprovalFrom(recordIn(row)); !pending.questions.empty())
            contents.pendingApprovals.push_back(std::move(pending));
        return true;
    });
    database.each("SELECT record FROM rules ORDER BY position", {}, [&](const QSqlQuery &row) {
        Json record = recordIn(row);
        const Json savedAt = record.take("savedAt");
        if (const Result<ApprovalRule> rule = ruleFrom(record))
            contents.rules.emplace_back(*rule).savedAt = savedAt.toDouble().value_or(0);
        return true;
    });
    return contents;
}

void writeApproval(Database &database, const PendingApproval &pending)
{
    database.run("REPLACE INTO pauses VALUES (?, ?)", {qint64(pending.id), recordOf(toJson(pending))});
}

void eraseApproval(Database &database, ApprovalId id)
{
    database.run("DELETE FROM pauses WHERE id = ?", {qint64(id)});
}

void writeRules(Database &database, const std::vector<ApprovalRule> &rules)
{
    database.run("DELETE FROM rules");
    for (const ApprovalRule &rule : rules) {
        Json record = toJson(rule);
        record.set("savedAt", rule.savedAt);
        database.run("INSERT INTO rules (record) VALUES (?)", {recordOf(record)});
    }
}

void writeDecision(Database &database, const Decision &decision)
{
    const Json json = toJson(decision);
    database.run("REPLACE INTO decisions VALUES (?, ?)", {qint64(decision.id), recordOf(json)});
    database.run("REPLACE INTO decision_words VALUES (?, ?, ?)",
                 {qint64(decision.id), QString::fromStdString(decision.connectionId), wordsOf(json)});
}

void eraseDecisionContent(Database &database, ThreadKey thread)
{
    std::vector<Decision> decisions;
    database.each("SELECT record FROM decisions WHERE json_extract(record, '$.threadKey') = ?", {thread},
                  [&](const QSqlQuery &row) {
                      decisions.push_back(decisionFrom(recordIn(row)));
                      return true;
                  });
    for (Decision &decision : decisions) {
        decision.threadTitle = decision.prompt = decision.detail = std::string();
        decision.asked = decision.response = Json();
        // A rule is named by the arguments that it allows.
        for (std::string *rule : {&decision.rule, &decision.overruledRule})
            *rule = rule->empty() ? "" : "(erased)";
        if (decision.choice)
            decision.choice = Choice{decision.choice->kind};
        writeDecision(database, decision);
    }
}

void readDecisions(Database &database, const LogFilter &filter, int64_t before,
                   const std::function<bool(const Decision &)> &take)
{
    QString conditions = "id < ?";
    QVariantList values{qint64(before)};
    if (!filter.connectionId.isEmpty()) {
        conditions += " AND connection = ?";
        values << filter.connectionId;
    }
    // GLOB finds a text several times as fast as instr(). In brackets, its own signs are plain.
    for (QString word :
         filter.words.toCaseFolded().simplified().split(u' ', Qt::SkipEmptyParts).mid(0, mostWords)) {
        conditions += " AND words GLOB ?";
        values << '*' + word.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]") + '*';
    }
    database.each("SELECT (SELECT record FROM decisions WHERE decisions.id = decision_words.id) "
                  "FROM decision_words WHERE "
                      + conditions + " ORDER BY id DESC",
                  values, [&](const QSqlQuery &row) { return take(decisionFrom(recordIn(row))); });
}

} // namespace sightglass
